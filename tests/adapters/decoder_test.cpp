#include "adapters/photo_reader/decoding/decoder.hpp"

#include <cstdlib>
#include <fstream>

#include <gmock/gmock.h>
#include <opencv2/core.hpp>

namespace adapters::photo {
namespace {

TEST(Decoder, APictureSurvivesTheRoundTripAtTheSizeAsked) {
  const auto decoder = Decoder::find(QUAYSIDE_BINARY_DIR).value();
  const auto jpeg = decoder.encode(cv::Mat(300, 400, CV_8UC3, cv::Scalar(200, 100, 20))).value();
  const auto picture = decoder.pixels(decoder.preview(jpeg, 200).value(), 1000).value();
  EXPECT_EQ(picture.size(), cv::Size(200, 150));
  EXPECT_LT(cv::norm(cv::mean(picture) - cv::Scalar(200, 100, 20)), 5);
}

// Stands a shell script in for the decoder.
class FaultyDecoderTest : public testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(mkdtemp(home.data()), nullptr); }
  void TearDown() override { std::filesystem::remove_all(home); }

  core::Error error_from(std::string_view script) const {
    const auto program = home + "/quayside-decode";
    std::ofstream(program) << "#!/bin/sh\n" << script << '\n';
    std::filesystem::permissions(program, std::filesystem::perms::owner_all);
    const auto result = Decoder::find(home, std::chrono::seconds(1))->pixels("a photo", 100);
    return result ? core::Error{} : result.error();
  }

  std::string home = testing::TempDir() + "decoder-XXXXXX";
};

TEST_F(FaultyDecoderTest, ACrashBlamesTheFile) {
  const auto error = error_from("ulimit -c 0; kill -SEGV $$");
  EXPECT_EQ(error.fault, core::Fault::invalid);
  EXPECT_THAT(error.message, testing::HasSubstr("crashed"));
}

TEST_F(FaultyDecoderTest, AHangOrAFloodIsCutShort) {
  EXPECT_THAT(error_from("sleep 600").message, testing::HasSubstr("did not finish"));
  EXPECT_THAT(error_from("yes").message, testing::HasSubstr("did not finish"));
}

TEST_F(FaultyDecoderTest, NonsenseIsNotTakenForAPicture) {
  EXPECT_THAT(error_from("echo some nonsense").message, testing::HasSubstr("no picture"));
}

TEST_F(FaultyDecoderTest, BeingStoppedFromOutsideIsWorthARetry) {
  EXPECT_EQ(error_from("kill -TERM $$").fault, core::Fault::unavailable);
}

TEST_F(FaultyDecoderTest, AMissingProgramIsNamed) {
  EXPECT_THAT(Decoder::find(home).error().message, testing::HasSubstr(home + "/quayside-decode"));
}

}  // namespace
}  // namespace adapters::photo
