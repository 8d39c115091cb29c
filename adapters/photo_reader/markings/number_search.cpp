#include "adapters/photo_reader/markings/number_search.hpp"

#include <algorithm>
#include <cmath>

#include "core/records/container_number.hpp"

namespace adapters::photo {
namespace {

constexpr std::size_t sightings_max = 4;
// Looking stops early only well above the bar, since each look is a chance to pass it by luck.
constexpr double beyond_doubt = 0.99;
// In heights of the strip. The general recogniser costs by the width, and reads wide lettering as
// well when it is squeezed to this step.
constexpr float general_pitch_max = 0.45F;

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

// One place under one framing.
struct Look {
  const Scene& scene;
  const Place& place;
  const Framing& framing;

  Frames owner(Witness witness) const { return read(witness, place.owner); }

  Frames serial(Witness witness) const {
    return read(witness, place.serial.part(0, place.serial.length() + framing.reach * place.pitch));
  }

  Frames read(Witness witness, const Strip& strip) const {
    const Strip cut = strip.shifted(framing.shift).thickened(framing.thickness);
    const bool squeezed = witness == Witness::general && place.layout == Layout::line;
    const float fit = squeezed ? std::min(1.0F, general_pitch_max * cut.height / place.pitch) : 1;
    return scene.read(witness, cut, place.layout, framing.stretch * fit);
  }
};

// Whether some number that passes its check is still in the running.
bool may_become_sure(const Verdict& verdict) {
  return std::ranges::any_of(verdict.candidates, [](const executors::Candidate& candidate) {
    return candidate.confidence >= 0.01 && core::is_container_number(candidate.number);
  });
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
  NumberEvidence& evidence = sighting.evidence;
  for (std::size_t round = 0; round < framings.size(); ++round) {
    const Look look{scene, places[round % places.size()], framings[round]};
    evidence.add_owner(Witness::stencil, look.owner(Witness::stencil));
    evidence.add_serial(Witness::stencil, look.serial(Witness::stencil));
    // The general recogniser costs ten times as much, so after its first look it is asked only
    // about what is in doubt, and only while its answer could settle the number.
    const bool is_first = round == 0 && sighting.verdict.candidates.empty();
    if (is_first || (round < 3 && may_become_sure(evidence.weigh(*owners_)))) {
      if (sighting.verdict.agreement < 0.5) {
        evidence.add_owner(Witness::general, look.owner(Witness::general));
      }
      evidence.add_serial(Witness::general, look.serial(Witness::general));
    }
    sighting.verdict = evidence.weigh(*owners_);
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
