#pragma once

#include <filesystem>

#include "adapters/photo_reader/vision/detector.hpp"
#include "adapters/photo_reader/vision/recogniser.hpp"
#include "adapters/photo_reader/vision/stencil.hpp"

namespace adapters::photo {

// Safe to share between threads.
struct Models {
  // Throws if a file is missing or unusable.
  Models(const std::filesystem::path& downloaded, const std::filesystem::path& shipped, int threads)
      : detector(downloaded / "det.onnx", threads),
        recogniser(downloaded, threads),
        stencil(shipped / "stencil.onnx", threads) {}

  Detector detector;
  Recogniser recogniser;
  Stencil stencil;
};

}  // namespace adapters::photo
