#pragma once

#include <map>
#include <mutex>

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
  void work_on(core::Id part);

  // False if another node has it.
  bool download(core::Connection& db, core::Id part);

  Shared& shared_;
  std::stop_source stopping_;
  std::mutex mutex_;
  // By part, the session that it is fetched through.
  std::map<core::Id, std::string> in_hand_;
  core::Workers workers_;
};

}  // namespace gateway
