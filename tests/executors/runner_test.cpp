#include "app/hosting/home.hpp"
#include "app/workflows.hpp"
#include "tests/support/bpmn.hpp"
#include "tests/support/database_test.hpp"

namespace executors {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* catalog = R"({
  "roles": {"worker": {"capabilities": ["chat.write"]}},
  "tasks": {
    "work": {"executor": "code", "attempts": 3, "capabilities": ["chat.write"],
             "input": {"properties": {"shown": {}}},
             "output": {"properties": {"n": {"type": "integer"}}}},
    "peek": {"executor": "connector", "capabilities": ["sheet.read"]}}})";

class RunnerTest : public support::DatabaseTest {
 protected:
  RunnerTest() {
    app::or_throw(core::Documents<roles::Catalog>::publish(
        *db.borrow(), {tenant, "admin", clock.now()}, catalog));
  }

  void start_node(const Executor& executor) {
    const auto counted = [this, executor](const Call& call) {
      ++calls;
      return executor(call);
    };
    node.emplace(toolbox, Executors{{"work", counted}, {"peek", counted}}, clock);
    node->start_dispatching();
  }

  bool completes() {
    return eventually(
        [&] { return !column("SELECT id FROM units WHERE status = 'completed'").empty(); });
  }

  void deploy(const char* type) {
    const auto body = "<startEvent id='s'/>" + support::task(type) + support::flows({"s", type});
    app::or_throw(
        workflow_runtime::deploy(*db.borrow(), {tenant, "admin", clock.now()},
                                 workflow_runtime::read_bpmn(support::process("p", body))));
  }

  void run_task(const char* type) {
    deploy(type);
    ASSERT_TRUE(node->committer.commit(1, [&](core::Changes& changes) {
      return node->runtime.apply(
          changes, {changes.new_id(), core::current_pin(changes.db(), tenant)},
          workflow_runtime::command::Start{"p", {{"shown", 1}, {"hidden", 2}}});
    }));
  }

  std::string await_incident() {
    const auto* sql = "SELECT role || ': ' || cause FROM incidents WHERE resolved_at IS NULL";
    return eventually([&] { return !column(sql).empty(); }) ? column(sql).front() : "";
  }

  static Proposal sending_to(const char* destination) {
    return {.effects = {{"key", destination, "group", core::Json::object()}}};
  }

  std::atomic<int> calls = 0;
  std::atomic<bool> was_overtaken = false;
  Toolbox toolbox{db};
  std::optional<app::Workflows> node;
};

TEST_F(RunnerTest, ATaskSeesOnlyItsInputAndItsEffectCommitsWithIt) {
  start_node([](const Call& call) {
    EXPECT_EQ(call.input, core::Json({{"shown", 1}}));
    return sending_to("chat");
  });
  run_task("work");
  ASSERT_TRUE(completes());
  EXPECT_THAT(column("SELECT role FROM outbox"), ElementsAre("worker"));
  EXPECT_THAT(column("SELECT version FROM history ORDER BY 1"), ElementsAre("1", "2"));
}

TEST_F(RunnerTest, TheBrokerRefusesACapabilityThatTheRoleLacks) {
  start_node([](const Call&) { return Proposal(); });
  run_task("peek");
  EXPECT_EQ(
      await_incident(),
      "worker: peek in p: The role worker lacks the capability sheet.read, which peek needs.");
  EXPECT_EQ(calls, 0);
}

TEST_F(RunnerTest, TheBrokerRefusesAToolOrEffectThatTheTaskDidNotDeclare) {
  start_node([](const Call& call) {
    EXPECT_THROW(call.tools.customer(1), Refusal);
    EXPECT_THROW(call.tools.fleet(), Refusal);
    return sending_to("sheet");
  });
  run_task("work");
  EXPECT_THAT(await_incident(), HasSubstr("does not declare the capability sheet.write"));
  EXPECT_THAT(column("SELECT key FROM outbox"), IsEmpty());
}

TEST_F(RunnerTest, AnOutputThatBreaksItsSchemaIsAnIncident) {
  start_node([](const Call&) { return Proposal{{{"n", "one"}}}; });
  run_task("work");
  EXPECT_THAT(await_incident(), HasSubstr("output.n must be of type"));
}

TEST_F(RunnerTest, ATechnicalFailureRetriesThenWaitsForAPerson) {
  start_node([&](const Call&) {
    if (calls <= 3) throw std::runtime_error("timed out");
    return Proposal();
  });
  run_task("work");
  ASSERT_TRUE(eventually([&] {
    clock.advance(std::chrono::seconds(1));
    return calls == 3;
  }));
  EXPECT_THAT(await_incident(), HasSubstr("timed out"));
  const auto incident = db.query("SELECT unit_id, subject FROM incidents").front();
  ASSERT_TRUE(node->runtime
                  .send({tenant, incident.integer(0)},
                        workflow_runtime::command::RetryIncident{incident.integer(1)})
                  .get());
  EXPECT_TRUE(completes());
  EXPECT_THAT(column("SELECT id FROM incidents WHERE resolved_at IS NULL"), IsEmpty());
}

TEST_F(RunnerTest, ALostLeaseOffersTheJobAgainAndFencesOffTheLateResult) {
  start_node([&](const Call&) {
    if (calls > 1) return Proposal();
    // A new version must not reach the running instance.
    deploy("peek");
    db.query(R"(SELECT pg_terminate_backend(pid, 10000) FROM pg_locks WHERE locktype = 'advisory'
                AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))");
    app::Workflows other(toolbox, {{"work", [](const Call&) { return Proposal(); }}}, clock);
    other.start_dispatching();
    EXPECT_TRUE(
        eventually([&] { return column("SELECT id FROM units WHERE node IS NOT NULL").empty(); }));
    was_overtaken = true;
    return sending_to("chat");
  });
  run_task("work");
  ASSERT_TRUE(eventually([&] { return was_overtaken.load(); }));
  node->runner.stop();
  ASSERT_TRUE(node->committer.commit(db.query("SELECT id FROM units").front().integer(0),
                                     [](core::Changes&) { return core::Result<void>(); }));
  EXPECT_THAT(column("SELECT key FROM outbox"), IsEmpty());
  EXPECT_THAT(column("SELECT id FROM incidents"), IsEmpty());
  EXPECT_THAT(column("SELECT state::jsonb -> 'active' FROM units"), ElementsAre("[]"));
}

}  // namespace
}  // namespace executors
