#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <opencv2/core/mat.hpp>

#include "core/base/result.hpp"

namespace adapters::photo {

struct Barcode {
  std::string text;
  std::vector<cv::Point2f> corners;
};

// Decodes each file in a fresh `quayside-decode` process. A file that crashes it, or outlasts its
// patience, fails as `invalid`. Safe to share between threads.
class Decoder {
 public:
  static core::Result<Decoder> find(const std::filesystem::path& home,
                                    std::chrono::milliseconds patience = std::chrono::seconds(20));

  // Upright, blue-green-red, at most `side_max` pixels on the long side.
  core::Result<cv::Mat> pixels(std::string_view file, int side_max) const;

  // The same picture as a JPEG.
  core::Result<std::string> preview(std::string_view file, int side_max) const;

  core::Result<std::string> encode(const cv::Mat& pixels) const;

  // Bars are found only if they run roughly along a side of the picture.
  core::Result<std::vector<Barcode>> scan(const cv::Mat& pixels) const;

 private:
  Decoder(std::filesystem::path program, std::chrono::milliseconds patience)
      : program_(std::move(program)), patience_(patience) {}

  core::Result<std::string> run(std::string_view verb, std::string_view input, int side_max) const;

  std::filesystem::path program_;
  std::chrono::milliseconds patience_;
};

}  // namespace adapters::photo
