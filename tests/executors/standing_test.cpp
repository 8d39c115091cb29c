#include "executors/cases/standing.hpp"

#include <random>
#include <ranges>

#include <gmock/gmock.h>

namespace executors {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

class StandingTest : public testing::Test {
 protected:
  void note(core::Move& move, const std::string& name, const std::string& value) const {
    move.facts[name] = value;
    move.recorded[name] = {1, start};
  }

  std::vector<std::string> due_after(core::Duration time) const {
    const auto due = standing_of(record, settings, start + time).due;
    const auto names = std::views::keys(due);
    return {names.begin(), names.end()};
  }

  core::Time start = core::from_unix_ms(1'800'000'000'000);
  core::Case record{.moves = {{1, "45G1"}}, .opened_at = start};
  Settings settings{.steps = {all_steps.begin(), all_steps.end()}};
};

TEST_F(StandingTest, ANewOrderAsksNothingOfAnyoneForADay) {
  EXPECT_THAT(due_after(23h), ElementsAre());
  EXPECT_THAT(due_after(24h), ElementsAre("assignment", "release"));
  settings.steps.clear();
  EXPECT_THAT(due_after(24h * 29), ElementsAre());
}

TEST_F(StandingTest, ALaterEventStandsForTheStepsBeforeIt) {
  note(record.whole, "cut_off", core::iso(start + 3h));
  note(record.moves[0], "gated_in", core::iso(start));
  EXPECT_THAT(due_after(0h), ElementsAre("customs", "customs_risk", "si", "vgm"));
}

// If the alarm were early the process would spin, and if it were late a deadline would be missed.
TEST_F(StandingTest, NothingComesDueBeforeTheAlarmAndSomethingDoesAtIt) {
  std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed): so a failure repeats
  for (int round = 0; round < 500; ++round) {
    record = {.moves = {{1, "45G1"}}, .is_import = random() % 2 == 0, .opened_at = start};
    for (const auto* name :
         {"container", "seal", "driver", "planned", "cut_off", "detention_from", "demurrage_from",
          "picked_up", "gated_in", "delivered", "returned", "customs"}) {
      if (random() % 2 == 0) note(record.moves[0], name, core::iso(start + 1h * (random() % 200)));
    }
    auto now = start;
    while (const auto alarm = standing_of(record, settings, now).alarm) {
      ASSERT_GT(*alarm, now);
      ASSERT_EQ(due_after(*alarm - start - 1ms), due_after(now - start));
      ASSERT_NE(due_after(*alarm - start), due_after(now - start));
      now = *alarm;
    }
  }
}

}  // namespace
}  // namespace executors
