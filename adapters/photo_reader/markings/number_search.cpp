#include "adapters/photo_reader/markings/number_search.hpp"

#include <algorithm>
#include <cmath>

namespace adapters::photo {
namespace {

constexpr std::size_t sightings_max = 4;
// Looking stops early only well above the bar, since each look is a chance to pass it by luck.
constexpr double beyond_doubt = 0.999;

// A way to cut a strip. Each shows the models something a little different.
struct Framing {
  float thickness;
  float shift;
  float stretch;
  // Extra room after the last digit, in digits.
  float reach;
};
constexpr std::array<Framing, 5> framings{{{0.9F, 0, 1, 0},
                                           {0.75F, 0, 1, 1.5F},
                                           {1, 0, 1.35F, 0},
                                           {0.8F, -0.08F, 0.85F, 3},
                                           {0.8F, 0.08F, 1.15F, 0.5F}}};

void look(const Scene& scene, Witness witness, const Place& place, const Framing& framing,
          NumberEvidence& evidence) {
  const auto read = [&](const Strip& strip) {
    return scene.read(witness, strip.shifted(framing.shift).thickened(framing.thickness),
                      place.layout, framing.stretch);
  };
  const Strip serial = place.serial.part(0, place.serial.length() + framing.reach * place.pitch);
  evidence.add(witness, read(place.owner), read(serial));
}

// A box carries its number on every side, and a poor view of it differs in a character or two.
bool is_same_box(const Sighting& a, const Sighting& b) {
  const std::string& first = a.best().number;
  const std::string& second = b.best().number;
  if (a.verdict.sure && b.verdict.sure) return first == second;
  int alike = 0;
  for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i) {
    alike += first[i] == second[i] ? 1 : 0;
  }
  return alike >= 7;
}

}  // namespace

void NumberSearch::examine(const Scene& scene, const std::vector<Text>& texts) {
  auto places = find_places(scene, texts);
  while (!places.empty()) {
    const Place best = places.front();
    places.erase(places.begin());
    std::vector<Place> here{best};
    std::ranges::copy_if(places, std::back_inserter(here), [&](const Place& place) {
      return place.overlaps(best) && place.promise > 0.05 * best.promise;
    });
    std::erase_if(places, [&](const Place& place) { return place.overlaps(best); });

    auto known = std::ranges::find_if(
        sightings_, [&](const Sighting& sighting) { return sighting.place.overlaps(best); });
    if (known == sightings_.end()) {
      // Beside a sure number, only a clear second one is worth the time.
      if (sightings_.size() == sightings_max || (settled() && best.promise < 0.01)) continue;
      known = sightings_.insert(known, {best});
    }
    if (known->verdict.sure) continue;
    if (best.promise > known->place.promise) known->place = best;
    study(scene, *known, here);
  }
}

void NumberSearch::study(const Scene& scene, Sighting& sighting,
                         const std::vector<Place>& places) const {
  for (std::size_t round = 0; round < framings.size(); ++round) {
    const Place& place = places[round % places.size()];
    look(scene, Witness::stencil, place, framings[round], sighting.evidence);
    // The general recogniser costs ten times as much.
    if (round < 3) look(scene, Witness::general, place, framings[round], sighting.evidence);
    sighting.verdict = sighting.evidence.weigh(*owners_);
    if (sighting.verdict.sure && sighting.best().confidence > beyond_doubt) return;
  }
}

bool NumberSearch::is_credible(const Sighting& sighting) const {
  if (sighting.verdict.candidates.empty()) return false;
  const auto& [number, confidence] = sighting.best();
  const bool known = owners_->contains(number.substr(0, owner_pattern.size()));
  const bool agreed = sighting.verdict.agreement > 0.1;
  if (known && agreed) return number.size() >= 8;
  return number.size() >= 10 && ((agreed && confidence > 0.1) || (known && confidence > 0.3));
}

std::vector<Sighting> NumberSearch::sightings() const {
  auto all = sightings_;
  std::erase_if(all, [&](const Sighting& sighting) { return !is_credible(sighting); });
  std::ranges::sort(all, std::greater(), prominence);

  std::vector<Sighting> distinct;
  for (Sighting& sighting : all) {
    const auto twin = std::ranges::find_if(
        distinct, [&](const Sighting& other) { return is_same_box(sighting, other); });
    if (twin == distinct.end()) {
      distinct.push_back(std::move(sighting));
    } else if (sighting.verdict.sure && !twin->verdict.sure) {
      *twin = std::move(sighting);
    }
  }
  return distinct;
}

bool NumberSearch::settled() const {
  const auto found = sightings();
  return !found.empty() && found.front().verdict.sure;
}

float prominence(const Sighting& sighting) {
  return std::sqrt(sighting.place.pitch * sighting.place.serial.height);
}

}  // namespace adapters::photo
