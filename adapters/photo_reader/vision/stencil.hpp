#pragma once

#include <filesystem>

#include "adapters/photo_reader/vision/frames.hpp"
#include "adapters/photo_reader/vision/network.hpp"

namespace adapters::photo {

// Reads the lettering of containers with the project's own small model (see training/). It knows
// boxed check digits and columns, but no punctuation, and costs a tenth of the Recogniser.
class Stencil {
 public:
  Stencil(const std::filesystem::path& file, int threads) : network_(file, threads) {}

  // Text in the other layout, or upside down, reads as blank.
  Frames read(const cv::Mat& photo, const Strip& strip, Layout layout, float stretch) const;

 private:
  Network network_;
};

}  // namespace adapters::photo
