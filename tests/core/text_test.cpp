#include "core/base/text.hpp"

#include <gmock/gmock.h>

#include "core/base/clock.hpp"
#include "core/base/csv.hpp"
#include "core/records/container_number.hpp"
#include "core/records/size_type.hpp"

namespace core {
namespace {

using testing::ElementsAre;

TEST(Text, FoldsVietnameseHoweverItIsComposed) {
  EXPECT_EQ(fold(" Công ty  ĐÔNG\u00a0Á "), "cong ty dong a");
  EXPECT_EQ(fold("Co\u0302ng"), "cong");
  EXPECT_EQ(compact("ml-vn 0123"), "MLVN0123");
}

TEST(Text, KnowsWhatTheDatabaseCannotStore) {
  EXPECT_TRUE(is_text("chì 👍"));
  EXPECT_FALSE(is_text("\xff"));
  EXPECT_FALSE(is_text(std::string_view("a\0b", 3)));
}

TEST(Time, PrintsInUtcAndBacksOffWithinBounds) {
  EXPECT_EQ(iso(from_unix_ms(1'798'878'600'007)), "2027-01-02T08:30:00.007Z");
  EXPECT_THAT(backoff(1).count(), testing::AllOf(testing::Gt(500), testing::Le(1000)));
  EXPECT_THAT(backoff(999).count(), testing::AllOf(testing::Gt(150'000), testing::Le(300'000)));
}

TEST(Csv, KeepsRowNumbersAcrossEmptyRowsAndLineEndings) {
  for (const auto* text : {"a,b\r\n\r\n\"c,\n\",40'\r\n", "a,b\n\n\"c,\n\",40'"}) {
    EXPECT_THAT(*read_csv(text, ','), ElementsAre(Cells{"a", "b"}, Cells{}, Cells{"c,\n", "40'"}));
  }
}

TEST(Csv, RefusesAnOpenQuote) {
  EXPECT_EQ(read_csv("a\n\"b\nc\n", ',').error().message,
            "Row 2 opens a quote that is never closed.");
}

TEST(Csv, WritesFormulasAsText) {
  EXPECT_EQ(csv_line({"=1+1", "a\"b", "", "@x,y"}), "'=1+1,\"a\"\"b\",,\"'@x,y\"\r\n");
}

TEST(ContainerNumber, NeedsItsCheckDigit) {
  EXPECT_TRUE(is_container_number("CSQU3054383"));
  EXPECT_TRUE(is_container_number("QSDU9183420"));
  for (const auto* bad : {"CSQU3054384", "CSQU305438", "csqu3054383", "CSQA3054383", ""}) {
    EXPECT_FALSE(is_container_number(bad)) << bad;
  }
}

TEST(SizeType, TakesTradeNamesAndCodes) {
  for (const auto* name : {"40HC", "40' hq", "40ft HC", "45G1"})
    EXPECT_EQ(parse_size_type(name), "45G1");
  EXPECT_EQ(parse_size_type("45HC"), "L5G1");
  EXPECT_EQ(parse_size_type("20'"), "22G1");
  EXPECT_EQ(parse_size_type(""), std::nullopt);
  EXPECT_EQ(parse_size_type("big"), std::nullopt);
  EXPECT_EQ(trade_name("45G0"), "40HC");
  EXPECT_FALSE(same_size_type("45G1", "42G1"));
}

}  // namespace
}  // namespace core
