#include "core/db/committer.hpp"

#include <latch>

#include "tests/support/database_test.hpp"

namespace core {
namespace {

using testing::ElementsAre;

const Writer add_note(
    Writer::Stage::insert,
    "INSERT INTO notes SELECT *, txid_current() FROM unnest($1::int[], $2::text[])");
const Writer raise_counter(Writer::Stage::lock, R"(
  UPDATE counter SET value = new FROM unnest($1::int[]) AS new WHERE value = new - 1)",
                           Writer::Must::every_row);

class CommitterTest : public support::DatabaseTest {
 protected:
  CommitterTest() {
    db.borrow()->script(R"(
      CREATE TABLE notes (id int PRIMARY KEY CHECK (id >= 0), text text, batch bigint);
      CREATE TABLE counter AS SELECT 0 AS value)");
  }

  static Committer::Decide note(int id, const std::optional<std::string>& text = "") {
    return [=](Changes& changes) -> Result<void> {
      changes.add(add_note, {id, text});
      return {};
    };
  }

  static Result<void> count(Changes& changes) {
    const auto value = changes.db().query("SELECT value FROM counter").front().integer(0);
    changes.add(raise_counter, {value + 1});
    return {};
  }

  // Has all the commands waiting before the committer takes any.
  std::vector<Result<void>> together(
      const std::vector<std::pair<Id, Committer::Decide>>& commands) {
    std::latch held(1);
    std::latch released(1);
    auto gate = committer.submit(-1, [&](Changes&) -> Result<void> {
      held.count_down();
      released.wait();
      return {};
    });
    held.wait();
    std::vector<std::future<Result<void>>> futures;
    futures.reserve(commands.size());
    for (const auto& [key, decide] : commands) futures.push_back(committer.submit(key, decide));
    released.count_down();
    gate.wait();
    std::vector<Result<void>> outcomes;
    outcomes.reserve(futures.size());
    for (auto& future : futures) outcomes.push_back(future.get());
    return outcomes;
  }

  Committer committer{db.url(), clock};
};

TEST_F(CommitterTest, WritesAllThatWaitsInOneTransaction) {
  together({{1, note(1, R"(a "b", {c} \)")}, {2, note(2, "NULL")}, {3, note(3, std::nullopt)}});
  EXPECT_THAT(column("SELECT coalesce(text, '-') FROM notes ORDER BY id"),
              ElementsAre(R"(a "b", {c} \)", "NULL", "-"));
  EXPECT_THAT(column("SELECT count(DISTINCT batch) FROM notes"), ElementsAre("1"));
}

TEST_F(CommitterTest, CommandsOfOneKeyApplyInOrder) {
  together({{1, note(3)}, {1, note(1)}, {1, note(2)}});
  EXPECT_THAT(column("SELECT id FROM notes ORDER BY batch"), ElementsAre("3", "1", "2"));
}

TEST_F(CommitterTest, ABadCommandFailsAlone) {
  bool acted = false;
  const auto refuses = [&](Changes& changes) -> Result<void> {
    changes.add(add_note, {8, ""});
    changes.after_commit([&] { acted = true; });
    return fail(Fault::invalid, "no");
  };
  const auto throws = [](Changes&) -> Result<void> { throw std::runtime_error("broken"); };
  const auto outcomes =
      together({{1, note(1)}, {2, note(-2)}, {3, refuses}, {4, throws}, {5, note(5)}});
  EXPECT_EQ(outcomes[1].error().fault, Fault::internal);
  EXPECT_EQ(outcomes[2].error().fault, Fault::invalid);
  EXPECT_EQ(outcomes[3].error().message, "broken");
  EXPECT_FALSE(acted);
  EXPECT_THAT(column("SELECT id FROM notes ORDER BY id"), ElementsAre("1", "5"));
}

TEST_F(CommitterTest, ConflictingCommandsAreDecidedAgain) {
  for (const auto& outcome : together({{1, count}, {2, count}, {3, count}})) EXPECT_TRUE(outcome);
  EXPECT_THAT(column("SELECT value FROM counter"), ElementsAre("3"));
}

TEST_F(CommitterTest, OtherKeysAreDecidedWhileABatchIsWritten) {
  const auto holder = db.borrow();
  holder->script("BEGIN; SELECT FROM counter FOR UPDATE");
  auto first = committer.submit(1, count);
  ASSERT_TRUE(eventually([&] { return committer.counts().commits == 1; }));
  auto second = committer.submit(1, count);
  std::latch decided(1);
  auto other = committer.submit(2, [&](Changes& changes) {
    decided.count_down();
    return note(1)(changes);
  });
  decided.wait();
  holder->script("COMMIT");
  EXPECT_TRUE(first.get() && second.get() && other.get());
  EXPECT_THAT(column("SELECT value FROM counter"), ElementsAre("2"));
  EXPECT_EQ(committer.counts().conflicts, 0);
}

TEST_F(CommitterTest, ALostSessionComesBackAsAnotherNode) {
  const auto before = committer.node();
  const auto lost = committer.commit(1, [&](Changes& changes) {
    db.query(R"(SELECT pg_terminate_backend(pid, 10000) FROM pg_locks WHERE locktype = 'advisory'
                AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))");
    return note(1)(changes);
  });
  EXPECT_EQ(lost.error().fault, Fault::unavailable);
  EXPECT_TRUE(committer.commit(1, note(2)));
  EXPECT_NE(committer.node(), before);
  EXPECT_THAT(column("SELECT live_nodes()"), ElementsAre(std::to_string(committer.node())));
  EXPECT_THAT(column("SELECT id FROM notes"), ElementsAre("2"));
}

}  // namespace
}  // namespace core
