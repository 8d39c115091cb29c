#include "adapters/photo_reader/markings/number_places.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>

namespace adapters::photo {
namespace {

constexpr double promise_min = 1e-5;
// In heights of the text: how far a check digit may stand from its serial number, and how far a
// part that the detector missed may reach.
constexpr float check_digit_reach = 3.5F;
constexpr float owner_reach = 6;
constexpr float serial_reach = 11;

// A column's strip is as thick as a glyph is wide, so the same text is more heights long.
Strip reaching(const Strip& strip, Layout layout, float before, float after) {
  const float scale = layout == Layout::column ? 1.4F : 1;
  return strip.extended(before * scale, after * scale);
}

bool has_owner_code(const Text& text) {
  if (text.count(letters) < 2) return false;
  const auto matches = match(text.frames, owner_pattern, owner_pattern.size());
  return !matches.empty() && matches.front().chance > 0.01 * std::pow(0.02, text.count(digits));
}

// Digits that go on from the owner code, or stand just below it or beside its column.
bool may_follow(const Text& owner, const Text& serial) {
  if (&owner == &serial || serial.count(digits) < 2) return false;
  const float height = std::max(owner.strip.height, serial.strip.height);
  const Point at = owner.strip.locate(serial.strip.start) / height;
  const float gap = at.x - owner.strip.length() / height;
  return std::min(owner.strip.height, serial.strip.height) > 0.5F * height &&
         owner.layout == serial.layout &&
         (owner.layout == Layout::line || gap > -1 || serial.count(digits) > 5) && at.x > -4 &&
         gap < 9 && std::abs(at.y) < 2.2F;
}

// Cuts the strips down to the glyphs that matched.
Place place_of(const Match& number, const Strip& first, const Strip& second, Layout layout) {
  const auto on_first = [&](std::size_t i) { return first.locate(number.glyphs[i].at).x; };
  const auto on_second = [&](std::size_t i) { return second.locate(number.glyphs[i].at).x; };
  const std::size_t last = number.glyphs.size() - 1;
  const std::size_t last_serial = std::min<std::size_t>(last, 9);
  const float pitch = std::max(2.0F, distance(number.glyphs[4].at, number.glyphs[last_serial].at) /
                                         static_cast<float>(last_serial - 4));
  const float inner =
      std::min(1.1F * pitch, 0.55F * distance(number.glyphs[3].at, number.glyphs[4].at));
  const float tail = last + 1 == number_pattern.size() ? 1.3F : 4.5F;
  Place place{first.part(on_first(0) - 1.2F * pitch, std::max(on_first(0), on_first(3)) + inner),
              second.part(on_second(4) - inner, on_second(last) + tail * pitch), layout, pitch};
  if (layout == Layout::column) {
    // The detector draws columns loosely, and no glyph is wider than its step.
    place.owner.height = std::min(place.owner.height, 1.3F * pitch);
    place.serial.height = std::min(place.serial.height, 1.3F * pitch);
  }
  return place;
}

class PlaceSearch {
 public:
  explicit PlaceSearch(const Scene& scene) : scene_(&scene) {}

  void try_strip(const Strip& strip, Layout layout) {
    consider(scene_->read(Witness::stencil, strip, layout), strip, strip, layout);
  }

  void try_pair(const Text& owner, const Text& serial) {
    const Strip rest = reaching(serial.strip, serial.layout, 0.2F, check_digit_reach);
    Frames frames = owner.frames;
    // Detected strips overlap, and a glyph must not count twice.
    std::erase_if(frames, [&](const Frame& frame) {
      return rest.thickened(0.7F).contains(frame.at) &&
             rest.locate(frame.at).x > 0.45F * rest.height;
    });
    std::ranges::copy(scene_->read(Witness::stencil, rest, serial.layout),
                      std::back_inserter(frames));
    consider(frames, owner.strip, rest, serial.layout);

    // A short strip's angle is unsure. The line through both is better, where there is one.
    const Strip both{owner.strip.start, serial.strip.end,
                     (owner.strip.height + serial.strip.height) / 2};
    if (both.contains(owner.strip.end) && both.contains(serial.strip.start)) {
      try_strip(reaching(both, serial.layout, 0.5F, check_digit_reach), serial.layout);
    }
  }

  std::vector<Place> take() {
    std::ranges::sort(places_, std::greater(), &Place::promise);
    return std::move(places_);
  }

 private:
  void consider(const Frames& frames, const Strip& first, const Strip& second, Layout layout) {
    const auto promise = [](const Match& found) {
      return found.chance * std::pow(0.1, number_pattern.size() - found.text.size());
    };
    const auto matches = match(frames, number_pattern, 8);
    const auto best = std::ranges::max_element(matches, {}, promise);
    if (best == matches.end() || promise(*best) < promise_min) return;
    places_.push_back(place_of(*best, first, second, layout));
    places_.back().promise = promise(*best);
  }

  const Scene* scene_;
  std::vector<Place> places_;
};

}  // namespace

bool Place::overlaps(const Place& other) const {
  return owner.contains(other.owner.centre()) || serial.contains(other.serial.centre());
}

std::vector<Place> find_places(const Scene& scene, const std::vector<Text>& texts) {
  PlaceSearch search(scene);
  for (const Text& owner : texts | std::views::filter(has_owner_code) | std::views::take(6)) {
    const float reach = owner.count(digits) < 5 ? serial_reach : check_digit_reach;
    search.try_strip(reaching(owner.strip, owner.layout, 0.5F, reach), owner.layout);
    for (const Text& serial : texts) {
      if (may_follow(owner, serial)) search.try_pair(owner, serial);
    }
  }
  for (const Text& text : texts | std::views::filter(hints_at_number) | std::views::take(5)) {
    if (text.count(digits) < 4) continue;
    search.try_strip(reaching(text.strip, text.layout, owner_reach, check_digit_reach),
                     text.layout);
  }
  return search.take();
}

bool hints_at_number(const Text& text) {
  if (text.layout == Layout::column) return text.spelling.size() >= 3;
  const bool is_weight = text.spelling.contains("KG") || text.spelling.contains("LB");
  return (text.count(digits) >= 6 && !is_weight) || has_owner_code(text);
}

}  // namespace adapters::photo
