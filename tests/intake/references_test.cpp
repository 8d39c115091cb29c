#include "intake/references.hpp"

#include <algorithm>
#include <array>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "intake/mentions.hpp"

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
  for (const auto& booking : found.bookings) {
    if (booking.sure) bookings.push_back(booking.spellings.front());
  }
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

TEST(References, PhonesAmountsPlatesAndTimesAreNoSeals) {
  for (const auto* text :
       {"gọi lại chị số 0900800994", "goi chi 0900800994", "chi 850000 tien nang", "bấm chì 10h30",
        "seal 40HC", "seal chưa có", "lô 2 cont", "chưa có seal, 0903123456 gọi e",
        "chưa có seal. 51C12345 đang chờ", "chua co seal, SDT 0903123457", "seal:\nXE 51C12388",
        "seal:\nTARE 3750", "phí seal 200000", "kho lô B12", "a lo 0903123456"}) {
    EXPECT_EQ(found_in(text), "||") << text;
  }
}

TEST(References, ASealEndsWhereSomethingElseBegins) {
  for (const auto* text : {"seal FX4400219-40HC", "seal MSC FX4400219", "seal hãng tàu FX4400219",
                           "seal FX4400219. xe 51C-123.45"}) {
    EXPECT_EQ(found_in(text), "||FX4400219") << text;
  }
  EXPECT_EQ(found_in("ContQSDU4829138sealVN075864A"), "|QSDU4829138|VN075864A@8");
  EXPECT_EQ(found_in("c/s QSDU4829138-40091714"), "|QSDU4829138|40091714@8");
}

TEST(References, ASealThatCouldBeReadAnotherWayIsNotSure) {
  for (const auto* text :
       {"seal 12345 678", "seal xanh 1234567", "seal VN 4400128 A", "seal QS6100037.xe 51C-123.45",
        "seal QS6100063-Cat Lai", "seal QS6100102nha", "seal QS123?567", "seal QS12345xx",
        "seal4400700", "seal đúng là ML-VN7573692", "seal:\nQS6100011", "seal 0903123456",
        "QSDU4829138 chi 1250500 tien nang", "QSDU4829138 QS6100011",
        "QSDU4829138 chỉ QS6100011"}) {
    const auto seals = find_references(text).seals;
    EXPECT_TRUE(seals.size() == 1 && !seals.front().sure) << text << " gave " << found_in(text);
  }
  EXPECT_EQ(found_in("cont QSDU4829138 chưa có chì, cont đuôi 2746 seal A22222"),
            "|QSDU4829138 2746|A22222");
}

TEST(References, KnowsAQuestionADenialOrACorrection) {
  for (const auto* text :
       {"seal A11111 sai, lấy A22222", "ko phải seal A11111", "seal A11111 bị đứt rồi",
        "seal A11111 đúng ko a", "hủy cont QSDU4829138", "nham, cont QSDU4829138",
        "cont QSDU4829138 hạ chưa", "seal should read A11111"}) {
    EXPECT_TRUE(find_references(text).questions) << text;
  }
  for (const auto* text : {"cont QSDU4829138 chưa có chì", "cont QSDU4829138 ve sai gon",
                           "seal no. A11111, đang đợi"}) {
    EXPECT_FALSE(find_references(text).questions) << text;
  }
}

TEST(References, PairsSealsOnlyInAPlainOrder) {
  EXPECT_EQ(found_in("cont QSDU4829138 seal A11111, cont QSDU7312642 seal A22222"),
            "|QSDU4829138 QSDU7312642|A11111@8 A22222@2");
  EXPECT_EQ(found_in("seal A11111 cont QSDU4829138 seal A22222 cont QSDU7312642"),
            "|QSDU4829138 QSDU7312642|A11111@8 A22222@2");
  EXPECT_EQ(found_in("cont QSDU4829138, QSDU7312642 seal A11111, A22222"),
            "|QSDU4829138 QSDU7312642|A11111 A22222");
}

TEST(References, AnyJumbleOfItsOwnWordsGivesOnlyCompactNumbers) {
  constexpr auto pieces =
      std::to_array({"bk", "lô", "cont", "seal", "chi",     "chì",         "số",     "đuôi", "c",
                     "s",  "và", "ML",   "QSDU", "4829138", "QSDU4829138", "A11111", "40HC", "1",
                     " ",  " ",  " ",    "-",    ".",       "/",           "\n",     "?",    "好"});
  std::mt19937 chance(1);  // NOLINT(bugprone-random-generator-seed): so a failure repeats
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (auto count = chance() % 12; count > 0; --count)
      text += pieces.at(chance() % pieces.size());
    for (const auto& seal : find_references(text).seals) {
      EXPECT_THAT(seal.number, testing::MatchesRegex("[A-Z]*[0-9][A-Z0-9]*")) << text;
    }
    EXPECT_TRUE(std::ranges::is_sorted(find_mentions(Words(text)), {}, &Mention::first)) << text;
  }
}

