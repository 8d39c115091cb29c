#pragma once

#include <map>
#include <thread>

#include "gateway/shared.hpp"

namespace gateway {

// Has each session listened for by one node: a thread for each that polls, catches up or checks.
class Keeper {
 public:
  explicit Keeper(Shared& shared) : shared_(shared), started_at_(shared.clock.now()) {}
  ~Keeper();

  // Starts and stops listeners to match the stored sessions. For one thread.
  void tend();

 private:
  void listen(const Session& started, const std::stop_token& stop);
  void check_silence(const Session& session);

  Shared& shared_;
  core::Time started_at_;
  // By the session's id and version.
  std::map<std::pair<core::Id, core::Id>, std::jthread> listeners_;
};

}  // namespace gateway
