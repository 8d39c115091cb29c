// What only shows through the database. Single elements are tested in tests/e2e, by dry runs.

#include "tests/support/bpmn.hpp"
#include "tests/support/node.hpp"

namespace workflow_runtime {
namespace {

using namespace std::chrono_literals;
using support::flows;
using support::task;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

constexpr const char* on_ping = "<messageEventDefinition messageRef='ping'/>";

class RuntimeTest : public support::DatabaseTest {
 protected:
  void deploy(const char* id, const std::string& body) {
    ASSERT_TRUE(node.deploy(tenant, support::process(id, body)));
  }

  void deploy_catcher(const char* id, const std::string& definition) {
    deploy(id, "<startEvent id='s'/><intermediateCatchEvent id='c'>" + definition +
                   "</intermediateCatchEvent>" + task("after") + flows({"s", "c", "after"}));
  }

  void deploy_timer_start(const std::string& cycle) {
    deploy("p", "<startEvent id='s'><timerEventDefinition><timeCycle>" + cycle +
                    "</timeCycle></timerEventDefinition></startEvent>" + task("work") +
                    flows({"s", "work"}));
  }

  void ping(int n, core::Duration life = 1h, const char* type = "message") {
    const auto* key = std::string_view(type) == "message" ? "7" : "";
    ASSERT_TRUE(node.runtime.publish(
        tenant, {type, "ping", key, {{"key", 7}, {"n", n}}, core::unix_ms(clock.now() + life)}));
  }

  // The `n` that each newly ready job sees.
  std::vector<int> woken() {
    jobs = node.settle();
    std::vector<int> seen;
    seen.reserve(jobs.size());
    for (const auto& job : jobs) seen.push_back(*job.variables.at("n"));
    return seen;
  }

  void set_clock(const char* time) { clock.advance(*Schedule{time}.first().value() - clock.now()); }
  std::string next_ring() { return core::iso(node.next_timer(tenant).value()).substr(11, 5); }

