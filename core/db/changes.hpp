#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/db/connection.hpp"

namespace core {

// A statement that writes any number of rows, taking one array for each column. A module keeps
// its writers as constants, and the committer runs each at most once for a whole batch.
class Writer {
 public:
  // Within a commit, writers run in this order, which is also the order of their locks.
  enum class Stage { lock, remove, insert, update };
  // `every_row` makes the statement a version check: touching fewer rows than it was given is a
  // conflict, and the commands are decided again.
  enum class Must { nothing, every_row };

  Writer(Stage stage, std::string_view sql, Must must = Must::nothing);

  Stage stage() const { return stage_; }
  const std::string& sql() const { return sql_; }

  // Writes one row in a transaction of the caller's own.
  void write_now(Connection& db, const Parameters& row) const;

 private:
  Stage stage_;
  std::string sql_;
};

// The committer's sessions: one writes while the other reads for the next batch. Its number marks
// the jobs and sends that this process has in hand, and is alive (see `live_nodes` in the schema)
// only as long as the writing one is.
class Node {
 public:
  explicit Node(const std::string& url);

  Connection& db() { return db_; }
  Connection& writer() { return writer_; }
  Id number() const { return number_; }
  Id new_id();

 private:
  Connection db_;
  Connection writer_;
  Id number_;
  Id next_id_ = 0;
  Id ids_left_ = 0;
};

// What one command wants written. Nothing here takes effect, or can be read, before the commit.
class Changes {
 public:
  Changes(Node& node, Time now, Id round) : node_(&node), now_(now), round_(round) {}

  // For reading what is committed. Writes go through `add`.
  Connection& db() const { return node_->db(); }
  Time now() const { return now_; }
  Id node() const { return node_->number(); }
  Id new_id() { return node_->new_id(); }

  // Commands of one round were all submitted before the first was decided, so they may share a
  // read.
  Id round() const { return round_; }

  void add(const Writer& writer, Parameters row) { rows_.emplace_back(&writer, std::move(row)); }

  // Drops a row that this command has added, and returns whether there was one.
  bool take_back(const Writer& writer, const Parameters& row);

  // What the command's events name as their cause, such as "message/12". Else the commit itself.
  std::string cause;

  // Runs on the committer's thread, so it must be quick and must not throw.
  void after_commit(std::move_only_function<void()> action) {
    actions_.push_back(std::move(action));
  }

 private:
  friend class Committer;

  Node* node_;
  Time now_;
  Id round_;
  std::vector<std::pair<const Writer*, Parameters>> rows_;
  std::vector<std::move_only_function<void()>> actions_;
};

}  // namespace core
