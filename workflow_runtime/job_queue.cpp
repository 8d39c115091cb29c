#include "workflow_runtime/job_queue.hpp"

#include "core/base/log.hpp"

namespace workflow_runtime {
namespace {

constexpr int polls_max = 2000;
constexpr int taken_at_once_max = 2000;
constexpr std::size_t handed_out_max = 20'000;
// Finds the jobs of other nodes, and those whose lock has lapsed.
constexpr std::chrono::milliseconds sweep_period(100);

}  // namespace

JobQueue::JobQueue(core::Database& db, const core::Clock& clock)
    : db_(db), clock_(clock), thread_([this](const std::stop_token& stop) { serve(stop); }) {}

core::Result<void> JobQueue::poll(JobPoll poll) {
  {
    const std::scoped_lock lock(mutex_);
    auto& count = polls_of_tenant_[poll.filter.tenant];
    if (count >= polls_max)
      return core::fail(core::Fault::unavailable, "Too many polls for jobs are waiting.");
    ++count;
    auto& line = lines_[poll.filter];
    line.polls.push_back(std::move(poll));
    line.has_news = true;
  }
  bell_.ring();
  return {};
}

void JobQueue::announce(core::Id tenant, const std::string& type) {
  const std::scoped_lock lock(mutex_);
  for (auto at = lines_.lower_bound({tenant, type});
       at != lines_.end() && at->first.tenant == tenant && at->first.type == type; ++at) {
    if (!std::exchange(at->second.has_news, true)) bell_.ring();
  }
}

SharedJob JobQueue::recall(core::Id tenant, core::Id id) {
  const std::scoped_lock lock(mutex_);
  const auto found = handed_out_.find(id);
  if (found == handed_out_.end() || found->second->job.pin.tenant != tenant) return nullptr;
  return std::move(handed_out_.extract(found).mapped());
}

void JobQueue::serve(const std::stop_token& stop) {
  std::uint64_t heard = 0;
  auto sweep_at = std::chrono::steady_clock::now();
  while (!stop.stop_requested()) {
    const bool sweeps = std::chrono::steady_clock::now() >= sweep_at;
    if (sweeps) sweep_at = std::chrono::steady_clock::now() + sweep_period;
    std::unique_lock lock(mutex_);
    if (sweeps) std::erase_if(lines_, [](const auto& one) { return one.second.polls.empty(); });
    for (auto& [filter, line] : lines_) {
      if (line.polls.empty() || (!std::exchange(line.has_news, false) && !sweeps)) continue;
      lock.unlock();
      serve_line(filter, line, sweeps);
      lock.lock();
    }
    const core::Duration rest = lines_.empty() ? std::chrono::minutes(1) : sweep_period;
    lock.unlock();
    bell_.wait(heard, rest, stop);
  }
}

void JobQueue::serve_line(const JobFilter& filter, Line& line, bool from_the_start) {
  std::unique_lock lock(mutex_);
  auto polls = std::exchange(line.polls, {});
  lock.unlock();
  const auto before = std::ssize(polls);
  polls.remove_if([](const JobPoll& poll) {
    if (!poll.is_gone()) return false;
    poll.answer({});
    return true;
  });
  int wanted = 0;
  for (const auto& poll : polls) wanted = std::min(wanted + poll.limit, taken_at_once_max);

  std::vector<SharedJob> jobs;
  if (from_the_start) line.from = {};
  try {
    for (auto& job : take_jobs(*db_.borrow(), filter, wanted, clock_.now(), line.from))
      jobs.push_back(std::make_shared<const OutsideJob>(std::move(job)));
  } catch (const std::runtime_error& failure) {
    // The polls wait on. An outage is the committer's to report.
    if (dynamic_cast<const core::DatabaseDown*>(&failure) == nullptr)
      core::log("jobs", failure.what(), {filter.tenant});
  }
  lock.lock();
  if (handed_out_.size() > handed_out_max) handed_out_.clear();
  for (const auto& job : jobs) handed_out_[job->id] = job;
  lock.unlock();

  std::span<const SharedJob> left(jobs);
  polls.remove_if([&, now = std::chrono::steady_clock::now()](const JobPoll& poll) {
    if (left.empty() && now < poll.until) return false;
    const auto given = left.first(std::min<std::size_t>(left.size(), poll.limit));
    left = left.subspan(given.size());
    poll.answer(given);
    return true;
  });
  lock.lock();
  polls_of_tenant_[filter.tenant] -= static_cast<int>(before - std::ssize(polls));
  line.polls.splice(line.polls.begin(), polls);
}

}  // namespace workflow_runtime
