#include "adapters/photo_reader/markings/seal_format.hpp"

#include <gmock/gmock.h>

namespace adapters::photo {
namespace {

TEST(SealFormat, SeparatorsAndCaptionsAreDropped) {
  EXPECT_EQ(seal_number_in("ML-VN 1234567"), "MLVN1234567");
  EXPECT_EQ(seal_number_in("SEAL NO. 0048213"), "0048213");
  EXPECT_EQ(seal_number_in("*FX12345678*"), "FX12345678");
  EXPECT_EQ(seal_number_in("MAERSK 1234567"), "1234567");
}

TEST(SealFormat, ACarriersFormatIsOnlyAHint) {
  EXPECT_TRUE(has_carrier_format("OOLABC1234"));
  EXPECT_FALSE(has_carrier_format("QS4471902"));
  EXPECT_EQ(seal_number_in("QS4471902"), "QS4471902");
}

TEST(SealFormat, ItsPlaceTellsAZeroFromAnO) {
  EXPECT_EQ(seal_number_in("00LABC1O34"), "OOLABC1034");
  EXPECT_EQ(seal_number_in("20H1234567"), "20H1234567");
}

TEST(SealFormat, OtherPrintIsNoSeal) {
  for (const char* line :
       {"2027-01-02", "15:07:24", "120,000", "0903 123 456", "51C-123.45", "CSQU3054383",
        "CSQU 305438", "32500 KG", "ISO 17712", "8934563138165"}) {
    EXPECT_EQ(seal_number_in(line), std::nullopt) << line;
  }
}

}  // namespace
}  // namespace adapters::photo
