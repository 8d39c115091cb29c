#include "adapters/photo_reader/vision/strip.hpp"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace adapters::photo {

float distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

Point Strip::locate(Point point) const {
  return {(point - start).dot(along()), (point - start).dot(across())};
}

Strip Strip::extended(float before, float after) const {
  return {start - along() * before * height, end + along() * after * height, height};
}

Strip Strip::shifted(float heights) const {
  const Point offset = across() * heights * height;
  return {start + offset, end + offset, height};
}

bool Strip::contains(Point point) const {
  const Point at = locate(point);
  return at.x >= 0 && at.x <= length() && std::abs(at.y) <= height / 2;
}

cv::Rect2f Strip::bounds() const {
  const Point rim = Point(std::abs(across().x), std::abs(across().y)) * height / 2;
  return {Point(std::min(start.x, end.x), std::min(start.y, end.y)) - rim,
          Point(std::max(start.x, end.x), std::max(start.y, end.y)) + rim};
}

cv::Mat cut_out(const cv::Mat& photo, const Strip& strip, cv::Size size) {
  // Warping skips pixels when it shrinks, so large text is warped large and then averaged down.
  const int oversampling =
      std::clamp(cvRound(strip.height / static_cast<float>(size.height)), 1, 4);
  const cv::Size warped_size = size * oversampling;
  const Point right = (strip.end - strip.start) / warped_size.width;
  const Point down = strip.across() * strip.height / warped_size.height;
  const Point corner = strip.shifted(-0.5F).start + (right + down) / 2 - Point(0.5F, 0.5F);
  cv::Mat warped;
  cv::warpAffine(photo, warped, cv::Matx23f(right.x, down.x, corner.x, right.y, down.y, corner.y),
                 warped_size, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  if (oversampling > 1) cv::resize(warped, warped, size, 0, 0, cv::INTER_AREA);
  return warped;
}

}  // namespace adapters::photo
