#pragma once

#include <list>
#include <unordered_map>

#include "core/base/loop.hpp"
#include "core/db/database.hpp"
#include "workflow_runtime/store/jobs.hpp"

namespace workflow_runtime {

using SharedJob = std::shared_ptr<const OutsideJob>;

// A worker's long poll.
struct JobPoll {
  JobFilter filter;
  int limit = 1;
  std::chrono::steady_clock::time_point until;
  // Jobs are not locked for a worker that has hung up.
  std::function<bool()> is_gone;
  // Called once, on the queue's thread: with jobs, or with none when the wait is over.
  std::function<void(std::span<const SharedJob>)> answer;
};

// Hands jobs to the workers that wait for them. One thread serves all polls, and one statement all
// those that ask for the same. Safe to share.
class JobQueue {
 public:
  JobQueue(core::Database& db, const core::Clock& clock);

  // Fails as unavailable if too many of the tenant's polls are waiting.
  core::Result<void> poll(JobPoll poll);

  // This node has committed such a job. Those of other nodes are found within a moment.
  void announce(core::Id tenant, const std::string& type);

  // A job that this node has lately handed out, which saves its result a read; or null. Each is
  // given once.
  SharedJob recall(core::Id tenant, core::Id id);

  void stop() { thread_ = {}; }

 private:
  struct Line {
    std::list<JobPoll> polls{};
    bool has_news = true;
    core::Time from{};
  };

  void serve(const std::stop_token& stop);
  void serve_line(const JobFilter& filter, Line& line, bool from_the_start);

  core::Database& db_;
  const core::Clock& clock_;
  core::Bell bell_;
  std::mutex mutex_;
  // Only the queue's thread removes from it.
  std::map<JobFilter, Line> lines_;
  std::map<core::Id, int> polls_of_tenant_;
  std::unordered_map<core::Id, SharedJob> handed_out_;
  std::jthread thread_;
};

}  // namespace workflow_runtime
