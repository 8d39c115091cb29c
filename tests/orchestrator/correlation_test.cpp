#include "orchestrator/correlation.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace orchestrator {
namespace {

using intake::State;

class CorrelationTest : public testing::Test {
 protected:
  // The reason, then the case or what the message waits for.
  std::string route(std::string_view text) {
    context.content.typed = intake::find_references(text);
    const auto outcome = correlate(context);
    if (outcome.state == State::matched)
      return fmt::format("{} {}", outcome.reason, outcome.case_id);
    return fmt::format("{} [{}]", outcome.reason, fmt::join(outcome.awaits, " "));
  }

  Context context;
};

TEST_F(CorrelationTest, ChatterAndQuestionsStartNothing) {
  context.cases = {{"A1000", 1}};
  EXPECT_EQ(route("ok e"), "no_report []");
  EXPECT_EQ(route("bk A1000 có số cont seal chưa em"), "no_report []");
}

TEST_F(CorrelationTest, AnUnknownBookingIsAwaitedEvenIfTheBoxIsKnown) {
  context.claims = {{"container", "QSDU4829138", 2}};
  EXPECT_EQ(route("bk A1000 cont QSDU4829138"), "unknown_booking [A1000 BKA1000]");
  EXPECT_EQ(route("cont QSDU4829138"), "known_container 2");
}

TEST_F(CorrelationTest, ItNeverChoosesBetweenBookings) {
  context.cases = {{"A1000", 1}, {"A2000", 2}, {"A3000", 3, false}};
  EXPECT_EQ(route("bk A2000 cont QSDU4829138"), "typed_booking 2");
  EXPECT_EQ(route("bk A1000 hay bk A2000 cont QSDU4829138"), "several_bookings []");
  EXPECT_EQ(route("bk A3000 cont QSDU4829138"), "closed_booking []");
}

TEST_F(CorrelationTest, ASealFollowsItsSendersLastReportUnlessThatIsInDoubt) {
  context.earlier.outcome = {State::matched, "typed_booking", 5};
  EXPECT_EQ(route("seal A11111"), "same_sender 5");
  EXPECT_EQ(route("SGN9999 seal A11111"), "no_booking [SGN9999]");
  context.earlier.outcome = {State::unmatched, "unknown_booking", 0, {"A1000"}};
  EXPECT_EQ(route("seal A11111"), "unknown_booking [A1000]");
  context.earlier.spans_cases = true;
  EXPECT_EQ(route("seal A11111"), "no_booking []");
}

}  // namespace
}  // namespace orchestrator
