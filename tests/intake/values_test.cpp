#include <gmock/gmock.h>

#include "intake/references.hpp"

namespace intake {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

TEST(Values, AmountsAreExact) {
  const std::map<std::string, std::int64_t> meant = {{"850k", 850'000},
                                                     {"1tr1", 1'100'000},
                                                     {"2TR5", 2'500'000},
                                                     {"1tr050", 1'050'000},
                                                     {"1tr25", 1'250'000},
                                                     {"1,5 triệu", 1'500'000},
                                                     {"1 trieu 2", 1'200'000},
                                                     {"2tr 50k", 2'050'000},
                                                     {"2 triệu 1 cont", 2'000'000},
                                                     {"5 củ", 5'000'000},
                                                     {"5 củ rưỡi", 5'500'000},
                                                     {"2 tỷ", 2'000'000'000},
                                                     {"1.200.000", 1'200'000},
                                                     {"VND 1,085,000", 1'085'000},
                                                     {"1.200k", 1'200'000},
                                                     {"350 ngàn", 350'000},
                                                     {"500.000đ", 500'000},
                                                     {"cược 4000000", 4'000'000},
                                                     {"ck 213173456", 213'173'456},
                                                     {"QSDU4829138 650.000", 650'000}};
  for (const auto& [text, amount] : meant)
    EXPECT_THAT(find_references(text).amounts, ElementsAre(amount)) << text;
  for (const auto* text : {"cont 40 k có", "50 usd", "0900.800.000", "xe 57K-4624", "24.000 kg",
                           "5 cứ đi", "seal 1234000"})
    EXPECT_THAT(find_references(text).amounts, IsEmpty()) << text;
}

TEST(Values, WeightsAreInKilograms) {
  EXPECT_THAT(
      find_references("24.560 kg, 26 tấn, 26t5, 18,25 tan, tare 3840, 24,560.50 KGS").weights,
      ElementsAre(24'560, 26'000, 26'500, 18'250, 3840, 24'560));
  EXPECT_THAT(find_references("kho 2 Tân Uyên").weights, IsEmpty());
}

TEST(Values, QuantitiesAreCountedByIsoCode) {
  EXPECT_THAT(find_references("5x40'HC + 2 x 20DC, 3 cont 40 lạnh, 40HQ x 2").quantities,
              ElementsAre(Pair("22G1", 2), Pair("45G1", 7), Pair("45R1", 3)));
  EXPECT_THAT(find_references("tăng từ 2x40HC lên 3x40HC").quantities,
              ElementsAre(Pair("45G1", 3)));
}

TEST(Values, PlatesAreFoundHoweverTheyAreSpaced) {
  for (const auto* text :
       {"51C-123.45", "xe 51c12345", "51C 123 45", "51c-12345", "BKS: 51C123.45"})
    EXPECT_THAT(find_references(text).plates, ElementsAre("51C12345")) << text;
  EXPECT_THAT(find_references("57K-4624 mooc 15RM-262.53").plates,
              ElementsAre("57K4624", "15RM26253"));
  EXPECT_THAT(find_references("15h 24560, 40HC 12345, seal 24H4553971").plates, IsEmpty());
  EXPECT_THAT(find_references("xe 568.29, mooc số 9221, xe 40, neo xe 80000").plate_endings,
              ElementsAre("56829", "9221"));
}

// As local time, for a text typed in Vietnam at 01:00 on Wednesday 30 December 2026, when it is
// still Tuesday in UTC.
std::string moment_in(std::string_view text) {
  const core::Time now = std::chrono::sys_days(2026y / 12 / 29) + 18h;
  const auto dates = find_references(text).dates;
  if (dates.size() != 1) return std::to_string(dates.size()) + " dates";
  const auto moment = resolve(dates.front(), now, 7h);
  return moment ? core::iso(*moment + 7h).substr(0, 16) : "no such day";
}

TEST(Values, DatesAreDayFirstAndLocal) {
  const std::map<std::string, std::string> meant = {{"closing 17h 3/1", "2027-01-03T17:00"},
                                                    {"28/12", "2026-12-28T00:00"},
                                                    {"14-03-2025 lúc 8h30", "2025-03-14T08:30"},
                                                    {"ngày 2 tháng 1", "2027-01-02T00:00"},
                                                    {"ngày 2", "2027-01-02T00:00"},
                                                    {"17h mai", "2026-12-31T17:00"},
                                                    {"3h chiều nay", "2026-12-30T15:00"},
                                                    {"chieu mai 2h", "2026-12-31T14:00"},
                                                    {"10h tối qua", "2026-12-29T22:00"},
                                                    {"1h trưa", "2026-12-30T13:00"},
                                                    {"trưa mai 1h", "2026-12-31T13:00"},
                                                    {"7h toi kho", "2026-12-30T07:00"},
                                                    {"thứ 7", "2027-01-02T00:00"},
                                                    {"thứ tư", "2026-12-30T00:00"},
                                                    {"8 giờ sáng thứ ba", "2027-01-05T08:00"},
                                                    {"T6 tuần sau", "2027-01-08T00:00"},
                                                    {"chủ nhật", "2027-01-03T00:00"},
                                                    {"13 Jan 23:00", "2027-01-13T23:00"},
                                                    {"3pm Friday", "2027-01-01T15:00"},
                                                    {"31/2", "no such day"},
                                                    {"chị Mai gọi", "0 dates"},
                                                    {"chờ 2 tiếng, 45/13", "0 dates"}};
  for (const auto& [text, moment] : meant) EXPECT_EQ(moment_in(text), moment) << text;
}

}  // namespace
}  // namespace intake
