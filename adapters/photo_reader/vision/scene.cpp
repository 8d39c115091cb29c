#include "adapters/photo_reader/vision/scene.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <opencv2/imgproc.hpp>

#include "adapters/photo_reader/vision/columns.hpp"

namespace adapters::photo {
namespace {

// The strip in reading order, in a photo whose lines run towards `right`.
std::pair<Strip, Layout> orient(const Strip& strip, Point right) {
  const double rightwards = strip.along().dot(right);
  const double downwards = right.cross(strip.along());
  if (std::abs(rightwards) >= std::abs(downwards)) {
    return {rightwards > 0 ? strip : strip.reversed(), Layout::line};
  }
  return {downwards > 0 ? strip : strip.reversed(), Layout::column};
}

}  // namespace

int Text::count(std::string_view symbols) const {
  return static_cast<int>(
      std::ranges::count_if(spelling, [&](char c) { return symbols.contains(c); }));
}

executors::Region Scene::region(cv::Rect2f box) const {
  const cv::Rect2d inside = box & whole();
  return {inside.x / photo_.cols, inside.y / photo_.rows, inside.width / photo_.cols,
          inside.height / photo_.rows};
}

std::vector<Text> Scene::survey(cv::Rect2f area, int side) const {
  const cv::Rect pixels = cv::Rect(area) & cv::Rect({}, photo_.size());
  if (std::min(pixels.width, pixels.height) < 8) return {};

  std::vector<Text> texts;
  for (const Strip& found : models_->detector.find(photo_, pixels, side)) {
    if (found.length() < 1.2F * found.height) continue;
    const auto [strip, layout] = orient(found, {1, 0});
    texts.push_back(glance(strip, layout));
  }
  return texts;
}

std::vector<Text> Scene::survey_columns(cv::Rect2f area) const {
  std::vector<Text> texts;
  for (const Strip& strip : find_columns(photo_, cv::Rect(area) & cv::Rect({}, photo_.size()))) {
    Text text = glance(strip, Layout::column);
    if (text.spelling.size() >= 3) texts.push_back(std::move(text));
  }
  return texts;
}

std::vector<Barcode> Scene::barcodes(Point direction) const {
  // A picture that brings the scanner down is still read for its print.
  const auto scan = [&](const cv::Mat& picture) {
    return decoder_->scan(picture).value_or(std::vector<Barcode>());
  };
  auto found = scan(photo_);
  if (!found.empty() || std::abs(direction.x * direction.y) < 0.03F) return found;

  const int side = std::max(photo_.cols, photo_.rows);
  const Point down(-direction.y, direction.x);
  const Point corner = (whole().br() - (direction + down) * side) / 2;
  const cv::Matx23f to_photo(direction.x, down.x, corner.x, direction.y, down.y, corner.y);
  cv::Mat level;
  cv::warpAffine(photo_, level, to_photo, {side, side}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP,
                 cv::BORDER_REPLICATE);
  found = scan(level);
  for (Barcode& barcode : found) cv::transform(barcode.corners, barcode.corners, to_photo);
  return found;
}

Text Scene::glance(const Strip& strip, Layout layout) const {
  auto frames = read(Witness::stencil, strip.extended(0.15F, 0.15F), layout);
  auto spelling = spell(transcribe(frames));
  return {strip, layout, std::move(frames), std::move(spelling)};
}

Frames Scene::read(Witness witness, const Strip& strip, Layout layout, float stretch) const {
  if (witness == Witness::stencil) return models_->stencil.read(photo_, strip, layout, stretch);
  if (layout == Layout::column) return read_column_as_line(strip, stretch);
  return models_->recogniser.read(photo_, strip, stretch);
}

// The general recogniser knows only lines, so the glyphs are cut out and set side by side.
Frames Scene::read_column_as_line(const Strip& strip, float stretch) const {
  const auto glyphs = transcribe(read(Witness::stencil, strip, Layout::column));
  if (glyphs.size() < 2) return {};
  std::vector<float> steps;
  for (std::size_t i = 1; i < glyphs.size(); ++i) {
    steps.push_back(distance(glyphs[i - 1].at, glyphs[i].at));
  }
  std::ranges::sort(steps);
  const float pitch = steps[steps.size() / 2];

  const cv::Size cell(32, 48);
  const Point half = strip.across() * strip.height * 0.4F;
  std::vector<cv::Mat> cells;
  cells.reserve(glyphs.size());
  for (const Glyph& glyph : glyphs) {
    cells.push_back(cut_out(photo_, {glyph.at + half, glyph.at - half, pitch * 1.15F}, cell));
  }
  cv::Mat line;
  cv::hconcat(cells, line);
  const cv::Size2f size = line.size();
  const Strip all{{0, size.height / 2}, {size.width, size.height / 2}, size.height};
  auto frames = models_->recogniser.read(line, all, stretch * 0.85F);
  spread_along(frames, strip);
  return frames;
}

int Scene::turns_to_upright(const std::vector<Text>& texts) const {
  const std::array<Point, 4> rights{{{1, 0}, {0, -1}, {-1, 0}, {0, 1}}};
  // Most photos are upright, so another way must be clearly better.
  std::array<float, 4> legible{2, 0, 0, 0};
  const auto is_long = [](const Text& text) { return text.strip.length() > 2 * text.strip.height; };
  for (const Text& text : texts | std::views::filter(is_long) | std::views::take(8)) {
    for (std::size_t turn = 0; turn < rights.size(); ++turn) {
      const auto [strip, layout] = orient(text.strip, rights[turn]);
      for (const Glyph& glyph :
           transcribe(turn == 0 ? text.frames : glance(strip, layout).frames)) {
        legible[turn] += std::pow(glyph.chance, 4.0F);
      }
    }
  }
  return static_cast<int>(std::ranges::max_element(legible) - legible.begin());
}

Scene Scene::turned(int quarters) const {
  constexpr std::array codes{cv::ROTATE_90_CLOCKWISE, cv::ROTATE_180,
                             cv::ROTATE_90_COUNTERCLOCKWISE};
  cv::Mat photo;
  cv::rotate(photo_, photo, codes.at(quarters - 1));
  return {*models_, *decoder_, photo};
}

Scene Scene::enhanced() const {
  cv::Mat photo;
  cv::cvtColor(photo_, photo, cv::COLOR_BGR2GRAY);
  cv::createCLAHE(3)->apply(photo, photo);
  cv::cvtColor(photo, photo, cv::COLOR_GRAY2BGR);
  return {*models_, *decoder_, photo};
}

}  // namespace adapters::photo
