#pragma once

#include <vector>

#include "adapters/photo_reader/markings/number_evidence.hpp"
#include "adapters/photo_reader/markings/number_places.hpp"

namespace adapters::photo {

// One painted number.
struct Sighting {
  Place place;
  NumberEvidence evidence{};
  Verdict verdict{};

  const executors::Candidate& best() const { return verdict.candidates.front(); }
};

// Gathers the container numbers of one photo over any number of surveys, looking again only at
// those that are still in doubt.
class NumberSearch {
 public:
  explicit NumberSearch(const Owners& owners) : owners_(&owners) {}

  void examine(const Scene& scene, const std::vector<Text>& texts);

  // The most prominent first, without repeats or text that only resembled a number.
  std::vector<Sighting> sightings() const;

  // The most prominent number is sure.
  bool settled() const;

 private:
  void study(const Scene& scene, Sighting& sighting, const std::vector<Place>& places) const;
  bool is_credible(const Sighting& sighting) const;

  const Owners* owners_;
  std::vector<Sighting> sightings_;
};

// Larger for a nearer box.
float prominence(const Sighting& sighting);

}  // namespace adapters::photo
