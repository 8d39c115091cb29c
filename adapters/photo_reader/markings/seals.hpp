#pragma once

#include <vector>

#include "adapters/photo_reader/vision/scene.hpp"
#include "executors/ports/photo_reader.hpp"

namespace adapters::photo {

// Whether the texts are those of a container's door or side, even with no number among them.
bool shows_container(const std::vector<Text>& texts);

// The seals in a close-up, at any angle, from their print and their barcodes. Largest first.
std::vector<executors::SealReading> read_seals(const Scene& scene, const std::vector<Text>& texts);

// A container is covered in numbers, so on one only large print with a letter prefix is a seal.
std::vector<executors::SealReading> read_seals_on_container(const Scene& scene,
                                                            std::vector<Text> texts);

}  // namespace adapters::photo
