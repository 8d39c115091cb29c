#include "workflow_runtime/engine/engine.hpp"

#include <gmock/gmock.h>

#include "tests/support/bpmn.hpp"

namespace workflow_runtime {
namespace {

using core::Json;
using support::flows;
using support::process;
using support::task;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string start_and_end = "<startEvent id='start'/><endEvent id='end'/>";

class EngineTest : public testing::Test {
 protected:
  void deploy(const std::string& id, const std::string& body) {
    definitions.emplace(id, Definition::parse(process(id, body)).value());
  }

  // Saves and loads the state around each command, as the runtime does.
  bool run(const Command& command) {
    const Library library = [&](const std::string& id) {
      return definitions.contains(id) ? &definitions.at(id) : nullptr;
    };
    const auto records = apply(library, state, command, now);
    state = load_state(save_state(state));
    for (const auto& record : records.value_or(std::vector<Record>())) {
      if (record.what == Record::What::incident_raised) incident = record.detail;
      if (record.what == Record::What::completed && record.key == 1) result = record.detail;
    }
    return records.has_value();
  }

  std::vector<std::string> waiting_for(Waiting what = Waiting::job) const {
    std::vector<std::string> elements;
    for (const auto& [key, token] : state.active) {
      if (token.waiting == what) elements.push_back(token.element);
    }
    return elements;
  }

  // The oldest token in that element.
  Key at(const std::string& element) const {
    for (const auto& [key, token] : state.active) {
      if (token.element == element) return key;
    }
    return 0;
  }

  std::map<std::string, Definition> definitions;
  State state;
  core::Time now;
  std::string incident;
  Json result;
};

TEST_F(EngineTest, AJobCompletesOnce) {
  deploy("p", start_and_end + task("a") + task("b") + flows({"start", "a", "b", "end"}));
  run(command::Start{"p", {{"x", 1}}});
  const auto job = at("a");
  EXPECT_TRUE(run(command::CompleteJob{job, {{"y", 2}}}));
  EXPECT_FALSE(run(command::CompleteJob{job, {{"y", 3}}}));
  EXPECT_THAT(waiting_for(), ElementsAre("b"));
  run(command::CompleteJob{at("b")});
  EXPECT_TRUE(state.has_ended());
  EXPECT_EQ(result, Json({{"x", 1}, {"y", 2}}));
}

TEST_F(EngineTest, AnExclusiveGatewayTakesItsDefaultLast) {
  deploy("p", "<startEvent id='start'/><exclusiveGateway id='g' default='g-low'/>" + task("low") +
                  task("high") + flows({"start", "g", "low"}) + R"(
    <sequenceFlow id='f' sourceRef='g' targetRef='high'>
      <conditionExpression>=n > 5</conditionExpression></sequenceFlow>)");
  for (const auto& [n, wanted] : {std::pair(9, "high"), std::pair(1, "low")}) {
    state = {};
    run(command::Start{"p", {{"n", n}}});
    EXPECT_THAT(waiting_for(), ElementsAre(wanted));
  }
}

TEST_F(EngineTest, AParallelJoinWaitsForEachFlow) {
  deploy("p", start_and_end + "<parallelGateway id='fork'/><parallelGateway id='join'/>" +
                  task("a") + task("b") + task("c") +
                  flows({"start", "fork", "a", "join", "c", "end"}) + flows({"fork", "b", "join"}));
  run(command::Start{"p"});
  run(command::CompleteJob{at("b")});
  EXPECT_THAT(waiting_for(), ElementsAre("a"));
  run(command::CompleteJob{at("a")});
  EXPECT_THAT(waiting_for(), ElementsAre("c"));
  run(command::CompleteJob{at("c")});
  EXPECT_TRUE(state.has_ended());
}

TEST_F(EngineTest, EventSubProcessesRunSideBySideWithTheirOwnVariables) {
  deploy("p", start_and_end + task("main") + flows({"start", "main", "end"}) + R"(
    <subProcess id='each' triggeredByEvent='true'>
      <startEvent id='pinged' isInterrupting='false'><messageEventDefinition messageRef='ping'/></startEvent>)" +
                  task("handle") + flows({"pinged", "handle"}) + "</subProcess>");
  run(command::Start{"p", {{"key", 7}}});
  EXPECT_FALSE(run(command::Message{"ping", 8}));
  run(command::Message{"ping", 7, {{"n", 1}}});
  run(command::Message{"ping", 7, {{"n", 2}}});
  run(command::CompleteJob{at("main")});
  for (const int n : {1, 2}) {
    EXPECT_EQ(visible_variables(state, at("handle"))["n"], n);
    run(command::CompleteJob{at("handle")});
  }
  EXPECT_EQ(result, Json({{"key", 7}}));
}

TEST_F(EngineTest, AnErrorLeavesACalledProcessByTheCallersBoundary) {
  deploy("child", "<startEvent id='start'/>" + task("a") + task("b") + flows({"start", "a"}) +
                      flows({"start", "b"}));
  deploy("p", R"(<startEvent id='start'/>
    <callActivity id='call'><extensionElements><zeebe:calledElement processId='child'/></extensionElements></callActivity>
    <boundaryEvent id='caught' attachedToRef='call'><errorEventDefinition errorRef='oops'/></boundaryEvent>)" +
                  task("mend") + flows({"start", "call"}) + flows({"caught", "mend"}));
  run(command::Start{"p"});
  run(command::ThrowError{at("a"), "another"});
  EXPECT_EQ(incident, "Nothing catches the error another.");
  run(command::ThrowError{at("b"), "oops", {{"why", "late"}}});
  EXPECT_EQ(state.active.size(), 2);
  EXPECT_EQ(visible_variables(state, at("mend")), Json({{"why", "late"}}));
}

