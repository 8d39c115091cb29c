// Which cells of a firm's sheet show a case, and what each should hold. Nothing here touches the
// database or the sheet. docs/sheets.md has the rules.
#pragma once

#include "core/records/cases.hpp"
#include "orchestrator/bookings/booking_file.hpp"
#include "orchestrator/bookings/memory.hpp"
#include "orchestrator/sheets/flight.hpp"

namespace orchestrator {

struct RememberedCell {
  // What Quayside last wrote there and read back. While the cell holds that, it is ours.
  std::string text{};
  // The disagreement that a person has been asked about, and the instance that asks.
  std::string dispute{};
  core::Id asking = 0;
  // What a person has allowed to be replaced.
  std::optional<std::string> may_replace{};

  bool operator==(const RememberedCell&) const = default;
};
QUAYSIDE_JSON(RememberedCell, text, dispute, asking, may_replace)

struct RememberedRow {
  // The container that Quayside wrote, which finds the row from then on.
  std::string container{};
  // By the column's name.
  std::map<std::string, RememberedCell> cells{};

  bool operator==(const RememberedRow&) const = default;
};
QUAYSIDE_JSON(RememberedRow, container, cells)

// By move.
using RememberedRows = std::map<core::Id, RememberedRow>;

// A sheet at one moment, and what the importer makes of it.
struct SheetReading {
  std::vector<executors::SheetTab> tabs{};
  BookingFile file{};

  struct Cell {
    const executors::SheetTab* tab;
    std::size_t header_row;
    std::size_t row;
    std::size_t column;

    std::string text() const;
    // A formula, or merged with another row.
    bool is_fixed() const;
    // As in "T3!F12".
    std::string name() const;
  };

  // Nothing if the row's table has no such column.
  std::optional<Cell> find(const RowPlace& place, const std::string& column) const;
};

// Ties the rows that Quayside has written to their moves, and takes out of them all that it wrote.
// So an import never takes our own word, which may be out of date, for the firm's.
Booking without_own_cells(Booking booking, const SheetReading& sheet, const core::Case& record,
                          const RememberedRows& remembered);

struct CellPlan {
  enum class Kind {
    agrees,
    write,
    conflict,  // a person has typed something else there, or has taken out what we wrote
    fixed,     // it differs, but is never written
  };

  Kind kind;
  SheetReading::Cell cell;
  // With the value that it should hold.
  FlightWrite write;
};

struct WritableColumns {
  std::vector<std::string> names{};
  // What the status column says for each milestone.
  std::map<std::string, std::string> stages{};
};

// The writable cells of each row whose moves have, or had, a container.
std::vector<CellPlan> plan_cells(const Booking& booking, const SheetReading& sheet,
                                 const core::Case& record, const RememberedBooking& imported,
                                 const RememberedRows& remembered, const WritableColumns& writable);

}  // namespace orchestrator
