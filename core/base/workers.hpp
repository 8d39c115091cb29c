#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace core {

// Threads that take work in the order it was posted. Work must not throw.
class Workers {
 public:
  explicit Workers(int threads);

  void post(std::function<void()> work);

  // Waits for the work in hand. What is queued, or posted later, is dropped.
  void stop();

 private:
  void serve(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::deque<std::function<void()>> queue_;
  std::vector<std::jthread> threads_;
};

}  // namespace core
