#include "orchestrator/plan.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/files.hpp"

namespace orchestrator {
namespace {

using namespace std::chrono_literals;

template <class T>
const T& shipped() {
  static const auto document =
      T::parse(core::read_file(fmt::format("{}/processes/{}.json", QUAYSIDE_SOURCE_DIR, T::kind))
                   .value())
          .value();
  return document;
}

class PlanTest : public testing::Test {
 protected:
  PlanTest() {
    context.message.received_at = core::from_unix_ms(1'800'000'000'000);
    context.sender = {.kinds = {"driver"}, .driver = {"Driver One"}};
  }

  // The workflows with their cases; or else the reason, and what the message waits for.
  std::string plan(const std::string& text) {
    context.message.envelope.text = text;
    context.content.route = route_text(shipped<Rules>(), text);
    planned = plan_for(context, shipped<executors::Policy>(), settings);
    std::vector<std::string> starts;
    starts.reserve(planned.starts.size());
    for (const auto& start : planned.starts)
      starts.push_back(fmt::format("{} {}", start.report.workflow, start.case_id));
    if (!starts.empty())
      return fmt::format("{}: {}", planned.outcome.reason, fmt::join(starts, ", "));
    return fmt::format("{} [{}]", planned.outcome.reason, fmt::join(planned.outcome.awaits, ", "));
  }

  // Each fact is recorded that long before the message.
  core::FoundMove found(core::Id case_id, const std::map<std::string, std::string>& facts,
                        core::Duration ago = 1h) const {
    core::FoundMove one{case_id, fmt::format("A{}", case_id), false, 0, {case_id, "45G1"}};
    for (const auto& [name, value] : facts) {
      one.move.facts[name] = value;
      one.move.recorded[name] = {1, context.message.received_at - ago};
    }
    return one;
  }

  std::string in(core::Duration time) const {
    return core::iso(context.message.received_at + time);
  }

  Context context;
  executors::Settings settings;
  Plan planned;
};

TEST_F(PlanTest, ChatterAndStepsThatAreOffStartNothing) {
  context.cases = {{"A1000", 1}};
  EXPECT_EQ(plan("ok e"), "no_report []");
  EXPECT_EQ(plan("bk A1000 có số cont seal chưa em"), "step_off []");
}

TEST_F(PlanTest, AnUnknownBookingIsAwaitedEvenIfTheBoxIsKnown) {
  context.holders = {found(2, {{"container", "QSDU4829138"}})};
  EXPECT_EQ(plan("bk A1000 cont QSDU4829138"), "unknown_booking [A1000, BKA1000]");
  EXPECT_EQ(plan("cont QSDU4829138"), "known_container: cont_seal 2");
}

TEST_F(PlanTest, ItNeverChoosesBetweenBookings) {
  context.cases = {{"A1000", 1}, {"A2000", 2}, {"A3000", 3, false}};
  EXPECT_EQ(plan("bk A2000 cont QSDU4829138"), "typed_booking: cont_seal 2");
  EXPECT_EQ(plan("bk A1000 bk A2000 cont QSDU4829138"), "several_bookings []");
  EXPECT_EQ(plan("bk A3000 cont QSDU4829138"), "closed_booking []");
}

TEST_F(PlanTest, ASealFollowsItsSendersBoxUnlessThatIsInDoubt) {
  context.earlier.box = {{.id = 9, .outcome = {intake::State::matched, "typed_booking", 5}},
                         {"QSDU4829138"}};
  EXPECT_EQ(plan("seal A11111"), "same_sender: cont_seal 5");
  context.earlier.box->message.outcome = {intake::State::unmatched};
  EXPECT_EQ(plan("seal A11111"), "follows_unmatched [message 9]");
  context.earlier.spans_cases = true;
  EXPECT_EQ(plan("seal A11111"), "no_booking []");
}

TEST_F(PlanTest, OnlyAnAssignmentWhoseTimeHasComeIsCurrent) {
  context.assignments = {found(1, {{"driver", "x"}}, 96h),
                         found(2, {{"driver", "x"}, {"planned", in(6h)}})};
  EXPECT_EQ(plan("cont QSDU4829138"), "assignment: cont_seal 2");
  context.assignments.push_back(found(3, {{"driver", "x"}, {"planned", in(-1h)}}));
  EXPECT_EQ(plan("cont QSDU4829138"), "assignment: cont_seal 3");
  context.assignments.push_back(found(4, {{"driver", "x"}}));
  EXPECT_EQ(plan("cont QSDU4829138"), "several_assignments []");
  EXPECT_EQ(planned.variables["about"], core::Json({"A3", "A4"}));
}

TEST_F(PlanTest, ABoxThatWasJustGatedInIsNotTheOneForItsDriversNextBooking) {
  context.assignments = {found(2, {{"driver", "x"}})};
  context.holders = {found(1, {{"container", "QSDU4829138"}, {"gated_in", in(-1h)}})};
  EXPECT_EQ(plan("cont QSDU4829138"), "known_container: cont_seal 1");
  context.holders.clear();
  EXPECT_EQ(plan("cont QSDU4829138 hạ bãi rồi"), "assignment: cont_seal 2");
  EXPECT_TRUE(planned.starts.front().report.questions);
}

TEST_F(PlanTest, TheSendersRoleDecidesWhatAMessageMayDo) {
  context.cases = {{"A1000", 1}};
  const std::string dispatch = "xe 51C-123.45 chạy bk A1000";
  EXPECT_EQ(plan(dispatch), "not_allowed []");
  for (const auto& [role, trusted] :
       {std::pair("customer_service", false), {"fleet_dispatch", true}}) {
    context.sender.kinds = {role};
    ASSERT_EQ(plan(dispatch), "typed_booking: assignment 1");
    EXPECT_EQ(planned.starts.front().report.trusted, trusted);
  }
}

TEST_F(PlanTest, ADriverIsNamedOnlyWhereTheWordIsAName) {
  context.cases = {{"A1000", 1}};
  context.sender.kinds = {"fleet_dispatch"};
  context.fleet.drivers = {{"Tài Xế Long"}, {"Tài Xế Hà"}};
  const auto driver_in = [&](const std::string& text) {
    plan("xe 51C-123.45 chạy bk A1000 " + text);
    return planned.starts.at(0).report.prefill.at("trucks").at(0).at("driver");
  };
  EXPECT_EQ(driver_in("tx long"), "Tài Xế Long");
  EXPECT_EQ(driver_in("(Hà)"), "Tài Xế Hà");
  EXPECT_EQ(driver_in("ở depot Long Bình"), "");
  EXPECT_EQ(driver_in("(Hạ)"), "");
}

}  // namespace
}  // namespace orchestrator
