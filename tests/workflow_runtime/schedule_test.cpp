#include "workflow_runtime/timers/schedule.hpp"

#include <gmock/gmock.h>

namespace workflow_runtime {
namespace {

using testing::ElementsAre;

// The first few occurrences in UTC, for a timer set at `now` in Berlin.
std::vector<std::string> rings(const char* text, const char* now, std::size_t count = 3,
                               bool quartz = false) {
  const Schedule schedule{text, *Schedule{now}.first().value(), "Europe/Berlin", quartz};
  std::vector<std::string> times;
  for (auto due = schedule.first().value(); due && times.size() < count;
       due = schedule.next(*due)) {
    times.push_back(core::iso(*due).substr(5, 11));
  }
  return times;
}

TEST(Schedule, ADayIsOnTheCalendarAndHoursAreExact) {
  EXPECT_THAT(rings("P1D", "2027-03-27T11:00:00Z"), ElementsAre("03-28T10:00"));
  EXPECT_THAT(rings("PT24H", "2027-03-27T11:00:00Z"), ElementsAre("03-28T11:00"));
  EXPECT_THAT(rings("PT10M", "2027-10-31T01:30:00Z"), ElementsAre("10-31T01:40"));
  EXPECT_THAT(rings("R2/PT10M", "2027-10-31T01:30:00Z"), ElementsAre("10-31T01:40", "10-31T01:50"));
}

TEST(Schedule, ADateTakesTheTenantsZoneUnlessItHasItsOwn) {
  EXPECT_THAT(rings("2027-06-01T08:00:00", "2027-01-01T00:00:00Z"), ElementsAre("06-01T06:00"));
  EXPECT_THAT(rings("2027-06-01T08:00:00[Asia/Ho_Chi_Minh]", "2027-01-01T00:00:00Z"),
              ElementsAre("06-01T01:00"));
}

TEST(Schedule, ACycleCountsFromItsAnchor) {
  EXPECT_THAT(rings("R/2027-01-31T00:00:00Z/P1M", "2027-02-01T00:00:00Z"),
              ElementsAre("02-28T00:00", "03-31T00:00", "04-30T00:00"));
  EXPECT_THAT(rings("R/PT1H/2027-01-01T02:00:00Z", "2027-01-01T00:00:00Z"),
              ElementsAre("01-01T01:00", "01-01T02:00"));
  EXPECT_THAT(rings("R2/2020-01-01T00:00:00Z/P1D", "2027-01-01T00:00:00Z"), ElementsAre());
}

TEST(Schedule, CronMovesASkippedTimeForwardAndRingsARepeatedOneOnce) {
  EXPECT_THAT(rings("0 30 2 * * *", "2027-03-27T12:00:00Z", 2),
              ElementsAre("03-28T01:30", "03-29T00:30"));
  EXPECT_THAT(rings("0 30 2 * * *", "2027-10-30T12:00:00Z", 2),
              ElementsAre("10-31T00:30", "11-01T01:30"));
}

TEST(Schedule, CronKnowsBothWaysOfCountingTheWeek) {
  const auto* friday = "2027-01-01T12:00:00Z";
  EXPECT_THAT(rings("0 8 * * sat-1", friday),
              ElementsAre("01-02T07:00", "01-03T07:00", "01-04T07:00"));
  EXPECT_THAT(rings("0 0 8 * * 7", friday, 1), ElementsAre("01-03T07:00"));
  EXPECT_THAT(rings("0 0 8 ? * 7", friday, 1, true), ElementsAre("01-02T07:00"));
  EXPECT_THAT(rings("0 0/40 8 L FEB ?", friday, 2), ElementsAre("02-28T07:00", "02-28T07:40"));
  EXPECT_THAT(rings("0 0 0 30 2 *", friday), ElementsAre());
}

TEST(Schedule, RefusesWhatIsNoTimer) {
  for (const auto* text : {"", "tomorrow", "P", "R/PT0S", "61 * * * * *", "2027-02-30T00:00:00Z",
                           "2027-01-01T00:00:00[../x]"}) {
    EXPECT_FALSE(Schedule{text}.first()) << text;
  }
}

}  // namespace
}  // namespace workflow_runtime
