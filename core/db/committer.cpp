#include "core/db/committer.hpp"

#include <map>

#include <poll.h>
#include <sys/eventfd.h>

#include "core/base/log.hpp"

namespace core {
namespace {

constexpr std::size_t batch_max = 1000;
// So many are decided between two looks at whether the database has answered.
constexpr std::size_t overlap_step = 32;
constexpr int conflicts_max = 20;

// A node that changes a unit without rest would win every race for it. So a command that has lost
// so often takes the floor, which every node's batch shares, and decides with the others held back.
constexpr int conflicts_before_floor = 3;
constexpr std::string_view share_floor = "SELECT pg_advisory_xact_lock_shared(7003, 0)";
constexpr std::string_view take_floor = "SELECT pg_advisory_lock(7003, 0)";
constexpr std::string_view leave_floor = "SELECT pg_advisory_unlock(7003, 0)";

// Well inside the session's idle timeout, which ends the lease of a node that has hung.
constexpr int heartbeat_ms = 2000;

}  // namespace

Committer::Committer(std::string url, const Clock& clock)
    : url_(std::move(url)), clock_(clock), doorbell_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  connect();
  thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
}

void Committer::submit(Id key, Decide decide, Answer answer) {
  std::unique_lock lock(mutex_);
  if (stopped_) {
    lock.unlock();
    answer(fail(Fault::unavailable, "The server is stopping."));
    return;
  }
  ++counts_.waiting;
  const auto [queue, is_new] = waiting_.try_emplace(key);
  queue->second.push_back({key, std::move(decide), std::move(answer)});
  if (is_new) turns_.push_back(key);
  const bool must_wake = is_new && std::exchange(is_asleep_, false);
  lock.unlock();
  if (must_wake) eventfd_write(doorbell_.number(), 1);
}

std::future<Result<void>> Committer::submit(Id key, Decide decide) {
  std::promise<Result<void>> promise;
  auto outcome = promise.get_future();
  submit(key, std::move(decide), [promise = std::move(promise)](Result<void> result) mutable {
    promise.set_value(std::move(result));
  });
  return outcome;
}

void Committer::stop() {
  thread_.request_stop();
  eventfd_write(doorbell_.number(), 1);
  thread_ = {};
  std::unique_lock lock(mutex_);
  stopped_ = true;
  auto left = std::exchange(waiting_, {});
  lock.unlock();
  for (auto& [key, queue] : left) {
    for (auto& command : queue) command.answer(fail(Fault::unavailable, "The server is stopping."));
  }
}

void Committer::serve(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    try {
      const bool has_work = await_command(-1);
      if (!node_ || !node_->writer().is_reusable() || !node_->db().is_reusable()) connect();
      if (!has_work) node_->writer().query("SELECT 1");
      run_batches(stop);
    } catch (const std::exception& failure) {
      if (node_number_.exchange(0) != 0) log("committer", failure.what());
      node_.reset();
      gather(batch_max);
      for (auto* batch : {&written_, &next_}) {
        for (auto& command : std::exchange(*batch, {}))
          answer(command, fail(Fault::unavailable, "The database is not answering."));
      }
    }
  }
}

void Committer::connect() { node_number_ = node_.emplace(url_).number(); }

// Until nothing is waiting. A batch's answers are given once the next is on its way.
void Committer::run_batches(const std::stop_token& stop) {
  do {
    if (!stop.stop_requested()) gather(batch_max);
    const bool is_writing = begin_writing(next_);
    finish(written_);
    written_ = std::exchange(next_, {});
    if (!is_writing) continue;
    while (next_.size() < batch_max && !stop.stop_requested() &&
           await_command(node_->writer().socket())) {
      gather(overlap_step);
    }
    try {
      node_->writer().finish_commit();
    } catch (const SqlError& refusal) {
      rewrite(written_, refusal);
    }
  } while (!written_.empty() || !next_.empty());
}

