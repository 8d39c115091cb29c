// Tare and maximum gross. A door states gross, tare and payload, each in kilograms and pounds, so
// the figures prove themselves by arithmetic and their labels need not be read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "adapters/photo_reader/markings/number_places.hpp"
#include "executors/ports/photo_reader.hpp"

namespace adapters::photo {

// A number on the door, in either unit.
struct Figure {
  int value = 0;
  executors::Region region{};
};

struct Weights {
  std::optional<executors::Weight> tare{};
  std::optional<executors::Weight> max_gross{};
};

// The numbers in a line such as "32.500 KG 71.650 LB".
std::vector<int> figures_in(std::string line);

// Gives only what other figures confirm, and nothing where two answers would fit.
Weights cross_check(const std::vector<Figure>& figures);

// From the panel under the number at `place`.
Weights read_weights(const Scene& scene, const Place& place, const std::vector<Text>& texts);

}  // namespace adapters::photo
