#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <optional>
#include <span>
#include <thread>
#include <unordered_map>

#include "core/base/result.hpp"
#include "core/db/changes.hpp"

namespace core {

// Group commit: takes every command that is waiting, lets each decide its changes, and writes them
// all in one transaction and one round trip. It never waits to fill a batch.
//
// Commands with the same key apply in order, one to a batch, so each decides on committed data.
// One that fails or conflicts does not fail the others. Safe to share between threads.
class Committer {
 public:
  // Called on the committer's thread, and again after a conflict: it must have no effect but on
  // `changes`. On an error nothing of it is written.
  using Decide = std::function<Result<void>(Changes& changes)>;
  // Called on the committer's thread. After `unavailable` the command may or may not have been
  // committed, so each command must be harmless to repeat.
  using Answer = std::move_only_function<void(Result<void>)>;

  Committer(std::string url, const Clock& clock);

  void submit(Id key, Decide decide, Answer answer);
  std::future<Result<void>> submit(Id key, Decide decide);
  Result<void> commit(Id key, Decide decide) { return submit(key, std::move(decide)).get(); }

  // This process's node number, or 0 while the database is away. A lost session comes back under
  // a new number, so what it had in hand is recovered exactly as after a crash.
  Id node() const { return node_number_; }

  // Finishes the batch in hand. Commands that are waiting, or come later, get `unavailable`.
  void stop();

 private:
  struct Command {
    Decide decide;
    Answer answer;
    int conflicts = 0;
  };

  void serve(const std::stop_token& stop);
  std::vector<Command> take_batch(const std::stop_token& stop);
  void apply(std::span<Command> batch);
  void write(const std::vector<Changes>& decided);

  std::string url_;
  const Clock& clock_;
  std::optional<Node> node_;
  std::atomic<Id> node_number_ = 0;

  std::mutex mutex_;
  std::condition_variable_any submitted_;
  std::unordered_map<Id, std::list<Command>> waiting_;
  std::deque<Id> turns_;  // each key of `waiting_`, once
  bool stopped_ = false;
  std::jthread thread_;
};

}  // namespace core
