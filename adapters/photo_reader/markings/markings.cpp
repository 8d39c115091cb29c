// The order of work on one photo. Each step costs more than the last, and runs only while the
// photo is still in doubt.
#include "adapters/photo_reader/markings/markings.hpp"

#include <algorithm>

#include "adapters/photo_reader/markings/number_search.hpp"
#include "adapters/photo_reader/markings/seals.hpp"
#include "adapters/photo_reader/markings/size_type.hpp"
#include "adapters/photo_reader/markings/weights.hpp"

namespace adapters::photo {
namespace {

// Sides for the detector, whose time and memory grow with their square.
constexpr int first_survey_side = 448;
constexpr int close_survey_side = 384;
constexpr int last_survey_side = 704;

// A number this much smaller than the largest belongs to a box further away.
constexpr float neighbour_size_max = 0.8F;

class Inquiry {
 public:
  Inquiry(Scene scene, const Owners& owners) : scene_(std::move(scene)), numbers_(owners) {
    overview_ = scene_.survey(scene_.whole(), first_survey_side);
    examine(overview_);
    if (!numbers_.settled()) examine(scene_.survey_columns(scene_.whole()));
  }

  int turns_to_upright() const {
    return numbers_.sightings().empty() ? scene_.turns_to_upright(overview_) : 0;
  }

  executors::PhotoReading conclude() {
    if (!numbers_.settled()) {
      if (auto seals = close_up_seals(overview_);
          std::ranges::any_of(seals, &executors::SealReading::clear)) {
        return {.seals = std::move(seals)};
      }
      look_closer();
    }
    if (!numbers_.settled()) examine(tightened_clues());
    if (!numbers_.settled()) {
      const auto fine = scene_.enhanced().survey(scene_.whole(), last_survey_side);
      examine(fine);
      auto seals = close_up_seals(fine);
      if (seals.empty()) seals = close_up_seals(overview_);
      if (!seals.empty()) return {.seals = std::move(seals)};
    }
    return {containers(), read_seals_on_container(scene_, texts_)};
  }

 private:
  void examine(const std::vector<Text>& texts) {
    numbers_.examine(scene_, texts);
    texts_.insert(texts_.end(), texts.begin(), texts.end());
  }

  // Magnifies the surroundings of the best clue.
  void look_closer() {
    const auto found = numbers_.sightings();
    const auto hint = std::ranges::find_if(texts_, hints_at_number);
    if (found.empty() && hint == texts_.end()) return;
    const Strip& clue = found.empty() ? hint->strip : found.front().place.serial;
    const Strip around = clue.extended(9, 9).thickened(7);
    examine(scene_.survey(around.bounds(), close_survey_side));
  }

  // A strip that is too thick takes in part of the next line, and shrinks its own glyphs.
  std::vector<Text> tightened_clues() const {
    std::vector<Text> clues;
    for (const Text& text : texts_) {
      if (text.spelling.empty() || clues.size() == 24) continue;
      clues.push_back(scene_.glance(text.strip.thickened(0.72F), text.layout));
    }
    return clues;
  }

  std::vector<executors::SealReading> close_up_seals(const std::vector<Text>& texts) const {
    if (!numbers_.sightings().empty() || shows_container(texts_)) return {};
    return read_seals(scene_, texts);
  }

  std::vector<executors::ContainerReading> containers() const {
    const auto found = numbers_.sightings();
    std::vector<executors::ContainerReading> readings;
    for (const Sighting& sighting : found) {
      const bool neighbour = prominence(sighting) < neighbour_size_max * prominence(found.front());
      // Scraps beside the main number would only cause reviews.
      if (!readings.empty() && sighting.best().confidence < 0.5) continue;
      readings.push_back({.number = sighting.best().number,
                          .neighbour = neighbour,
                          .confidence = sighting.best().confidence,
                          .region = scene_.region(sighting.place.bounds()),
                          .runners_up = runners_up(sighting.verdict.candidates)});
      if (neighbour) continue;
      const auto weights = read_weights(scene_, sighting.place, texts_);
      readings.back().size_type = read_size_type(scene_, sighting.place, texts_);
      readings.back().tare = weights.tare;
      readings.back().max_gross = weights.max_gross;
    }
    // With two boxes equally near, only a person can say which one is meant.
    if (std::ranges::count(readings, false, &executors::ContainerReading::neighbour) == 1) {
      readings.front().accepted = found.front().verdict.sure;
    }
    return readings;
  }

  Scene scene_;
  NumberSearch numbers_;
  // The first survey, and all surveys together.
  std::vector<Text> overview_;
  std::vector<Text> texts_;
};

bool is_blank(const executors::PhotoReading& reading) {
  return reading.containers.empty() && reading.seals.empty();
}

// Reads the photo turned clockwise, and gives the regions as they lie in the photo itself.
executors::PhotoReading read_turned(const Scene& scene, const Owners& owners, int quarters) {
  auto reading = Inquiry(scene.turned(quarters), owners).conclude();
  const auto turn_back = [&](executors::Region& region) {
    for (int turn = 0; turn < quarters; ++turn) {
      region = {region.y, std::max(0.0, 1 - region.x - region.width), region.height, region.width};
    }
  };
  for (auto& container : reading.containers) {
    turn_back(container.region);
    if (container.tare) turn_back(container.tare->region);
    if (container.max_gross) turn_back(container.max_gross->region);
  }
  for (auto& seal : reading.seals) turn_back(seal.region);
  return reading;
}

bool has_number_in_column(const Scene& scene) {
  return !find_places(scene, scene.survey_columns(scene.whole())).empty();
}

}  // namespace

executors::PhotoReading read_markings(const Scene& scene, const Owners& owners) {
  Inquiry as_taken(scene, owners);
  const int guess = as_taken.turns_to_upright();
  executors::PhotoReading reading;
  if (guess != 0) reading = read_turned(scene, owners, guess);
  // The guess may have come from text on something else.
  if (is_blank(reading)) reading = as_taken.conclude();
  // A column that the detector missed could not show which way is up.
  for (int quarters = 1; quarters < 4 && is_blank(reading); ++quarters) {
    if (quarters != guess && has_number_in_column(scene.turned(quarters))) {
      reading = read_turned(scene, owners, quarters);
    }
  }
  return reading;
}

}  // namespace adapters::photo
