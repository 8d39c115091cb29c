#include "adapters/photo_reader/markings/number_evidence.hpp"

#include <gmock/gmock.h>

#include "tests/adapters/made_up_frames.hpp"

namespace adapters::photo {
namespace {

// CSQU3054383 passes its check, and so does MSQU3054383: the digit cannot tell C from M.
class NumberEvidenceTest : public testing::Test {
 protected:
  void sees(Witness witness, const Frames& owner, const Frames& serial) {
    evidence.add_owner(witness, owner);
    evidence.add_serial(witness, serial);
  }
  void both_see(const Frames& owner, const Frames& serial) {
    sees(Witness::stencil, owner, serial);
    sees(Witness::general, owner, serial);
  }
  Verdict verdict() const { return evidence.weigh(owners); }
  std::string best() const { return verdict().candidates.at(0).number; }

  Frames csqu = clear_frames("CSQU");
  Frames serial = clear_frames("3054383");
  NumberEvidence evidence;
  Owners owners;
};

TEST_F(NumberEvidenceTest, AClearNumberOfAnUnknownOwnerIsSure) {
  both_see(csqu, serial);
  EXPECT_EQ(best(), "CSQU3054383");
  EXPECT_TRUE(verdict().sure);
}

TEST_F(NumberEvidenceTest, OneWitnessIsNotEnough) {
  sees(Witness::stencil, csqu, serial);
  EXPECT_EQ(best(), "CSQU3054383");
  EXPECT_FALSE(verdict().sure);
}

TEST_F(NumberEvidenceTest, AMissingCheckDigitIsNotComputed) {
  both_see(csqu, clear_frames("305438"));
  EXPECT_EQ(best(), "CSQU305438");
  EXPECT_FALSE(verdict().sure);
}

TEST_F(NumberEvidenceTest, AFaintGuessAtTheCheckDigitIsNotEvenACandidate) {
  both_see(csqu, with_doubt(serial, 6, ' ', 0.97F));
  EXPECT_EQ(best(), "CSQU305438");
  for (const auto& candidate : verdict().candidates) EXPECT_NE(candidate.number, "CSQU3054383");
}

TEST_F(NumberEvidenceTest, ACheckDigitThatOnlyTheGeneralRecogniserSeesIsRust) {
  sees(Witness::stencil, csqu, clear_frames("305438"));
  sees(Witness::general, csqu, serial);
  EXPECT_EQ(best(), "CSQU305438");
}

TEST_F(NumberEvidenceTest, AMispaintedNumberIsReportedAndNotRepaired) {
  both_see(csqu, with_doubt(clear_frames("3054883"), 4, '3', 0.01F));
  EXPECT_EQ(best(), "CSQU3054883");
  EXPECT_FALSE(verdict().sure);
}

TEST_F(NumberEvidenceTest, TheEdgeOfABoxDoesNotStandInForALostDigit) {
  both_see(clear_frames("MSCU"), with_doubt(clear_frames("77008751"), 5, ' ', 1));
  EXPECT_FALSE(verdict().sure);
}

TEST_F(NumberEvidenceTest, TheCheckDigitSettlesACloseCall) {
  both_see(csqu, with_doubt(serial, 4, '8', 0.55F));
  EXPECT_EQ(best(), "CSQU3054383");
  EXPECT_TRUE(verdict().sure);
}

TEST_F(NumberEvidenceTest, TwoReadingsThatBothPassStayInDoubt) {
  sees(Witness::stencil, csqu, serial);
  sees(Witness::general, clear_frames("MSQU"), serial);
  EXPECT_FALSE(verdict().sure);
  EXPECT_NEAR(verdict().candidates.at(0).confidence, 0.5, 0.05);
  EXPECT_NEAR(verdict().candidates.at(1).confidence, 0.5, 0.05);
}

TEST_F(NumberEvidenceTest, AKnownOwnerTipsACloseCall) {
  owners = {"MSQU"};
  both_see(with_doubt(csqu, 0, 'M', 0.45F), serial);
  EXPECT_EQ(best(), "MSQU3054383");
}

TEST_F(NumberEvidenceTest, AKnownOwnerDoesNotOverrideAClearReading) {
  owners = {"MSQU"};
  both_see(with_doubt(csqu, 0, 'M', 0.001F), serial);
  EXPECT_EQ(best(), "CSQU3054383");
}

}  // namespace
}  // namespace adapters::photo
