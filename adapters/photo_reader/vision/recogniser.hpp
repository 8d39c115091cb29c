#pragma once

#include <filesystem>
#include <vector>

#include "adapters/photo_reader/vision/dictionary.hpp"
#include "adapters/photo_reader/vision/frames.hpp"
#include "adapters/photo_reader/vision/network.hpp"

namespace adapters::photo {

// Reads a line of any print with PaddleOCR's recognition model, cut down from 18,710 classes to
// the ASCII ones.
class Recogniser {
 public:
  Recogniser(const std::filesystem::path& models, int threads);

  // `stretch` widens the text, which helps with narrow print and costs in proportion.
  Frames read(const cv::Mat& photo, const Strip& strip, float stretch = 1) const;

 private:
  std::vector<TextClass> classes_;
  Network network_;
};

}  // namespace adapters::photo
