// Tasks whose other side cannot be had on the real program.
#include "executors/logistics/tasks.hpp"

#include "app/documents.hpp"
#include "executors/logistics/report.hpp"
#include "tests/support/database_test.hpp"

namespace executors {
namespace {

class ScriptedModel : public core::Model {
 public:
  core::Result<core::Json> ask(const core::Requester&, const core::Prompt& prompt) override {
    asked = prompt.text;
    return answer;
  }

  core::Result<core::Json> answer;
  std::string asked;
};

class ProposeRouteTest : public support::DatabaseTest {
 protected:
  Proposal propose(core::Result<core::Json> answer) {
    model.answer = std::move(answer);
    const auto connection = db.borrow();
    connection->transaction(
        [&] { app::install_processes(*connection, tenant, QUAYSIDE_SOURCE_DIR "/processes"); });
    const auto pin = core::current_pin(*connection, tenant);
    const std::string role = "customer_service";
    const auto broker =
        roles::ToolBroker::admit(toolbox.documents.at<roles::Catalog>(*connection, pin), role,
                                 "propose_route")
            .value();
    const core::Json input = {{"report", Report{.message = 7}}, {"text", "vụ hôm bữa"}};
    return logistics_tasks()
        .at("propose_route")({input, {}, Tools(toolbox, broker, pin, {tenant}), clock.now(), role})
        .value();
  }

  ScriptedModel model;
  Toolbox toolbox{.db = db, .model = &model};
};

TEST_F(ProposeRouteTest, AModelChoosesIntentsForThatMessageAndNothingElse) {
  const auto proposal = propose(core::Json{{"intents", {"expense"}}});
  EXPECT_EQ(model.asked, "vụ hôm bữa");
  ASSERT_EQ(proposal.effects.size(), 1);
  EXPECT_EQ(proposal.effects[0].payload,
            core::Json({{"errand", "route"}, {"subject", 7}, {"intents", {"expense"}}}));

  for (const auto& answer :
       std::vector<core::Result<core::Json>>{core::Json{{"intents", {"wire_money"}}},
                                             core::Json{{"intents", {"expense"}}, {"subject", 8}},
                                             core::fail(core::Fault::unavailable, "down")}) {
    const auto refused = propose(answer);
    EXPECT_EQ(refused.output["routed"], false);
    EXPECT_TRUE(refused.effects.empty());
  }
}

TEST(ContextProfileTest, ARoleSeesOnlyItsTopics) {
  const core::Case record{
      .moves = {{1, "45G1", {{"container", "QSDU4829138"}, {"driver", "x"}, {"freight", "1"}}}},
      .ledger = {{{core::Entry::Kind::freight}}}};
  const auto seen = visible_to({.capabilities = {}, .context = {"boxes"}}, record);
  EXPECT_THAT(seen.moves[0].facts, testing::ElementsAre(testing::Key("container")));
  EXPECT_TRUE(seen.ledger.entries.empty());
}

}  // namespace
}  // namespace executors
