#include "core/mail/outbox.hpp"

#include "core/records/groups.hpp"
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
    if (during) std::exchange(during, {})();
    if (script.empty()) return {.id = "try " + std::to_string(seen.size())};
    const auto outcome = script.front();
    script.pop_front();
    return {outcome, "scripted", wait};
  }
  std::vector<Json> split(const Effect& effect) const override {
    if (effect.key == "long" && effect.payload.empty()) return {Json(1), Json(2), Json(3)};
    return {effect.payload};
  }
  bool is_idempotent() const override { return idempotent; }

  std::deque<Receipt::Outcome> script;
  std::vector<std::string> seen;
  bool idempotent = false;
  Duration wait{};
  // Runs once, in the middle of a send.
  std::function<void()> during;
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

  void report(const char* key, Receipt::Outcome outcome, const char* id) {
    ASSERT_TRUE(outbox.report(tenant, key, "gr", {outcome, "reported", {}, id}));
  }

  void set_live(bool live) {
    ASSERT_TRUE(
        put_group(*db.borrow(), tenant, {.channel = "test", .name = "group", .is_live = live}));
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

TEST_F(OutboxTest, APersonCanSayThatAnUnknownSendArrived) {
  destination.script = {Receipt::Outcome::unknown};
  add("a");
  drain();
  ASSERT_TRUE(outbox.settle_by_hand(tenant, 1, false));
  ASSERT_TRUE(outbox.settle_by_hand(tenant, 1, true));
  drain();
  EXPECT_THAT(states(), ElementsAre("sent"));
  EXPECT_THAT(destination.seen, ElementsAre("a"));
  EXPECT_THAT(incidents(), IsEmpty());
}

TEST_F(OutboxTest, ARetryWaitsAsLongAsItIsTold) {
  destination.script = {Receipt::Outcome::failed};
  destination.wait = std::chrono::seconds(17);
  add("a");
  drain();
  clock.advance(std::chrono::seconds(16));
  drain();
  EXPECT_THAT(states(), ElementsAre("failed"));
  clock.advance(std::chrono::seconds(1));
  drain();
  EXPECT_THAT(states(), ElementsAre("sent"));
}

TEST_F(OutboxTest, WaitingForATurnSpendsNoAttempt) {
  destination.script.assign(40, Receipt::Outcome::early);
  add("a");
  drain();
  EXPECT_THAT(column("SELECT state || attempts FROM outbox"), ElementsAre("sent1"));
}

TEST_F(OutboxTest, PiecesKeepTheirPlaceInLineAndHaveAReceiptEach) {
  destination.script = {Receipt::Outcome::sent, Receipt::Outcome::unknown};
  add("long");
  add("after");
  drain();
  EXPECT_THAT(destination.seen, ElementsAre("long", "long#2", "long#3", "after"));
  EXPECT_THAT(column("SELECT payload FROM outbox WHERE state = 'unknown'"), ElementsAre("2"));
}

TEST_F(OutboxTest, GoingLiveSendsNoBacklogEvenAfterAPause) {
  set_live(false);
  outbox.pause(tenant, "admin");
  add("watched");
  set_live(true);
  add("held");
  drain();
  EXPECT_THAT(states(), ElementsAre("watched", "pending"));
  outbox.resume(tenant);
  drain();
  EXPECT_THAT(destination.seen, ElementsAre("held"));
}

TEST_F(OutboxTest, GoingBackToWatchOnlyStopsWhatWaits) {
  set_live(true);
  add("a");
  set_live(false);
  drain();
  EXPECT_THAT(states(), ElementsAre("watched"));
  EXPECT_THAT(destination.seen, IsEmpty());
}

TEST_F(OutboxTest, APauseDoesNotHoldInternalEffects) {
  outbox.pause(tenant, "admin");
  outbox.add(*db.borrow(), tenant, "supervisor", {"a", Outbox::internal, "case", Json::object()});
  EXPECT_TRUE(outbox.deliver(Outbox::internal, destination));
}

TEST_F(OutboxTest, AnotherThreadLeavesASendInHandAloneAndServesOtherAddresses) {
  add("slow");
  add("behind");
  add("elsewhere", "another group");
  destination.during = [&] { std::jthread([&] { drain(); }).join(); };
  drain();
  EXPECT_THAT(destination.seen, ElementsAre("slow", "elsewhere", "behind"));
  EXPECT_THAT(incidents(), IsEmpty());
}

TEST_F(OutboxTest, AReportSettlesAnUnknownSendWhetherItComesBeforeOrAfter) {
  destination.script.assign(2, Receipt::Outcome::unknown);
  destination.during = [&] { report("a", Receipt::Outcome::sent, "x"); };
  add("a");
  add("b");
  drain();
  ASSERT_TRUE(outbox.report(tenant, "b", "another session", {}));
  EXPECT_THAT(states(), ElementsAre("sent", "unknown"));
  report("b", Receipt::Outcome::sent, "y");
  EXPECT_THAT(states(), ElementsAre("sent", "sent"));
  EXPECT_THAT(incidents(), IsEmpty());
}

TEST_F(OutboxTest, ARepeatedReportOfFailureSendsAgainOnlyOnce) {
  add("a");
  drain();
  for (int i = 0; i < 3; ++i) {
    report("a", Receipt::Outcome::failed, "try 1");
    report("a", Receipt::Outcome::sent, "try 1");
    clock.advance(std::chrono::minutes(1));
    drain();
  }
  EXPECT_THAT(destination.seen, ElementsAre("a", "a"));
  EXPECT_THAT(states(), ElementsAre("sent"));
}

}  // namespace
}  // namespace core
