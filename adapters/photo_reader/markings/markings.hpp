#pragma once

#include "adapters/photo_reader/vision/models.hpp"
#include "executors/ports/photo_reader.hpp"

namespace adapters::photo {

// Finds and reads the container and seal numbers in a decoded photo.
executors::PhotoReading read_markings(const Models& models, const cv::Mat& photo);

}  // namespace adapters::photo
