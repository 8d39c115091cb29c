#include "core/base/workers.hpp"

#include <pthread.h>

namespace core {

Workers::Workers(int threads) {
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
  }
}

void Workers::post(Id lane, std::move_only_function<void()> work) {
  {
    const std::scoped_lock lock(mutex_);
    lanes_[lane].push_back(std::move(work));
  }
  posted_.notify_one();
}

void Workers::stop() {
  for (auto& thread : threads_) thread.request_stop();
  threads_.clear();
}

void Workers::serve(const std::stop_token& stop) {
  // Waking one then does not push aside the thread that posts, which would get out one piece of
  // work for each two switches.
  const sched_param no_priority{};
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &no_priority);
  while (true) {
    std::unique_lock lock(mutex_);
    posted_.wait(lock, stop, [this] { return !lanes_.empty(); });
    if (stop.stop_requested()) return;
    auto lane = lanes_.upper_bound(last_lane_);
    if (lane == lanes_.end()) lane = lanes_.begin();
    last_lane_ = lane->first;
    auto work = std::move(lane->second.front());
    lane->second.pop_front();
    if (lane->second.empty()) lanes_.erase(lane);
    lock.unlock();
    work();
  }
}

}  // namespace core