  support::Node node{db, clock};
  std::vector<Job> jobs;
};

TEST_F(RuntimeTest, ANewSubscriptionTakesTheOldestMessageThatHasNotExpired) {
  deploy_catcher("p", on_ping);
  ping(1, 0s);
  ping(2, 1min);
  ping(3);
  ping(4);
  EXPECT_THAT(woken(), IsEmpty());
  clock.advance(1min);
  node.start(tenant, "p", {{"key", "7"}});
  EXPECT_THAT(woken(), ElementsAre(3));
}

TEST_F(RuntimeTest, AMessageReachesEachProcessOnce) {
  deploy_catcher("p", on_ping);
  deploy_catcher("q", on_ping);
  for (const auto* process : {"p", "p", "q"}) node.start(tenant, process, {{"key", 7}});
  node.start(tenant, "q", {{"key", 8}});
  ping(1, 0s);
  EXPECT_THAT(woken(), ElementsAre(1, 1));
  ping(2, 0s);
  EXPECT_THAT(woken(), ElementsAre(2));
}

TEST_F(RuntimeTest, ASignalReachesAllThatWaitAndNoneThatComeLater) {
  deploy_catcher("p", "<signalEventDefinition signalRef='ping'/>");
  node.start(tenant, "p");
  node.start(tenant, "p");
  ping(1, 0s, "signal");
  node.start(tenant, "p");
  EXPECT_THAT(woken(), ElementsAre(1, 1));
}

TEST_F(RuntimeTest, TheMessageThatStartsAnInstanceDoesNotAlsoTriggerItsCatchEvent) {
  deploy("p", fmt::format("<startEvent id='s'>{0}</startEvent><intermediateCatchEvent "
                          "id='c'>{0}</intermediateCatchEvent>",
                          on_ping) +
                  task("after") + flows({"s", "c", "after"}));
  ping(1);
  EXPECT_THAT(woken(), IsEmpty());
  ping(2);
  EXPECT_THAT(woken(), ElementsAre(2));
  EXPECT_THAT(column("SELECT id FROM units"), SizeIs(1));
}

TEST_F(RuntimeTest, AMessageStartWaitsForTheInstanceWithItsKeyToEnd) {
  deploy("p", fmt::format("<startEvent id='s'>{}</startEvent>", on_ping) + task("work") +
                  flows({"s", "work"}));
  for (const int n : {1, 2, 3}) ping(n);
  EXPECT_THAT(woken(), ElementsAre(1));
  ASSERT_TRUE(node.send(jobs[0], command::CompleteJob{jobs[0].key}));
  EXPECT_THAT(woken(), ElementsAre(2));
  ASSERT_TRUE(node.send(jobs[0], command::Cancel{}));
  EXPECT_THAT(woken(), ElementsAre(3));
}

TEST_F(RuntimeTest, AStartCycleFromThePastKeepsToItsOwnTimes) {
  set_clock("2030-05-06T08:10:00Z");
  deploy_timer_start("R/2030-05-06T00:00:00Z/PT15M");
  EXPECT_EQ(next_ring(), "08:15");
  clock.advance(5min);
  EXPECT_THAT(node.settle(), SizeIs(1));
  EXPECT_EQ(next_ring(), "08:30");
}

TEST_F(RuntimeTest, ACycleRingsOnceForAllThatItMissed) {
  set_clock("2030-05-06T08:00:00Z");
  deploy_timer_start("R/PT10M");
  clock.advance(65min);
  EXPECT_THAT(node.settle(), SizeIs(1));
  EXPECT_EQ(next_ring(), "09:10");
}

TEST_F(RuntimeTest, ANewVersionReplacesTheStartTimerWhichKeepsTheTenantsTime) {
  set_clock("2030-05-06T00:00:00Z");
  deploy_timer_start("R/PT10M");
  deploy_timer_start("0 0 8 * * *");
  EXPECT_EQ(next_ring(), "01:00");
  ASSERT_TRUE(change_settings(*db.borrow(), {tenant, "admin", clock.now()},
                              R"({"time_zone": "Asia/Singapore"})"));
  EXPECT_THAT(column("SELECT due_at::time FROM subscriptions"), ElementsAre("00:00:00"));
}

TEST_F(RuntimeTest, AnIterationIsWrittenWithoutTheOthersOrTheirCollection) {
  deploy("p", R"(<startEvent id='s'/><serviceTask id='each' class='each'>
    <multiInstanceLoopCharacteristics><extensionElements><zeebe:loopCharacteristics inputCollection='=all'
      inputElement='n' outputCollection='doubled' outputElement='=twice'/></extensionElements></multiInstanceLoopCharacteristics>
    </serviceTask>)" +
                  flows({"s", "each"}));
  std::vector<int> all(600);
  std::ranges::generate(all, [next = 0]() mutable { return next++; });
  const auto unit = node.start(tenant, "p", {{"all", all}});
  ASSERT_EQ(woken(), all);
  std::ranges::reverse(jobs);
  for (const auto& job : jobs) {
    if (&job == &jobs[1]) {
      EXPECT_THAT(column("SELECT length(state) < 1000 FROM units"), ElementsAre("t"));
      EXPECT_THAT(column("SELECT count(*) FROM unit_parts WHERE xmin = (SELECT xmin FROM units)"),
                  ElementsAre("1"));
    }
    ASSERT_TRUE(node.send(
        job, command::CompleteJob{job.key, {{"twice", job.variables.at("n")->get<int>() * 2}}}));
  }
  for (auto& n : all) n *= 2;
  EXPECT_EQ(node.instances.describe({tenant, unit})->at("variables")["doubled"], core::Json(all));
  EXPECT_THAT(column("SELECT number FROM unit_parts"), IsEmpty());
}

TEST_F(RuntimeTest, SignalsAndConditionsReachIterationsThatAreNotInMemory) {
  deploy("p", R"(<startEvent id='s'/><subProcess id='each'>
    <multiInstanceLoopCharacteristics><loopCardinality>2</loopCardinality></multiInstanceLoopCharacteristics>
    <startEvent id='in'/>
    <intermediateCatchEvent id='c'><conditionalEventDefinition><condition>n = 1</condition></conditionalEventDefinition></intermediateCatchEvent>
    <intermediateCatchEvent id='g'><signalEventDefinition signalRef='go'/></intermediateCatchEvent>)" +
                  task("after") + flows({"in", "c", "g", "after"}) +
                  "</subProcess><intermediateThrowEvent id='t'><signalEventDefinition "
                  "signalRef='go'/></intermediateThrowEvent>" +
                  task("set") + flows({"s", "each"}) + flows({"s", "set", "t"}));
  node.start(tenant, "p", {{"n", 0}});
  ASSERT_THAT(woken(), ElementsAre(0));
  ASSERT_TRUE(node.send(jobs[0], command::CompleteJob{jobs[0].key, {{"n", 1}}}));
  EXPECT_THAT(woken(), ElementsAre(1, 1));
}

TEST_F(RuntimeTest, TheTimersOfDoomedIterationsHoldUpNoOthers) {
  const std::string soon =
      "<timerEventDefinition><timeDuration>PT1S</timeDuration></timerEventDefinition>";
  deploy("p", fmt::format(R"(<subProcess id='each'>
    <multiInstanceLoopCharacteristics><loopCardinality>600</loopCardinality></multiInstanceLoopCharacteristics>
    <startEvent id='in'/><intermediateCatchEvent id='c'>{}</intermediateCatchEvent>{}</subProcess>
    <boundaryEvent id='stop' attachedToRef='each'>{}</boundaryEvent>)",
                          soon, flows({"in", "c"}), on_ping));
  deploy_catcher("q", soon);
  const auto doomed = node.start(tenant, "p", {{"key", 7}});
  node.settle();
  ASSERT_TRUE(node.runtime.send({tenant, doomed}, command::Suspend{}).get());
  ping(1);
  node.settle();
  clock.advance(1s);
  node.start(tenant, "q", {{"n", 2}});
  clock.advance(1s);
  EXPECT_THAT(woken(), ElementsAre(2));
}

TEST_F(RuntimeTest, AProcessThatStartsItselfForEverEndsInAnIncident) {
  const auto* signal = "<signalEventDefinition signalRef='ping'/>";
  deploy("p",
         fmt::format("<startEvent id='s'>{0}</startEvent><endEvent id='e'>{0}</endEvent>", signal) +
             flows({"s", "e"}));
  ASSERT_TRUE(node.runtime.publish(tenant, {.type = "signal", .name = "ping", .hops = 990}));
  node.settle();
  EXPECT_THAT(column("SELECT cause FROM incidents"),
              ElementsAre(testing::HasSubstr("limit of 1,000 in a row")));
}

}  // namespace
}  // namespace workflow_runtime
