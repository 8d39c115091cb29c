#include "adapters/photo_reader/vision/stencil.hpp"

#include <algorithm>
#include <numeric>

#include <opencv2/imgproc.hpp>

namespace adapters::photo {

Frames Stencil::read(const cv::Mat& photo, const Strip& strip, Layout layout, float stretch) const {
  // These bring a glyph to the width that the model was trained on.
  constexpr int height = 32;
  const float widening = stretch * (layout == Layout::line ? 1.25F : 0.7F);
  const int width = height * std::clamp(cvRound(widening * strip.length() / strip.height), 2, 24);
  cv::Mat input;
  cv::cvtColor(cut_out(photo, strip, {width, height}), input, cv::COLOR_BGR2GRAY);
  input.convertTo(input, CV_32F);
  const cv::Mat1f output = network_.run(input);

  // The classes are the blank, the alphabet in a line, and the alphabet in a column.
  const std::size_t first = layout == Layout::line ? 1 : 1 + alphabet.size();
  Frames frames(output.rows);
  for (int row = 0; row < output.rows; ++row) {
    auto& chances = frames[row].chances;
    std::copy_n(output[row] + first, chances.size(), chances.begin());
    frames[row].blank = std::max(0.0F, 1 - std::reduce(chances.begin(), chances.end()));
  }
  spread_along(frames, strip);
  return frames;
}

}  // namespace adapters::photo
