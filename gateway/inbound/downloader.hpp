#pragma once

#include <mutex>
#include <vector>

#include "core/base/workers.hpp"
#include "gateway/shared.hpp"

namespace gateway {

// Fetches the files of stored parts, several at once, and gives up only on one that is gone.
class Downloader {
 public:
  explicit Downloader(Shared& shared);
  ~Downloader();

  // Starts as many due downloads as there is room for. For one thread.
  void start_due();

 private:
  // False if another node has it.
  bool download(core::Connection& db, core::Id part);

  Shared& shared_;
  std::stop_source stopping_;
  std::mutex mutex_;
  std::vector<core::Id> in_hand_;
  core::Workers workers_;
};

}  // namespace gateway
