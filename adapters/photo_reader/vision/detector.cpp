#include "adapters/photo_reader/vision/detector.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include <opencv2/imgproc.hpp>

namespace adapters::photo {
namespace {

constexpr float text_pixel_min = 0.2F;
constexpr double text_blob_min = 0.4;
constexpr std::size_t strips_max = 80;
// The model's working memory grows with its input, by 280 bytes a pixel, and is never given back.
constexpr std::size_t pixels_at_once_max = 300'000;

// The model takes sides in multiples of 32.
cv::Size detection_size(cv::Size area, int side) {
  const double scale = side / std::sqrt(area.area());
  const auto fit = [&](int length) {
    return 32 * std::clamp(cvRound(length * scale / 32), 1, side / 16);
  };
  return {fit(area.width), fit(area.height)};
}

// The chance of text at each pixel. A large input goes in two halves, which overlap a little.
cv::Mat1f text_map(const Network& network, const cv::Mat& input) {
  if (input.total() <= pixels_at_once_max) return network.run(input);
  const bool wide = input.cols > input.rows;
  const auto band = [&](const cv::Mat& whole, int from, int to) {
    return wide ? whole.colRange(from, to) : whole.rowRange(from, to);
  };
  const int length = wide ? input.cols : input.rows;
  const int middle = length / 2;
  const int half = middle + middle % 32 + 32;
  const cv::Mat1f first = network.run(band(input, 0, half));
  const cv::Mat1f second = network.run(band(input, length - half, length));
  cv::Mat1f map(input.size());
  band(first, 0, middle).copyTo(band(map, 0, middle));
  band(second, half - middle, half).copyTo(band(map, middle, length));
  return map;
}

// The model marks only the core of a run of text, so the strip is grown back around the blob.
std::optional<Strip> strip_around(const cv::Mat1f& map, const std::vector<cv::Point>& outline) {
  const auto box = cv::minAreaRect(outline);
  float length = box.size.width + 1;
  float height = box.size.height + 1;
  if (std::min(length, height) < 2.5F) return std::nullopt;
  const cv::Mat1f blob = map(cv::boundingRect(outline));
  if (cv::mean(blob, blob > text_pixel_min)[0] < text_blob_min) return std::nullopt;

  const float angle = box.angle * std::numbers::pi_v<float> / 180;
  Point along(std::cos(angle), std::sin(angle));
  if (length < height) {
    std::swap(length, height);
    along = {-along.y, along.x};
  }
  if ((std::abs(along.x) > std::abs(along.y) ? along.x : along.y) < 0) along = -along;
  const float rim = 1.4F * length * height / (2 * (length + height));
  const Point centre = box.center + Point(0.5F, 0.5F);
  const Point half = along * (length / 2 + rim);
  return Strip{centre - half, centre + half, height + 2 * rim};
}

}  // namespace

std::vector<Strip> Detector::find(const cv::Mat& photo, cv::Rect area, int side) const {
  const cv::Size size = detection_size(area.size(), side);
  cv::Mat input;
  cv::resize(photo(area), input, size, 0, 0,
             size.width < area.width ? cv::INTER_AREA : cv::INTER_LINEAR);
  input.convertTo(input, CV_32F, 1 / (255 * 0.226));
  input -= cv::Scalar(0.485, 0.456, 0.406) / 0.226;
  const cv::Mat1f map = text_map(network_, input);

  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(map > text_pixel_min, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  const Point scale(static_cast<float>(area.width) / static_cast<float>(size.width),
                    static_cast<float>(area.height) / static_cast<float>(size.height));
  const auto scaled = [&](Point p) { return Point(p.x * scale.x, p.y * scale.y); };
  std::vector<Strip> strips;
  for (const auto& outline : outlines) {
    if (const auto strip = strip_around(map, outline)) {
      strips.push_back({Point(area.tl()) + scaled(strip->start),
                        Point(area.tl()) + scaled(strip->end),
                        distance({}, scaled(strip->across() * strip->height))});
    }
  }
  std::ranges::sort(strips, std::greater(), &Strip::height);
  strips.resize(std::min(strips.size(), strips_max));
  return strips;
}

}  // namespace adapters::photo
