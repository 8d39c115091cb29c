#pragma once

#include "adapters/photo_reader/markings/number_evidence.hpp"
#include "adapters/photo_reader/vision/scene.hpp"
#include "executors/ports/photo_reader.hpp"

namespace adapters::photo {

// Finds and reads the container and seal numbers in a decoded photo.
executors::PhotoReading read_markings(const Scene& scene, const Owners& owners);

}  // namespace adapters::photo
