#include "executors/logistics/boxes/album.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "executors/validation/validators.hpp"

namespace executors {
namespace {

constexpr const char* box_a = "QSDU4829138";
constexpr const char* box_b = "QSDU7312642";

class AlbumTest : public testing::Test {
 protected:
  ContainerReading& door(const char* number, bool accepted = true, double confidence = 0.9) {
    photos.push_back({std::to_string(photos.size())});
    return photos.back().reading.containers.emplace_back(
        number, accepted, false, confidence, Region{.x = 0.1 * static_cast<double>(photos.size())});
  }

  void seal_photo(const char* number, bool clear = true) {
    photos.push_back(
        {std::to_string(photos.size()),
         {{}, {{number, clear, 0.9, {.x = 0.1 * static_cast<double>(photos.size())}}}}});
  }

  // Each box as "container/seal", or else the codes of the doubts.
  std::string outcome() {
    auto boxes = find_boxes(report, photos);
    break_ties(boxes, record);
    pair_seals(boxes, report, photos, sheet, record, in_review);
    join_reviews(boxes, in_review);
    Proposal proposal;
    std::vector<std::string> words;
    for (const auto& box : boxes) {
      proposal.moves.push_back(propose_box(box, report, record));
      proposal.moves.back().facts["seal"] = box.seal;
      words.push_back(box.container.value + "/" + box.seal.value);
    }
    const auto doubts = validate(proposal, record, claims,
                                 {"check_digit", "sources_agree", "well_founded", "seal_unchanged",
                                  "not_elsewhere"})
                            ->doubts;
    if (!doubts.empty()) words.clear();
    for (const auto& doubt : doubts) words.push_back(core::Json(doubt)["code"]);
    return fmt::format("{}", fmt::join(words, " "));
  }

