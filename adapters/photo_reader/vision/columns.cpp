#include "adapters/photo_reader/vision/columns.hpp"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace adapters::photo {
namespace {

constexpr std::size_t chain_marks_min = 4;
constexpr std::size_t columns_max = 20;

using Mark = cv::Rect2f;
using Chain = std::vector<Mark>;

Point middle(const Mark& mark) { return (mark.tl() + mark.br()) / 2; }

// The blots of `ink` that are shaped like a glyph, from the top down.
std::vector<Mark> find_marks(const cv::Mat& ink) {
  cv::Mat labels;
  cv::Mat1i blots;
  cv::Mat centres;
  const int count = cv::connectedComponentsWithStats(ink, labels, blots, centres);
  std::vector<Mark> marks;
  for (int i = 1; i < count; ++i) {
    const Mark mark = cv::Rect(blots(i, cv::CC_STAT_LEFT), blots(i, cv::CC_STAT_TOP),
                               blots(i, cv::CC_STAT_WIDTH), blots(i, cv::CC_STAT_HEIGHT));
    if (mark.height >= 7 && mark.height <= 90 && mark.width >= 2 &&
        mark.width < 1.6F * mark.height && blots(i, cv::CC_STAT_AREA) > 1.5 * mark.height) {
      marks.push_back(mark);
    }
  }
  std::ranges::sort(marks, {}, &Mark::y);
  return marks;
}

// Leaves room for a gap between groups, or for a glyph that was lost.
bool continues(const Chain& chain, const Mark& mark) {
  const Mark& above = chain.back();
  const float height = std::max(above.height, mark.height);
  if (std::min(above.height, mark.height) < 0.6F * height) return false;
  if (mark.y < above.br().y - 0.2F * height) return false;
  const Point step = middle(mark) - middle(above);
  const Point so_far = middle(above) - middle(chain.front());
  if (chain.size() == 1) return std::abs(step.x) < 0.35F * std::min(step.y, 1.5F * height);
  return std::abs(step.x - step.y * so_far.x / so_far.y) < 0.3F * height;
}

void chain_marks(const std::vector<Mark>& marks, std::vector<Chain>& found) {
  std::vector<bool> taken(marks.size());
  for (std::size_t first = 0; first < marks.size(); ++first) {
    if (taken[first]) continue;
    Chain chain{marks[first]};
    std::vector<std::size_t> members;
    for (auto next = first + 1;
         next < marks.size() && marks[next].y < chain.back().y + 4.2F * chain.back().height;
         ++next) {
      if (taken[next] || !continues(chain, marks[next])) continue;
      chain.push_back(marks[next]);
      members.push_back(next);
    }
    if (chain.size() < chain_marks_min) continue;
    for (const auto member : members) taken[member] = true;
    found.push_back(std::move(chain));
  }
}

Strip strip_through(Chain chain) {
  std::vector<Point> middles(chain.size());
  std::ranges::transform(chain, middles.begin(), middle);
  cv::Vec4f line;
  cv::fitLine(middles, line, cv::DIST_HUBER, 1, 0.01, 0.01);
  const auto at = [&](float y) { return Point(line[2] + (y - line[3]) * line[0] / line[1], y); };
  const Point top = at(chain.front().y);
  const Point foot = at(chain.back().br().y);
  // A wide glyph, since ones are narrow.
  std::ranges::sort(chain, {}, &Mark::width);
  const float width = chain[chain.size() * 2 / 3].width;
  // Narrow glyphs get a wider margin, so that their step stays near the strip's thickness.
  const float step = distance(top, foot) / static_cast<float>(chain.size());
  return {top, foot, std::clamp(0.75F * step, 1.9F * width, 2.8F * width)};
}

// How well the marks fill their strip, as glyphs do and scattered specks do not.
float chain_merit(const Chain& chain) {
  float inked = 0;
  float breadth = 0;
  for (const Mark& mark : chain) {
    inked += mark.height;
    breadth += std::min(1.0F, 3 * mark.width / mark.height);
  }
  return std::min(breadth, 11.0F) * inked / (chain.back().br().y - chain.front().y);
}

}  // namespace

std::vector<Strip> find_columns(const cv::Mat& photo, cv::Rect area) {
  if (std::min(area.width, area.height) < 16) return {};
  cv::Mat grey;
  cv::cvtColor(photo(area), grey, cv::COLOR_BGR2GRAY);
  std::vector<std::pair<float, Strip>> merited;
  for (const int shrink : {1, 2, 4}) {
    const int side = std::max(photo.cols, photo.rows) / shrink;
    if (side > 1700 || side < 300) continue;
    cv::Mat level;
    cv::resize(grey, level, {}, 1.0 / shrink, 1.0 / shrink, cv::INTER_AREA);
    std::vector<Chain> chains;
    // Strokes lighter, then darker, than the steel around them; faint, then bold.
    for (const auto strokes : {cv::MORPH_TOPHAT, cv::MORPH_BLACKHAT}) {
      cv::Mat contrast;
      cv::morphologyEx(level, contrast, strokes, cv::Mat::ones(9, 9, CV_8U));
      for (const int bar : {14, 28, 50, 85}) chain_marks(find_marks(contrast > bar), chains);
    }
    for (const Chain& chain : chains) {
      const Strip strip = strip_through(chain);
      merited.emplace_back(chain_merit(chain), Strip{Point(area.tl()) + strip.start * shrink,
                                                     Point(area.tl()) + strip.end * shrink,
                                                     strip.height * static_cast<float>(shrink)});
    }
  }
  std::ranges::sort(merited, std::greater(), &std::pair<float, Strip>::first);

  std::vector<Strip> columns;
  for (const auto& [merit, strip] : merited) {
    const auto covers = [&](const Strip& column) {
      return column.extended(1, 1).contains(strip.start) &&
             column.extended(1, 1).contains(strip.end);
    };
    if (columns.size() < columns_max && std::ranges::none_of(columns, covers)) {
      columns.push_back(strip);
    }
  }
  return columns;
}

}  // namespace adapters::photo
