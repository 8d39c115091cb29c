#include "core/base/loop.hpp"

#include <utility>

#include "core/base/log.hpp"

namespace core {

void Bell::ring() {
  const std::scoped_lock lock(mutex_);
  ++rings_;
  rung_.notify_all();
}

void Bell::wait(std::uint64_t& heard, Duration longest, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  rung_.wait_for(lock, stop, longest, [&] { return rings_ != heard; });
  heard = rings_;
}

std::jthread start_loop(std::string name, Bell& bell, std::function<bool()> pass) {
  return std::jthread(
      [name = std::move(name), &bell, pass = std::move(pass)](const std::stop_token& stop) {
        std::uint64_t heard = 0;
        std::string last_failure;
        while (!stop.stop_requested()) {
          try {
            const bool more = pass();
            last_failure.clear();
            if (more) continue;
          } catch (const std::exception& failure) {
            // An outage is logged once, not every second.
            if (std::exchange(last_failure, failure.what()) != failure.what()) {
              log(name, failure.what());
            }
          }
          bell.wait(heard, std::chrono::seconds(1), stop);
        }
      });
}

}  // namespace core