TEST_F(EngineTest, ACallReturnsItsVariablesUnlessToldNotTo) {
  deploy("child", "<startEvent id='start'/>" + task("a") + flows({"start", "a"}));
  for (const std::string all : {"true", "false"}) {
    deploy(all, fmt::format(R"(<startEvent id='start'/><callActivity id='call'><extensionElements>
      <zeebe:calledElement processId='child' propagateAllChildVariables='{}'/>
      </extensionElements></callActivity>)",
                            all) +
                    flows({"start", "call"}));
    state = {};
    run(command::Start{all});
    run(command::CompleteJob{at("a"), {{"x", 1}}});
    EXPECT_EQ(result.contains("x"), all == "true");
  }
}

TEST_F(EngineTest, AFailureRetriesWhenDueAndEndsAsAnIncident) {
  deploy("p", start_and_end + task("a") + flows({"start", "a", "end"}));
  run(command::Start{"p"});
  run(command::FailJob{at("a"), "down", now + std::chrono::seconds(5)});
  run(command::Wake{});
  EXPECT_THAT(waiting_for(Waiting::retry), ElementsAre("a"));
  now += std::chrono::seconds(5);
  run(command::Wake{});
  run(command::FailJob{at("a"), "still down"});
  EXPECT_EQ(incident, "still down");
  EXPECT_TRUE(run(command::RetryIncident{at("a")}));
  EXPECT_FALSE(run(command::RetryIncident{at("a")}));
  EXPECT_THAT(waiting_for(), ElementsAre("a"));
}

TEST_F(EngineTest, AnEndlessLoopBecomesAnIncident) {
  deploy("p", "<startEvent id='start'/><exclusiveGateway id='a'/><exclusiveGateway id='b'/>" +
                  flows({"start", "a", "b", "a"}));
  run(command::Start{"p"});
  EXPECT_THAT(incident, HasSubstr("10000 steps without waiting"));
}

}  // namespace
}  // namespace workflow_runtime
