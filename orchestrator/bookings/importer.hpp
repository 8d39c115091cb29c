#pragma once

#include "core/db/committer.hpp"
#include "core/db/database.hpp"
#include "executors/held_case.hpp"
#include "orchestrator/bookings/booking_file.hpp"

namespace orchestrator {

// How many bookings came to each end.
struct ImportReport {
  int created = 0;
  int changed = 0;
  int unchanged = 0;
  std::vector<RowProblem> problems{};
  std::vector<std::string> ignored_columns{};
};

// Makes each booking of a file a Business Case with its moves and its Process Instance.
//
// For a booking that exists, the file's quantities replace the old ones. Only moves that never had
// a container are removed, and the customer cannot change once they have been told of one.
class Importer {
 public:
  Importer(core::Database& db, core::Committer& committer, executors::CaseKeeper& keeper)
      : db_(db), committer_(committer), keeper_(keeper) {}

  // Each booking commits by itself. If this fails midway, importing again finishes the job.
  core::Result<ImportReport> import(core::Id tenant, const BookingFile& file);

 private:
  enum class Effect { created, changed, unchanged };

  core::Result<Effect> decide(core::Changes& changes, core::Pin pin, const Booking& booking,
                              core::Id customer);

  core::Database& db_;
  core::Committer& committer_;
  executors::CaseKeeper& keeper_;
};

}  // namespace orchestrator