  Report report{.sender = "driver"};
  std::vector<ReadPhoto> photos;
  std::map<std::string, std::string> sheet;
  core::Case record{.reference = "BK1", .moves = {{1, "45G1"}, {2, "45G1"}}};
  std::vector<core::Claim> claims;
  std::vector<Box> in_review;
};

TEST_F(AlbumTest, ViewsOfOneBoxAreOneBoxAndANeighbourIsNone) {
  door(box_a);
  door("QSDU482913", false);
  door(box_b, false).neighbour = true;
  EXPECT_EQ(outcome(), "QSDU4829138/");
}

TEST_F(AlbumTest, ACheckDigitThatWasNotReadIsNeverSupplied) {
  door("QSDU482913", false);
  EXPECT_EQ(outcome(), "check_digit");
  report.containers = {box_a};
  EXPECT_EQ(outcome(), "QSDU4829138/");
}

TEST_F(AlbumTest, AValidNumberThatTheReaderDoubtsIsReviewed) {
  door(box_a, false);
  EXPECT_EQ(outcome(), "unsure_container");
}

TEST_F(AlbumTest, TwoLikelyViewsStrengthenEachOtherUnlessAThirdDiffers) {
  door(box_a, false, 0.85);
  door(box_a, false, 0.5);
  EXPECT_EQ(outcome(), "unsure_container");
  door(box_a, false, 0.85);
  EXPECT_EQ(outcome(), "QSDU4829138/");
  door("GSDU4829138", false, 0.3);
  EXPECT_EQ(outcome(), "unsure_container");
}

TEST_F(AlbumTest, ABoxOnTheBookingBreaksATieButNeverOverridesAClearReading) {
  record.moves[0].facts = {{"container", box_a}};
  auto& reading = door("GSDU4829138", false, 0.55);
  reading.runners_up = {{box_a, 0.45}};
  EXPECT_EQ(outcome(), "QSDU4829138/");
  reading.accepted = true;
  EXPECT_EQ(outcome(), "GSDU4829138/");
}

TEST_F(AlbumTest, ACaptionNeverOverridesAClearPhoto) {
  report.containers = {box_b};
  door(box_a);
  EXPECT_EQ(outcome(), "sources_differ");
}

TEST_F(AlbumTest, ATypedNumberBreaksATieButNotALikelyReading) {
  // G for Q passes the same check digit.
  report.containers = {box_a};
  auto& reading = door("GSDU4829138", false, 0.6);
  EXPECT_EQ(outcome(), "sources_differ");
  reading.runners_up = {{box_a, 0.4}};
  EXPECT_EQ(outcome(), "QSDU4829138/");
}

TEST_F(AlbumTest, TwoSureReadingsThatTheCheckDigitCannotTellApartDoNotFillTwoMoves) {
  door(box_a);
  door("GSDU4829138");
  EXPECT_EQ(outcome(), "sources_differ");
}

TEST_F(AlbumTest, TwoBoxesInOneFrameDoNotFillTwoMoves) {
  door(box_a);
  photos.back().reading.containers.push_back({box_b, true, false, 0.9});
  EXPECT_EQ(outcome(), "unsure_container unsure_container");
}

TEST_F(AlbumTest, ASealFromOnePhotoNeedsASecondSource) {
  door(box_a);
  seal_photo("MLVN0123456");
  EXPECT_EQ(outcome(), "seal_unconfirmed");
  sheet[box_a] = "0123456";
  EXPECT_EQ(outcome(), "QSDU4829138/0123456");
  sheet[box_a] = "0123457";
  EXPECT_EQ(outcome(), "sources_differ");
  sheet.clear();
  photos.push_back({"a smaller copy", photos.back().reading});
  EXPECT_EQ(outcome(), "seal_unconfirmed");
  seal_photo("MLVN0123456");
  EXPECT_EQ(outcome(), "QSDU4829138/MLVN0123456");
}

TEST_F(AlbumTest, ATypedSealStandsUnlessAClearPhotoDisagrees) {
  door(box_a);
  report.seals = {{"A1234567"}};
  seal_photo("A1234561", false);
  EXPECT_EQ(outcome(), "QSDU4829138/A1234567");
  seal_photo("A1234561");
  EXPECT_EQ(outcome(), "sources_differ");
}

TEST_F(AlbumTest, AnAmbiguouslyTypedSealNeedsAPhoto) {
  door(box_a);
  report.seals = {{"A1234567", "", false}};
  EXPECT_EQ(outcome(), "seal_unconfirmed");
  seal_photo("A1234567");
  EXPECT_EQ(outcome(), "QSDU4829138/A1234567");
}

TEST_F(AlbumTest, TwoBoxesGetTheirSealsFromTheCaptionAndNeverFromPhotoOrder) {
  door(box_a);
  seal_photo("A22222");
  door(box_b);
  seal_photo("A11111");
  EXPECT_THAT(outcome(), testing::StartsWith("seal_unpaired seal_unpaired"));
  report.containers = {box_a, box_b};
  report.seals = {{"A11111", box_a}, {"A22222", box_b}};
  EXPECT_EQ(outcome(), "QSDU4829138/A11111 QSDU7312642/A22222");
}

TEST_F(AlbumTest, ASealByItselfGoesOnlyToTheOneBoxInQuestion) {
  record.moves[0].facts = {{"container", box_a}};
  report.seals = {{"A11111"}};
  EXPECT_EQ(outcome(), "seal_unpaired");
  report.follows = {box_a, box_b};
  EXPECT_EQ(outcome(), "seal_unpaired");
  report.follows = {box_a};
  EXPECT_EQ(outcome(), "QSDU4829138/A11111");
  record.moves[0].facts["seal"] = "A22222";
  EXPECT_EQ(outcome(), "seal_differs");
}

TEST_F(AlbumTest, ASealByItselfWaitsWhileAnotherBoxIsInReview) {
  record.moves = {{1, "45G1", {{"container", box_a}}}};
  report.seals = {{"A11111"}};
  EXPECT_EQ(outcome(), "QSDU4829138/A11111");
  in_review = {{{box_b}}};
  EXPECT_EQ(outcome(), "seal_unpaired");
}

TEST_F(AlbumTest, RepeatingTheTextDoesNotGetPastAnOpenReview) {
  report.containers = {box_a};
  door(box_b);
  in_review = find_boxes(report, photos);
  photos.clear();
  EXPECT_EQ(outcome(), "sources_differ");
}

TEST_F(AlbumTest, ABoxNeedsAFreeMoveOfItsSize) {
  auto& reading = door(box_a);
  reading.size_type = "42G1";
  EXPECT_EQ(outcome(), "wrong_size");
  record.moves[1].booked_type = "42G1";
  EXPECT_EQ(outcome(), "QSDU4829138/");
  reading.size_type.reset();
  EXPECT_EQ(outcome(), "which_move");
  record.moves = {{1, "45G1", {{"container", box_b}}}};
  EXPECT_EQ(outcome(), "no_free_move");
}

TEST_F(AlbumTest, NeitherBoxNorSealMayBeOnAnotherOpenMove) {
  door(box_a);
  report.seals = {{"A11111"}};
  claims = {{"container", box_a, 9, 91, "BK9"}, {"seal", "11111", 9, 92, "BK9"}};
  EXPECT_EQ(outcome(), "container_elsewhere seal_elsewhere");
}

}  // namespace
}  // namespace executors
