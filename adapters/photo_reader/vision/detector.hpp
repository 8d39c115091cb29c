#pragma once

#include <filesystem>
#include <vector>

#include "adapters/photo_reader/vision/network.hpp"
#include "adapters/photo_reader/vision/strip.hpp"

namespace adapters::photo {

// Finds text with PaddleOCR's detection model.
class Detector {
 public:
  Detector(const std::filesystem::path& file, int threads) : network_(file, threads) {}

  // The text in `area`, scaled to about `side` squared pixels, which sets the cost. Strips run
  // along their longer side, rightwards or downwards; the thickest come first.
  std::vector<Strip> find(const cv::Mat& photo, cv::Rect area, int side) const;

 private:
  Network network_;
};

}  // namespace adapters::photo
