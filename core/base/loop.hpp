#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>

#include "core/base/clock.hpp"

namespace core {

// Tells loops that there may be work. Only a hint: the work itself is in the database, where a
// loop also finds it on its next round. Safe to share between threads.
class Bell {
 public:
  void ring();

  // Returns at once if the bell has rung since `heard`, which it updates.
  void wait(std::uint64_t& heard, Duration longest, const std::stop_token& stop);

 private:
  std::mutex mutex_;
  std::condition_variable_any rung_;
  std::uint64_t rings_ = 0;
};

// A thread that calls `pass` again at once while it returns true, and otherwise at the bell or
// after a second. A pass that throws is logged and tried again. Stops with its owner.
std::jthread start_loop(std::string name, Bell& bell, std::function<bool()> pass);

}  // namespace core
