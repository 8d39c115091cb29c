#include "adapters/photo_reader/vision/detector.hpp"

#include <gmock/gmock.h>
#include <opencv2/imgproc.hpp>

namespace adapters::photo {
namespace {

TEST(Detector, ALineOnTheSeamOfALargeSurveyIsFoundWholeAndOnce) {
  const Detector detector(QUAYSIDE_SOURCE_DIR "/build/deps/models/det.onnx", 1);
  // The seam crosses the line in the wide photo, and runs along it in the tall one.
  for (const cv::Size size : {cv::Size(800, 608), cv::Size(608, 800)}) {
    cv::Mat photo(size, CV_8UC3, cv::Scalar::all(200));
    const cv::Point middle = size / 2;
    cv::putText(photo, "QSDU4829138", middle + cv::Point(-115, 10), cv::FONT_HERSHEY_SIMPLEX, 1,
                cv::Scalar::all(0), 2);

    const auto strips = detector.find(photo, {{}, size}, 704);
    ASSERT_EQ(strips.size(), 1);
    EXPECT_LT(distance(strips[0].centre(), middle), 10);
    EXPECT_NEAR(strips[0].length(), 240, 30);
  }
}

}  // namespace
}  // namespace adapters::photo
