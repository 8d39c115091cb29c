#pragma once

#include <opencv2/core/mat.hpp>

namespace adapters::photo {

using Point = cv::Point2f;

float distance(Point a, Point b);

// How characters follow each other. In a column they stand upright, one under the next.
enum class Layout { line, column };

// A band of the photo that may hold a run of text, read from `start` to `end`. In pixels.
struct Strip {
  Point start;
  Point end;
  float height = 0;

  float length() const { return distance(start, end); }
  Point centre() const { return (start + end) / 2; }
  // Unit vectors: in reading order, and from the top of a line of text to its foot.
  Point along() const { return (end - start) / length(); }
  Point across() const { return {-along().y, along().x}; }

  // Where `point` lies from `start`: x along the strip and y across it.
  Point locate(Point point) const;

  Strip reversed() const { return {end, start, height}; }
  // Longer by so many heights at each end.
  Strip extended(float before, float after) const;
  Strip thickened(float factor) const { return {start, end, height * factor}; }
  // Moved across by so many heights.
  Strip shifted(float heights) const;

  // The part between these distances from `start`, which may lie outside the strip.
  Strip part(float from, float to) const {
    return {start + along() * from, start + along() * to, height};
  }

  bool contains(Point point) const;
  cv::Rect2f bounds() const;
};

// The strip, straightened and scaled to `size`. Beyond the photo's edge it is flat.
cv::Mat cut_out(const cv::Mat& photo, const Strip& strip, cv::Size size);

}  // namespace adapters::photo
