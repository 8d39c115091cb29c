#pragma once

#include <optional>
#include <string>
#include <vector>

#include "adapters/photo_reader/markings/number_places.hpp"

namespace adapters::photo {

// The size and type code painted by the number at `place`, if it is sure.
std::optional<std::string> read_size_type(const Scene& scene, const Place& place,
                                          const std::vector<Text>& texts);

}  // namespace adapters::photo
