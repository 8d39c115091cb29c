#pragma once

#include "orchestrator/bookings/importer.hpp"
#include "orchestrator/sheets/cells.hpp"

namespace orchestrator {

// What a link's settings say about reading its sheet.
core::Result<ImportOptions> sheet_options(const core::Link& link, const core::Zone& zone);

// One go at one sheet, under its lock. These throw Stop where they cannot go on.
class SheetVisit {
 public:
  // Reads the sheet, and settles the writes of the last visit if it was cut short. `in_doubt` is
  // how long a write that got no answer may yet land.
  SheetVisit(const Parts& parts, Importer& importer, executors::Spreadsheets& sheets,
             const core::Link& link, core::Duration in_doubt);

  // Ends a visit, with the wait that the sheet asks for.
  struct Stop : std::runtime_error {
    explicit Stop(const executors::SheetFailure& cause)
        : std::runtime_error(cause.error.message),
          fault(cause.error.fault),
          retry_after(cause.retry_after) {}
    core::Fault fault;
    core::Duration retry_after;
  };

  // Imports the bookings whose rows have changed, or with `all_open` also every open one, and
  // returns their open cases. A watch-only sheet gets a preview.
  std::set<core::Id> take_in(bool all_open);

  // Opens a task for each new conflict, and ends those that have gone.
  std::vector<CellPlan> plan(const std::set<core::Id>& cases);

  // A person's leave to replace what a cell holds.
  void allow(core::Id case_id, core::Id move, const std::string& column, const std::string& typed);

  // Writes and reads back, which ends the life of the plans. Returns the writes that landed.
  std::vector<FlightWrite> write(const std::vector<CellPlan>& plans);

  bool writes() const { return link_.text("mode") == "write"; }

 private:
  void fly(Flight flight);
  std::vector<FlightWrite> land();
  void remember(const Landing& landing) const;
  void interpret();
  void commit(const core::Committer::Decide& decide) const;
  void open_task(core::Changes& changes, core::Id unit, const char* process,
                 core::Json variables) const;
  void settle_disputes(const core::Case& record, std::span<const CellPlan> plans) const;
  WritableColumns writable() const;

  const Parts& parts_;
  Importer& importer_;
  executors::Spreadsheets& sheets_;
  const core::Link& link_;
  core::Duration in_doubt_;
  ImportOptions options_;
  SheetReading sheet_;
  // The places in `sheet_.file` of each known case's bookings, and which of these cases are open.
  std::multimap<core::Id, std::size_t> bookings_;
  std::set<core::Id> open_;
};

}  // namespace orchestrator
