// Importing one booking: deciding on the case as it is stored, and writing that.
#pragma once

#include "orchestrator/bookings/importer.hpp"

namespace orchestrator {

// What holds for all bookings of one import.
struct ImportRun {
  core::Pin pin;
  ImportOptions options;
  std::chrono::local_days since;
  // As number_file gives it.
  core::Id file = 0;
  ImportSetting setting{};
  // By the file's spelling; 0 for one that a dry run has not added.
  std::map<std::string, core::Id> customers{};
  // In a dry run, the numbers that earlier bookings would have taken.
  Holders taken{};

  // It is finished, cancelled, or from before the start.
  bool is_past(const Booking& booking) const;
};

struct BookingDecision {
  ImportOutcome outcome = ImportOutcome::unchanged;
  ImportPlan plan{};
  // As it is stored, or with the id 0 as it is to be opened.
  core::Case record{};
  CaseMemory memory{};
  // Whether `plan.memory` is news.
  bool remembers = false;
};

// `case_id` is 0 if there is no such case. Only reads.
core::Result<BookingDecision> decide_booking(core::Connection& db, const ImportRun& run,
                                             const Booking& booking, core::Id case_id);

// A command for the committer.
core::Result<BookingDecision> import_booking(core::Changes& changes, executors::CaseKeeper& keeper,
                                             const ImportRun& run, const Booking& booking);

}  // namespace orchestrator
