#include "core/db/committer.hpp"

#include <map>
#include <utility>

#include "core/base/log.hpp"

namespace core {
namespace {

constexpr std::size_t batch_max = 1000;
constexpr int conflicts_max = 20;
// Well inside the session's idle timeout, which ends the lease of a node that has hung.
constexpr std::chrono::seconds heartbeat(2);

// Answers a command unless it has had its answer.
void answer_once(Committer::Answer& answer, Result<void> outcome) {
  if (answer) std::exchange(answer, nullptr)(std::move(outcome));
}

Result<void> decide_safely(const Committer::Decide& decide, Changes& changes) {
  try {
    return decide(changes);
  } catch (const DatabaseDown&) {
    throw;
  } catch (const std::exception& failure) {
    log("committer", failure.what());
    return fail(Fault::internal, failure.what());
  }
}

}  // namespace

Committer::Committer(std::string url, const Clock& clock)
    : url_(std::move(url)), clock_(clock), node_(url_), node_number_(node_->number()) {
  thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
}

void Committer::submit(Id key, Decide decide, Answer answer) {
  std::unique_lock lock(mutex_);
  if (stopped_) {
    lock.unlock();
    answer(fail(Fault::unavailable, "The server is stopping."));
    return;
  }
  auto& queue = waiting_[key];
  if (queue.empty()) turns_.push_back(key);
  queue.push_back({std::move(decide), std::move(answer)});
  lock.unlock();
  submitted_.notify_one();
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
  thread_ = {};
  std::unique_lock lock(mutex_);
  stopped_ = true;
  auto left = std::exchange(waiting_, {});
  lock.unlock();
  for (auto& [key, queue] : left) {
    for (auto& command : queue) command.answer(fail(Fault::unavailable, "The server is stopping."));
  }
}

std::vector<Committer::Command> Committer::take_batch(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  submitted_.wait_for(lock, stop, heartbeat, [this] { return !turns_.empty(); });
  std::vector<Command> batch(std::min(turns_.size(), batch_max));
  for (auto& command : batch) {
    const auto queue = waiting_.find(turns_.front());
    turns_.pop_front();
    command = std::move(queue->second.front());
    queue->second.pop_front();
    if (queue->second.empty()) {
      waiting_.erase(queue);
    } else {
      turns_.push_back(queue->first);
    }
  }
  return batch;
}

void Committer::serve(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    auto batch = take_batch(stop);
    try {
      if (!node_ || !node_->db().is_reusable()) node_number_ = node_.emplace(url_).number();
      if (batch.empty()) node_->db().query("SELECT 1");
      apply(batch);
    } catch (const std::exception& failure) {
      if (node_number_.exchange(0) != 0) log("committer", failure.what());
      node_.reset();
      for (auto& command : batch) {
        answer_once(command.answer, fail(Fault::unavailable, "The database is not answering."));
      }
    }
  }
}

void Committer::apply(std::span<Command> batch) {
  std::vector<Changes> decided;
  std::size_t kept = 0;
  for (auto& command : batch) {
    Changes changes(*node_, clock_.now());
    if (auto outcome = decide_safely(command.decide, changes); !outcome) {
      answer_once(command.answer, std::move(outcome));
      continue;
    }
    decided.push_back(std::move(changes));
    std::swap(batch[kept++], command);
  }
  batch = batch.first(kept);

  try {
    write(decided);
  } catch (const SqlError& refusal) {
    const bool conflict = dynamic_cast<const SqlConflict*>(&refusal) != nullptr;
    if (batch.size() > 1) {
      // Halving finds the command at fault, and keeps the others in large batches.
      apply(batch.first(batch.size() / 2));
      apply(batch.subspan(batch.size() / 2));
    } else if (conflict && ++batch.front().conflicts < conflicts_max) {
      apply(batch);
    } else {
      log("committer", refusal.what());
      answer_once(batch.front().answer, fail(Fault::internal, refusal.what()));
    }
    return;
  }
  for (std::size_t i = 0; i < batch.size(); ++i) {
    for (auto& action : decided[i].actions_) action();
    answer_once(batch[i].answer, {});
  }
}

void Committer::write(const std::vector<Changes>& decided) {
  std::map<std::pair<Writer::Stage, const Writer*>, Parameters> columns_by_writer;
  for (const auto& changes : decided) {
    for (const auto& [writer, row] : changes.rows_) {
      auto& columns = columns_by_writer[{writer->stage(), writer}];
      columns.resize(row.size(), Parameter::empty_array());
      for (std::size_t i = 0; i < row.size(); ++i) columns[i].append(row[i]);
    }
  }
  std::vector<Statement> statements;
  statements.reserve(columns_by_writer.size());
  for (auto& [key, columns] : columns_by_writer) {
    statements.push_back({key.second->sql(), std::move(columns)});
  }
  if (!statements.empty()) node_->db().commit(statements);
}

}  // namespace core