TEST(References, OffersEverySpellingOfABooking) {
  const std::map<std::string, std::string> meant = {
      {"bk 1001", "BK1001"},           {"bk BK-1001", "BK1001"},
      {"BK-1001", "BK1001"},           {"bk A1 ok", "A1"},
      {"bk ABCDEF", "ABCDEF"},         {"bk 1234 5678", "12345678"},
      {"bk 2610T01", "2610T01"},       {"bk SGN5001(1)", "SGN50011"},
      {"bk ĐN12345", "DN12345"},       {"bk SGN7058/40HC", "SGN7058"},
      {"bk SGN/12/34 cont", "SGN1234"}};
  for (const auto& [text, number] : meant)
    EXPECT_THAT(find_references(text).bookings.at(0).spellings, Contains(number)) << text;
  EXPECT_THAT(find_references("xe 12345").others, ElementsAre());
  EXPECT_THAT(find_references("hàng SGN1234567 nha").others, Contains("SGN1234567"));
  EXPECT_THAT(find_references("xe cho SGN1234567").others, Contains("SGN1234567"));
  EXPECT_THAT(find_references("1x40'HC").size_types, ElementsAre("45G1"));
}

TEST(References, TellsABookingThatNothingNamesFromItsLookAlikes) {
  const std::map<std::string, std::vector<std::string>> meant = {
      {"261004417 tới đâu rồi", {"261004417"}},
      {"EBKG 10293847 và sgnf10293847", {"EBKG10293847", "SGNF10293847"}},
      {"bk ABC10021, ABC10022", {"ABC10021", "ABC10022"}},
      {"lo nhap 261004417", {"261004417"}},
      {"bk261004417", {"261004417"}},
      {"bk 261004417 0900800994", {"261004417"}},
      {"QSDU4829138 261004417", {"261004417"}},
      {"tờ khai số 305500112233, mst 3700112233, stk 19031122334455, po 4500112233", {}},
      {"ck 213173456, tổng 261004417đ, bill 1.200.000", {}},
      {"gọi +84 900 800 994 hoặc 84900800994", {}}};
  for (const auto& [text, numbers] : meant)
    EXPECT_EQ(booking_numbers(find_references(text)), numbers) << text;
}

TEST(References, ASealKnownOnlyByItsFormOrPlaceIsNotSure) {
  EXPECT_EQ(found_in("ML-VN0123456 nha"), "||MLVN0123456?");
  EXPECT_EQ(found_in("seal QS11111 mà bill ghi QS11117"), "||QS11111 QS11117?");
  EXPECT_EQ(found_in("QSDU4829138 22G1 R1234567"), "|QSDU4829138|R1234567@8?");
  EXPECT_EQ(found_in("chi 0051049"), "||0051049?");
  EXPECT_EQ(found_in("chì hải quan H/25.1234567"), "||H251234567?");
  EXPECT_EQ(found_in("QSDU4829138 1.200.000"), "|QSDU4829138|");
  EXPECT_EQ(found_in("QSDU4829138 20/03/2027"), "|QSDU4829138|");
}

TEST(References, ReadsAnOAsAZeroOnlyIfTheCheckDigitAgrees) {
  EXPECT_EQ(found_in("cont QSDU918342O"), "|QSDU9183420|");
  EXPECT_EQ(found_in("cont QSDU918343O"), "|QSDU918343O|");
}

TEST(References, KnowsWhatACorrectionTakesBack) {
  for (const auto* text : {"seal A22222 chứ ko phải A11111", "đổi chì A11111 sang A22222",
                           "seal A11111 sai, lấy A22222", "seal A11111 -> A22222",
                           "chì A11111 gãy, đã thay chì mới A22222",
                           "seal moi A22222, seal cu A11111", "seal A22222 instead of A11111"}) {
    const auto found = find_references(text);
    EXPECT_THAT(found.withdrawn, ElementsAre("A11111")) << text;
    EXPECT_EQ(found.seals.size(), 2) << text;
    EXPECT_TRUE(found.questions) << text;
  }
  EXPECT_THAT(find_references("QSDU7312642 thay cho QSDU4829138").withdrawn,
              ElementsAre("QSDU4829138"));
  for (const auto* text : {"nhầm, seal A22222", "ko phải seal A11111 à?", "QSDU4829138 sai gon",
                           "seal A11111, A22222"})
    EXPECT_THAT(find_references(text).withdrawn, ElementsAre()) << text;
}

}  // namespace
}  // namespace intake
