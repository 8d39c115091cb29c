#include "adapters/photo_reader/vision/frames.hpp"

#include <gmock/gmock.h>

#include "tests/adapters/made_up_frames.hpp"

namespace adapters::photo {
namespace {

constexpr std::array<std::string_view, 4> two_and_two{letters, letters, digits, digits};

TEST(Frames, ACharacterHeldOverTwoFramesCountsOnce) {
  auto frames = clear_frames("AB11");
  frames[1] = frames[0];
  EXPECT_EQ(spell(transcribe(frames)), "AB11");
  EXPECT_EQ(match(frames, two_and_two, 4).at(0).text, "AB11");
}

TEST(Frames, ThePatternSettlesLookAlikes) {
  const auto best = match(clear_frames("01OI"), two_and_two, 4).at(0);
  EXPECT_EQ(best.text, "OI01");
  EXPECT_NEAR(best.chance, 1, 0.01);
}

TEST(Frames, RivalsKeepTheirChances) {
  const auto matches = match(with_doubt(clear_frames("AC34"), 3, '9', 0.25F), two_and_two, 4);
  ASSERT_EQ(matches.size(), 2);
  EXPECT_NEAR(matches[0].chance, 0.75, 0.01);
  EXPECT_EQ(matches[1].text, "AC39");
  EXPECT_NEAR(matches[1].chance, 0.25, 0.01);
}

TEST(Frames, AMatchAmongStraysIsFoundWhereItStandsAndTrustedLess) {
  const auto frames = clear_frames("7AC34X");
  const auto best = match(frames, two_and_two, 4).at(0);
  EXPECT_EQ(best.text, "AC34");
  EXPECT_LT(best.chance, 0.01);
  EXPECT_EQ(best.glyphs.front().at, frames[2].at);
  EXPECT_EQ(best.glyphs.back().at, frames[8].at);
}

TEST(Frames, AMissingCharacterIsNotMadeUp) {
  EXPECT_THAT(match(clear_frames("AC3"), two_and_two, 4), testing::IsEmpty());
  EXPECT_EQ(match(clear_frames("AC3"), two_and_two, 3).at(0).text, "AC3");
}

}  // namespace
}  // namespace adapters::photo
