#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <optional>
#include <span>
#include <thread>
#include <unordered_map>

#include "core/base/files.hpp"
#include "core/base/result.hpp"
#include "core/db/changes.hpp"

namespace core {

// Group commit: takes every command that is waiting, lets each decide its changes, and writes them
// all in one transaction and one round trip. It never waits to fill a batch, and it decides the
// next while the database writes the last.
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
  ~Committer() { stop(); }

  void submit(Id key, Decide decide, Answer answer);
  std::future<Result<void>> submit(Id key, Decide decide);
  Result<void> commit(Id key, Decide decide) { return submit(key, std::move(decide)).get(); }

  // This process's node number, or 0 while the database is away. A lost session comes back under
  // a new number, so what it had in hand is recovered exactly as after a crash.
  Id node() const { return node_number_; }

  struct Counts {
    // Submitted and not yet answered.
    std::atomic<Id> waiting = 0;
    std::atomic<Id> commands = 0;
    std::atomic<Id> commits = 0;
    std::atomic<Id> conflicts = 0;
  };
  const Counts& counts() const { return counts_; }

  // Finishes the batch in hand. Commands that are waiting, or come later, get `unavailable`.
  void stop();

 private:
  struct Command {
    Id key = 0;
    Decide decide;
    Answer answer;
    int conflicts = 0;
    std::optional<Changes> changes{};
  };
  using Batch = std::vector<Command>;

  void serve(const std::stop_token& stop);
  void run_batches(const std::stop_token& stop);
  bool await_command(int or_socket);
  void gather(std::size_t limit);
  void connect();
  bool decide(Command& command);
  bool begin_writing(std::span<Command> batch);
  void rewrite(std::span<Command> batch, const SqlError& refusal);
  void finish(std::span<Command> batch);
  void answer(Command& command, Result<void> outcome);

  std::string url_;
  const Clock& clock_;
  std::atomic<Id> node_number_ = 0;
  Counts counts_;

  // For the committer's thread only.
  std::optional<Node> node_;
  Id round_ = 0;
  Batch next_;
  Batch written_;

  std::mutex mutex_;
  // A key is here from its first command's submission until its last one's answer.
  std::unordered_map<Id, std::list<Command>> waiting_;
  // Those whose first command is free to go.
  std::deque<Id> turns_;
  // An eventfd, so that the thread can wait for a command and for the database at once.
  Descriptor doorbell_;
  bool is_asleep_ = false;
  bool stopped_ = false;
  std::jthread thread_;
};

}  // namespace core
