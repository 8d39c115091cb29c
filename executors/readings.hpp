#pragma once

#include <future>
#include <map>
#include <mutex>

#include "core/base/workers.hpp"
#include "core/db/database.hpp"
#include "core/ports/evidence_store.hpp"
#include "core/records/evidence.hpp"
#include "executors/ports/photo_reader.hpp"

namespace executors {

struct ReadPhoto {
  std::string hash;
  PhotoReading reading{};
  // Why the file could not be read, or "".
  std::string problem{};
};

// The photos in the order given, each once; nothing unless all of them have been read.
std::optional<std::vector<ReadPhoto>> stored_readings(core::Connection& db, core::Id tenant,
                                                      const std::vector<std::string>& hashes);

// A photo's reading belongs to the evidence and is made once, whoever asks. Safe to share.
class Readings {
 public:
  // With no threads, it leaves the reading to other nodes.
  Readings(core::Database& db, const core::EvidenceStore& store, const PhotoReader& reader,
           int threads, std::function<void()> on_read);

  // Reads those that have not been read, side by side. A bad file is a result, not a failure.
  core::Result<std::vector<ReadPhoto>> of(core::Id tenant, const std::vector<std::string>& hashes);

  // Reads some of the photos that other nodes wait for, and returns whether there were any.
  bool read_for_others();

 private:
  using Outcome = std::shared_future<core::Result<void>>;

  core::Result<void> await_others(core::Id tenant, const std::vector<std::string>& hashes);
  Outcome begin(core::Id tenant, const std::string& hash);
  core::Result<void> read_and_store(core::Id tenant, const std::string& hash);

  core::Database& db_;
  const core::EvidenceStore& store_;
  const PhotoReader& reader_;
  int threads_;
  std::function<void()> on_read_;
  std::mutex mutex_;
  std::map<std::pair<core::Id, std::string>, Outcome> in_hand_;
  core::Workers workers_;
};

}  // namespace executors
