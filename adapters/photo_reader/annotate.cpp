#include "adapters/photo_reader/annotate.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <opencv2/imgproc.hpp>

#include "adapters/photo_reader/decoding/decoder.hpp"

namespace adapters {
namespace {

void draw_label(cv::Mat& picture, const executors::Region& region, const std::string& text,
                const cv::Scalar& colour) {
  const cv::Rect frame = cv::Rect2d(region.x * picture.cols, region.y * picture.rows,
                                    region.width * picture.cols, region.height * picture.rows);
  const double scale = std::max(picture.cols, picture.rows) / 1400.0;
  const int stroke = std::max(1, cvRound(2 * scale));
  cv::rectangle(picture, frame, colour, stroke + 1);

  const cv::Size size =
      cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, scale, stroke, nullptr) + cv::Size(8, 8);
  const cv::Point corner(std::max(0, std::min(frame.x, picture.cols - size.width)),
                         std::max(0, frame.y - size.height));
  cv::rectangle(picture, cv::Rect(corner, size), colour, cv::FILLED);
  cv::putText(picture, text, corner + cv::Point(4, size.height - 4), cv::FONT_HERSHEY_SIMPLEX,
              scale, cv::Scalar(), stroke, cv::LINE_AA);
}

void draw_reading(cv::Mat& picture, const executors::PhotoReading& reading) {
  const cv::Scalar green(90, 220, 90);
  const cv::Scalar amber(40, 190, 255);
  const cv::Scalar grey(190, 190, 190);
  for (const auto& box : reading.containers) {
    const auto& unsure = box.neighbour ? grey : amber;
    draw_label(picture, box.region, box.number + (box.size_type ? " " + *box.size_type : ""),
               box.accepted ? green : unsure);
    for (const auto& [name, weight] : {std::pair{"tare", box.tare}, {"max gross", box.max_gross}}) {
      if (!weight) continue;
      draw_label(picture, weight->region, fmt::format("{} {} kg", name, weight->kg), green);
    }
  }
  for (const auto& seal : reading.seals) {
    draw_label(picture, seal.region, "seal " + seal.number, seal.clear ? green : amber);
  }
}

}  // namespace

core::Result<std::string> annotate_photo(const std::filesystem::path& home, std::string_view file,
                                         const executors::PhotoReading& reading) {
  const auto decoder = photo::Decoder::find(home);
  if (!decoder) return std::unexpected(decoder.error());
  auto picture = decoder->pixels(file, 1600);
  if (!picture) return std::unexpected(picture.error());
  draw_reading(*picture, reading);
  return decoder->encode(*picture);
}

}  // namespace adapters
