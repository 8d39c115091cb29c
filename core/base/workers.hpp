#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "core/base/id.hpp"

namespace core {

// Threads that take the work of each lane in the order it was posted. Lanes take turns, so that one
// tenant's burst does not keep another waiting. Work must not throw.
class Workers {
 public:
  explicit Workers(int threads);

  void post(Id lane, std::move_only_function<void()> work);

  // Waits for the work in hand. What is queued, or posted later, is dropped.
  void stop();

 private:
  void serve(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::map<Id, std::deque<std::move_only_function<void()>>> lanes_;
  Id last_lane_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace core
