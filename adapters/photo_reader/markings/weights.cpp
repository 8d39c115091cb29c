#include "adapters/photo_reader/markings/weights.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include <re2/re2.h>

namespace adapters::photo {
namespace {

constexpr double pounds_per_kg = 2.20462;
// Pounds are painted to the nearest ten, and not always rounded the right way.
constexpr double pounds_tolerance = 10;

// The answers for one weight, each with the number of other figures that confirm it.
class Answers {
 public:
  void offer(const Figure& figure, int confirmations) {
    auto& answer = by_kg_[figure.value];
    if (confirmations > answer.first) answer = {confirmations, figure.region};
  }

  std::optional<executors::Weight> sole_best() const {
    const auto strength = [](const auto& answer) { return answer.second.first; };
    const auto best = std::ranges::max_element(by_kg_, {}, strength);
    if (best == by_kg_.end() || std::ranges::count(by_kg_, strength(*best), strength) > 1) {
      return std::nullopt;
    }
    // A wrong figure finds a chance confirmation about one time in thirty at most.
    return executors::Weight{best->first, 1 - std::pow(30.0, -strength(*best)),
                             best->second.second};
  }

 private:
  std::map<int, std::pair<int, executors::Region>> by_kg_;
};

// The door under the number, a little wider than the number itself.
cv::Rect2f panel_under(const Place& place) {
  const auto number = place.bounds();
  const float width = std::max(number.width, 14 * place.pitch);
  return {number.br().x - 1.1F * width, number.y, 1.3F * width,
          std::max(1.3F * width, 12 * place.serial.height)};
}

bool may_be_weight(const Text& text, const Place& place) {
  return text.layout == Layout::line && text.count(digits) >= 3 &&
         panel_under(place).contains(text.strip.centre()) &&
         !place.serial.contains(text.strip.centre());
}

}  // namespace

std::vector<int> figures_in(std::string line) {
  static const RE2 separator("[ .,']");
  static const RE2 unit("K[G6C]S?|[L1I]BS?|L8S?");
  static const RE2 run("([0-9]+)");
  RE2::GlobalReplace(&line, separator, "");
  RE2::GlobalReplace(&line, unit, " ");
  std::ranges::replace(line, 'O', '0');

  std::vector<int> figures;
  re2::StringPiece rest(line);
  for (std::string figure; RE2::FindAndConsume(&rest, run, &figure);) {
    if (figure.size() == 4 || figure.size() == 5) figures.push_back(std::stoi(figure));
  }
  return figures;
}

Weights cross_check(const std::vector<Figure>& figures) {
  const auto shown = [&](double value, double tolerance) {
    return static_cast<int>(std::ranges::any_of(figures, [&](const Figure& figure) {
      return std::abs(figure.value - value) <= tolerance;
    }));
  };
  const auto in_pounds = [&](int kg) { return shown(kg * pounds_per_kg, pounds_tolerance); };

  Answers tares;
  Answers grosses;
  for (const Figure& tare : figures) {
    if (tare.value < 1800 || tare.value > 6500) continue;
    // Pounds are too coarse to vouch for a last digit.
    if (tare.value % 10 == 0 && in_pounds(tare.value) != 0) tares.offer(tare, 1);
    for (const Figure& gross : figures) {
      if (gross.value < 20000 || gross.value > 40000 || gross.value % 10 != 0) continue;
      // Only the sum tells the gross from the payload.
      const int payload = gross.value - tare.value;
      const int sums = shown(payload, 0) + (tare.value % 10 == 0 ? in_pounds(payload) : 0);
      const int confirmations = sums + in_pounds(gross.value) + in_pounds(tare.value);
      if (sums == 0 || confirmations < 2) continue;
      tares.offer(tare, confirmations - in_pounds(gross.value));
      grosses.offer(gross, confirmations - in_pounds(tare.value));
    }
  }
  return {tares.sole_best(), grosses.sole_best()};
}

Weights read_weights(const Scene& scene, const Place& place, const std::vector<Text>& texts) {
  std::vector<Figure> figures;
  Weights weights;
  // True once there is nothing left to find.
  const auto note = [&](const std::string& line, const Strip& strip) {
    for (const int value : figures_in(line))
      figures.push_back({value, scene.region(strip.bounds())});
    weights = cross_check(figures);
    return weights.tare && weights.max_gross && weights.tare->confidence > 0.99 &&
           weights.max_gross->confidence > 0.99;
  };
  const auto is_weight = std::views::filter([&](const Text& t) { return may_be_weight(t, place); });

  bool done = false;
  for (const Text& text : texts | is_weight) done = note(text.spelling, text.strip);
  // The weights are painted at half the size of the number.
  const bool may_be_legible = figures.size() >= 3 || place.pitch >= 20;
  if (done || !may_be_legible || place.layout == Layout::column) return weights;

  const auto closer = scene.survey(panel_under(place), 320);
  for (const Text& text : closer | is_weight) done = note(text.spelling, text.strip);
  // Print that is too small for the cheap model to give any figure is not worth the dear one.
  if (done || figures.size() < 2) return weights;
  for (const Text& text : closer | is_weight | std::views::take(6)) {
    const auto frames = scene.read(Witness::general, text.strip, Layout::line, 0.75F);
    if (note(spell(transcribe(frames)), text.strip)) break;
  }
  return weights;
}

}  // namespace adapters::photo