// False if the socket has something to read, or no command has come for a heartbeat.
bool Committer::await_command(int or_socket) {
  std::unique_lock lock(mutex_);
  const bool is_waiting = !turns_.empty();
  is_asleep_ = !is_waiting;
  lock.unlock();
  std::array<pollfd, 2> sources = {{{or_socket, POLLIN, 0}, {doorbell_.number(), POLLIN, 0}}};
  poll(sources.data(), sources.size(), is_waiting ? 0 : heartbeat_ms);
  eventfd_t rings = 0;
  if (sources[1].revents != 0) eventfd_read(doorbell_.number(), &rings);
  lock.lock();
  is_asleep_ = false;
  return sources[0].revents == 0 && (rings != 0 || !turns_.empty());
}

// Adds waiting commands to the next batch, and has them decide if there is a database.
void Committer::gather(std::size_t limit) {
  const auto known = next_.size();
  {
    const std::scoped_lock lock(mutex_);
    for (; !turns_.empty() && next_.size() < std::min(known + limit, batch_max);
         turns_.pop_front()) {
      auto& queue = waiting_.at(turns_.front());
      next_.push_back(std::move(queue.front()));
      queue.pop_front();
    }
  }
  ++round_;
  if (!node_) return;
  for (auto& command : std::span(next_).subspan(known)) decide(command);
}

// Answers a command that fails, and returns whether it has changes to write.
bool Committer::decide(Command& command) {
  if (!command.answer) return false;
  Result<void> outcome;
  try {
    outcome = command.decide(command.changes.emplace(*node_, clock_.now(), round_));
  } catch (const DatabaseDown&) {
    throw;
  } catch (const std::exception& failure) {
    log("committer", failure.what());
    outcome = fail(Fault::internal, failure.what());
  }
  if (!outcome) answer(command, outcome);
  return outcome.has_value();
}

// False if there is nothing to write.
bool Committer::begin_writing(std::span<Command> batch) {
  std::map<std::pair<Writer::Stage, const Writer*>, Parameters> columns_by_writer;
  for (const auto& command : batch) {
    if (!command.answer) continue;
    for (const auto& [writer, row] : command.changes->rows_) {
      auto& columns = columns_by_writer[{writer->stage(), writer}];
      if (columns.empty()) columns.resize(row.size(), Parameter::empty_array());
      for (std::size_t i = 0; i < row.size(); ++i) columns[i].append(row[i]);
    }
  }
  if (columns_by_writer.empty()) return false;
  std::vector<Statement> statements = {{share_floor, {}}};
  statements.reserve(1 + columns_by_writer.size());
  for (auto& [key, columns] : columns_by_writer) {
    statements.push_back({key.second->sql(), std::move(columns)});
  }
  node_->writer().begin_commit(statements);
  ++counts_.commits;
  return true;
}

// Halving finds the command at fault, and keeps the others in large batches.
void Committer::rewrite(std::span<Command> batch, const SqlError& refusal) {
  const auto write_again = [this](std::span<Command> part) {
    ++round_;
    for (auto& command : part) decide(command);
    try {
      if (begin_writing(part)) node_->writer().finish_commit();
      finish(part);
    } catch (const SqlError& again) {
      rewrite(part, again);
    }
  };
  if (batch.size() > 1) {
    write_again(batch.first(batch.size() / 2));
    write_again(batch.subspan(batch.size() / 2));
  } else if (dynamic_cast<const SqlConflict*>(&refusal) != nullptr &&
             ++batch.front().conflicts < conflicts_max) {
    ++counts_.conflicts;
    const bool takes_floor = batch.front().conflicts == conflicts_before_floor;
    if (takes_floor) node_->writer().query(take_floor);
    write_again(batch);
    if (takes_floor) node_->writer().query(leave_floor);
  } else {
    log("committer", refusal.what());
    answer(batch.front(), fail(Fault::internal, refusal.what()));
  }
}

void Committer::finish(std::span<Command> batch) {
  for (auto& command : batch) {
    if (!command.answer) continue;
    for (auto& action : command.changes->actions_) action();
    answer(command, {});
  }
}

// Once only. It lets the key's next command go.
void Committer::answer(Command& command, Result<void> outcome) {
  if (!command.answer) return;
  {
    const std::scoped_lock lock(mutex_);
    const auto queue = waiting_.find(command.key);
    if (queue->second.empty()) {
      waiting_.erase(queue);
    } else {
      turns_.push_back(command.key);
    }
  }
  --counts_.waiting;
  ++counts_.commands;
  std::exchange(command.answer, nullptr)(std::move(outcome));
}

}  // namespace core
