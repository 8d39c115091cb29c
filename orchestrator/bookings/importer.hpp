#pragma once

#include "orchestrator/bookings/plan.hpp"
#include "orchestrator/parts.hpp"

namespace orchestrator {

inline core::Time start_of(std::chrono::local_days day, const core::Zone& zone) {
  const core::Time in_utc(day.time_since_epoch());
  return in_utc - zone.offset_at(in_utc);
}

struct ImportOptions {
  // Its `today` is set by the importer.
  ReadingOptions reading{};
  // A new booking whose last day is earlier becomes history. Today if not given.
  std::optional<std::chrono::local_days> since{};
  // Stores nothing.
  bool dry_run = false;
  // Takes the file for the newest even if it was imported before, and its numbers as they stand.
  bool force = false;
  std::optional<std::string> user{};
};

enum class ImportOutcome { created, changed, unchanged, history };

struct ImportedBooking {
  std::string reference;
  RowPlace place;
  std::string customer;
  bool is_import = false;
  ImportOutcome outcome = ImportOutcome::unchanged;
  std::vector<CaseEdit> edits{};
};

struct NewCustomer {
  std::string name;
  // A customer that it may be an alias of, or "".
  std::string like{};
};

struct ImportReport {
  std::map<ImportOutcome, int> counts{};
  std::chrono::local_days since{};
  std::vector<RowProblem> problems{};
  std::vector<TabReading> tabs{};
  std::vector<std::string> notes{};
  std::vector<NewCustomer> new_customers{};
  std::vector<std::string> new_drivers{};
  // In a dry run, the first thousand of each outcome but `unchanged`.
  std::vector<ImportedBooking> bookings{};
};

// Makes each booking of a file a Business Case, or brings its case up to date. docs/bookings.md has
// the rules.
//
// Each booking commits by itself. If an import fails midway, importing again finishes the job.
class Importer {
 public:
  explicit Importer(const Parts& parts) : parts_(parts) {}

  // CSV or xlsx.
  core::Result<ImportReport> import(core::Id tenant, std::string_view bytes, ImportOptions options);
  core::Result<ImportReport> import(core::Id tenant, BookingFile file,
                                    const ImportOptions& options);

  // The zone that the tenant's files are in.
  core::Zone zone_of(core::Id tenant);

 private:
  const Parts& parts_;
};

}  // namespace orchestrator
