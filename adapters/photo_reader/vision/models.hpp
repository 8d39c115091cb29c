#pragma once

#include <filesystem>

#include "adapters/photo_reader/vision/detector.hpp"
#include "adapters/photo_reader/vision/recogniser.hpp"

namespace adapters::photo {

// Everything that the reader loads. Safe to share between threads.
struct Models {
  // Throws if a file is missing or unusable.
  Models(const std::filesystem::path& downloaded, const std::filesystem::path& /*shipped*/,
         int threads)
      : detector(downloaded / "det.onnx", threads), recogniser(downloaded, threads) {}

  Detector detector;
  Recogniser recogniser;
};

}  // namespace adapters::photo
