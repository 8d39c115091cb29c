#include "intake/references.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace intake {
namespace {

using testing::Contains;
using testing::ElementsAre;

// As "bookings | containers | seals", where a seal shows its container's last digit after "@", and
// "?" if it is not sure.
std::string found_in(std::string_view text) {
  const auto found = find_references(text);
  std::vector<std::string> bookings;
  std::vector<std::string> seals;
  bookings.reserve(found.bookings.size());
  seals.reserve(found.seals.size());
  for (const auto& spellings : found.bookings) bookings.push_back(spellings.front());
  for (const auto& [number, container, sure] : found.seals) {
    seals.push_back(number +
                    (container.empty() ? "" : "@" + container.substr(container.size() - 1)) +
                    (sure ? "" : "?"));
  }
  return fmt::format("{}|{}|{}", fmt::join(bookings, " "), fmt::join(found.containers, " "),
                     fmt::join(seals, " "));
}

TEST(References, FindsAReportHoweverItIsWorded) {
  for (const auto* text : {
           "bk SGN1234567 cont QSDU4829138 seal MLVN0123456",
           "BK: SGN1234567\nCONT: QSDU 482913 8\nSEAL: ML-VN 0123456",
           "Container qsdu482913-8, seal no. ml-vn0123456 for booking sgn-1234567. Thanks.",
           "số cont QSDU4829138 số chì MLVN0123456 của lô SGN1234567 nha",
           "so cont QSDU4829138 chi MLVN0123456 bkg SGN1234567",
           "c/s b/l SGN1234567 : QSDU4829138 / MLVN0123456",
           "book#SGN1234567 cont/seal: QSDU4829138/MLVN0123456",
           "bk SGN1234567-QSDU4829138-chi\u0300 là MLVN0123456",
       }) {
    EXPECT_EQ(found_in(text), "SGN1234567|QSDU4829138|MLVN0123456@8") << text;
  }
}

TEST(References, KeepsLeadingZerosAndMistypedContainers) {
  EXPECT_EQ(found_in("bk 0012345 seal 0098765"), "0012345||0098765");
  EXPECT_EQ(found_in("cont QSDU482913"), "|QSDU482913|");
  EXPECT_EQ(found_in("cont QSDU48291388"), "|QSDU48291388|");
  EXPECT_EQ(found_in("cont QSDU9I83420"), "|QSDU9I83420|");
}

TEST(References, ALabelDecidesWhatALookAlikeIs) {
  EXPECT_EQ(found_in("bill MEDU1234567"), "MEDU1234567||");
  EXPECT_EQ(found_in("cont seal QSDU4829138"), "|QSDU4829138|");
}

TEST(References, PhonesAmountsAndTimesAreNoSeals) {
  for (const auto* text :
       {"gọi lại chị số 0900800994", "goi chi 0900800994", "chi 850000 tien nang", "bấm chì 10h30",
        "seal 40HC", "seal chưa có", "lô 2 cont"}) {
    EXPECT_EQ(found_in(text), "||") << text;
  }
  EXPECT_EQ(found_in("QSDU4829138 chi 850000"), "|QSDU4829138|");
}

TEST(References, ASealThatCouldBeReadAnotherWayIsNotSure) {
  EXPECT_EQ(found_in("seal 12345 678"), "||12345?");
  EXPECT_EQ(found_in("seal xanh 1234567"), "||XANH1234567?");
  EXPECT_EQ(found_in("QSDU4829138 / 51C12345"), "|QSDU4829138|51C12345@8?");
  EXPECT_EQ(found_in("seal FX 12345678"), "||FX12345678");
}

TEST(References, PairsSealsOnlyInAPlainOrder) {
  EXPECT_EQ(found_in("cont QSDU4829138 seal A11111, cont QSDU7312642 seal A22222"),
            "|QSDU4829138 QSDU7312642|A11111@8 A22222@2");
  EXPECT_EQ(found_in("seal A11111 cont QSDU4829138 seal A22222 cont QSDU7312642"),
            "|QSDU4829138 QSDU7312642|A11111@8 A22222@2");
  EXPECT_EQ(found_in("cont QSDU4829138, QSDU7312642 seal A11111, A22222"),
            "|QSDU4829138 QSDU7312642|A11111 A22222");
}

TEST(References, OffersEverySpellingOfABooking) {
  EXPECT_THAT(find_references("bk 1001").bookings, ElementsAre(ElementsAre("1001", "BK1001")));
  EXPECT_THAT(find_references("bk BK-1001").bookings, ElementsAre(Contains("BK1001")));
  EXPECT_THAT(find_references("BK-1001").bookings, ElementsAre(Contains("BK1001")));
  EXPECT_THAT(find_references("hàng SGN1234567 nha").others, Contains("SGN1234567"));
  EXPECT_THAT(find_references("xe cho SGN1234567").others, Contains("SGN1234567"));
  EXPECT_THAT(find_references("1x40'HC").size_types, ElementsAre("45G1"));
}

}  // namespace
}  // namespace intake
