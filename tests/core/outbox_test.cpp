#include "core/mail/outbox.hpp"

#include "tests/support/database_test.hpp"

namespace core {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Answers with the outcomes that it was given, and then with `sent`.
struct ScriptedDestination : Destination {
  Receipt deliver(Id, const Effect& effect) override {
    seen.push_back(effect.key);
    if (script.empty()) return {};
    const auto outcome = script.front();
    script.pop_front();
    return {outcome, "scripted"};
  }
  bool is_idempotent() const override { return idempotent; }

  std::deque<Receipt::Outcome> script;
  std::vector<std::string> seen;
  bool idempotent = false;
};

class OutboxTest : public support::DatabaseTest {
 protected:
  void add(const char* key, const char* address = "group") {
    ASSERT_TRUE(committer.commit(1, [&](Changes& changes) -> Result<void> {
      outbox.add(changes, tenant, 0, "customer_service", {key, "test", address, Json::object()});
      return {};
    }));
  }

  void drain() {
    while (outbox.deliver("test", destination)) {
    }
  }

  std::vector<std::string> states() { return column("SELECT state FROM outbox ORDER BY id"); }
  std::vector<std::string> incidents() {
    return column("SELECT role || ': ' || cause FROM incidents WHERE resolved_at IS NULL");
  }

  Committer committer{db.url(), clock};
  Outbox outbox{db, committer, clock};
  ScriptedDestination destination;
};

TEST_F(OutboxTest, AKeyIsDeliveredOnce) {
  add("a");
  add("a");
  drain();
  add("a");
  drain();
  EXPECT_THAT(destination.seen, ElementsAre("a"));
  EXPECT_THAT(states(), ElementsAre("sent"));
}

TEST_F(OutboxTest, AFailureHoldsUpOnlyItsOwnAddress) {
  destination.script = {Receipt::Outcome::failed};
  add("first");
  drain();
  add("second");
  add("elsewhere", "another group");
  drain();
  EXPECT_THAT(states(), ElementsAre("failed", "pending", "sent"));
  clock.advance(std::chrono::seconds(1));
  drain();
  EXPECT_THAT(destination.seen, ElementsAre("first", "elsewhere", "first", "second"));
}

TEST_F(OutboxTest, AnUnknownReceiptWaitsForAPersonAndBlocksNothing) {
  destination.script = {Receipt::Outcome::unknown};
  add("a");
  add("b");
  drain();
  clock.advance(std::chrono::days(1));
  drain();
  EXPECT_THAT(states(), ElementsAre("unknown", "sent"));
  EXPECT_THAT(incidents(),
              ElementsAre(HasSubstr("customer_service: A send to test group may or may not")));

  ASSERT_TRUE(outbox.settle_by_hand(tenant, 1, true));
  drain();
  EXPECT_THAT(destination.seen, ElementsAre("a", "b", "a"));
  EXPECT_THAT(incidents(), IsEmpty());
}

TEST_F(OutboxTest, ASendThatADeadNodeLeftIsRepeatedOnlyWhereThatIsSafe) {
  add("a");
  db.query("UPDATE outbox SET state = 'sending', node = 999");
  drain();
  EXPECT_THAT(states(), ElementsAre("unknown"));
  EXPECT_THAT(destination.seen, IsEmpty());

  destination.idempotent = true;
  db.query("UPDATE outbox SET state = 'sending', node = 999");
  drain();
  EXPECT_THAT(states(), ElementsAre("sent"));
}

TEST_F(OutboxTest, ASendInALiveNodesHandsIsLeftAlone) {
  const Committer other(db.url(), clock);
  add("a");
  db.query("UPDATE outbox SET state = 'sending', node = $1", {other.node()});
  drain();
  EXPECT_THAT(states(), ElementsAre("sending"));
}

TEST_F(OutboxTest, EndlessFailureEndsAsDead) {
  destination.script.assign(100, Receipt::Outcome::failed);
  add("a");
  for (int i = 0; i < 40; ++i) {
    drain();
    clock.advance(std::chrono::minutes(5));
  }
  EXPECT_EQ(destination.seen.size(), 30);
  EXPECT_THAT(states(), ElementsAre("dead"));
  EXPECT_THAT(incidents(), ElementsAre(HasSubstr("failed: scripted")));
}

}  // namespace
}  // namespace core
