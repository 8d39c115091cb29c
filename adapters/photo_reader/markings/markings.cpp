#include "adapters/photo_reader/markings/markings.hpp"

#include <algorithm>
#include <map>

#include <re2/re2.h>

#include "core/records/container_number.hpp"

namespace adapters::photo {
namespace {

struct Line {
  Strip strip;
  Frames frames;
  std::string text;
};

constexpr std::array<std::string_view, 11> number_pattern{
    letters, letters, letters, "U", digits, digits, digits, digits, digits, digits, digits};
constexpr std::array<std::string_view, 4> size_type_pattern{"24L", "0258", "GRUPTK", digits};

executors::Region region_of(cv::Rect2f box, const cv::Mat& photo) {
  const cv::Rect2d inside = box & cv::Rect2f({}, cv::Size2f(photo.size()));
  return {inside.x / photo.cols, inside.y / photo.rows, inside.width / photo.cols,
          inside.height / photo.rows};
}

// The strips that may hold a number which begins on `owner`: on its line, or with digits below.
std::vector<std::vector<Strip>> layouts_from(const Line& owner, const std::vector<Line>& lines) {
  std::vector<std::vector<Strip>> layouts{{owner.strip}};
  for (const Line& line : lines) {
    const Point at = owner.strip.locate(line.strip.start) / owner.strip.height;
    const auto count = std::ranges::count_if(line.text, [](char c) { return digits.contains(c); });
    if (&line == &owner || count < 3 || std::abs(at.y) > 2 || at.x < -3 || at.x > 12) continue;
    layouts.push_back({owner.strip, line.strip});
  }
  return layouts;
}

std::optional<executors::ContainerReading> read_number(const Models& models, const cv::Mat& photo,
                                                       const std::vector<Strip>& layout) {
  std::map<std::string, double> votes;
  executors::ContainerReading reading;
  int looks = 0;
  for (const float reach : {2.0F, 3.5F, 0.3F, 1.2F}) {
    Frames frames;
    if (layout.size() > 1) frames = models.recogniser.read(photo, layout[0]);
    std::ranges::copy(models.recogniser.read(photo, layout.back().extended(0.1F, reach)),
                      std::back_inserter(frames));
    const auto matches = match(frames, number_pattern, 10);
    if (matches.empty() || matches[0].chance < 1e-3) continue;
    double total = 0;
    for (const Match& found : matches) total += found.chance;
    for (const Match& found : matches) votes[found.text] += found.chance / total;
    ++looks;
    const double share = matches[0].chance / total;
    if (share > 0.7 && core::is_container_number(matches[0].text)) {
      reading = {.number = matches[0].text, .accepted = true, .confidence = share};
      break;
    }
  }
  if (looks == 0) return std::nullopt;
  if (!reading.accepted) {
    const auto best = std::ranges::max_element(votes, {}, [](auto& vote) { return vote.second; });
    reading = {.number = best->first, .confidence = best->second / looks / 2};
  }
  reading.region = region_of(layout.front().bounds() | layout.back().bounds(), photo);
  return reading;
}

std::optional<std::string> find_size_type(const std::vector<Line>& lines) {
  for (const Line& line : lines) {
    const auto matches = match(line.frames, size_type_pattern, 4);
    if (!matches.empty() && matches[0].chance > 0.7) return matches[0].text;
  }
  return std::nullopt;
}

}  // namespace

executors::PhotoReading read_markings(const Models& models, const cv::Mat& photo) {
  static const RE2 owner_code("^.?[A-Z0-9]{3}U");
  static const RE2 door_word("TARE|GROSS|KG|LB");
  static const RE2 seal_number("[A-Z]{0,6}[0-9]{6,10}[A-Z]?");

  std::vector<Line> lines;
  for (const Strip& strip : models.detector.find(photo, {{}, photo.size()}, 640)) {
    if (lines.size() == 16) break;
    auto frames = models.recogniser.read(photo, strip);
    auto text = spell(transcribe(frames));
    std::erase_if(text, [](char c) { return c == ' ' || c == '-'; });
    lines.push_back({strip, std::move(frames), std::move(text)});
  }

  executors::PhotoReading reading;
  bool is_door = false;
  for (const Line& line : lines) {
    is_door = is_door || RE2::PartialMatch(line.text, door_word);
    if (!RE2::PartialMatch(line.text, owner_code)) continue;
    for (const auto& layout : layouts_from(line, lines)) {
      auto container = read_number(models, photo, layout);
      if (!container) continue;
      container->size_type = find_size_type(lines);
      if (container->accepted) return {.containers = {*container}};
      if (reading.containers.empty()) reading.containers.push_back(*container);
    }
  }
  if (is_door || !reading.containers.empty()) return reading;
  for (const Line& line : lines) {
    if (!RE2::FullMatch(line.text, seal_number)) continue;
    const float chance = std::ranges::min(transcribe(line.frames), {}, &Glyph::chance).chance;
    return {.seals = {{line.text, chance > 0.8F, chance, region_of(line.strip.bounds(), photo)}}};
  }
  return reading;
}

}  // namespace adapters::photo
