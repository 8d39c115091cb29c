// The rows of a table, each read by itself.
#pragma once

#include "orchestrator/bookings/reading/cells.hpp"
#include "orchestrator/bookings/reading/dates.hpp"
#include "orchestrator/bookings/reading/tables.hpp"

namespace orchestrator {

struct LineDate {
  Column column;
  // To begin a message with.
  std::string quote;
  CellDate date;
};

struct BookingLine {
  RowPlace place{};
  // As typed. For a bad row, that of the booking which it may belong to.
  std::string reference{};
  // "" on a later row of its booking.
  std::string customer{};
  // Why the row is left out, or "".
  std::string fault{};
  std::optional<bool> is_import{};
  RowStatus status = RowStatus::open;

  // One for each container. If the row gives no count, there is one: its type, which may be "".
  std::vector<std::string> types{};
  bool is_counted = false;
  // The table has a place for a count.
  bool wants_count = false;

  // The cells that may name several containers, seals, drivers or plates.
  std::map<Column, std::vector<std::string>> lists{};
  // Something stands in its container cell, even if it could not be read.
  bool names_box = false;
  CellValues values{};
  std::vector<LineDate> dates{};
  std::optional<std::chrono::local_days> day{};
};

// Passes over empty rows, headings and totals. Adds a problem for each cell that it leaves out.
std::vector<BookingLine> read_lines(const core::Tab& tab, const BookingTable& table,
                                    std::vector<RowProblem>& problems);

}  // namespace orchestrator
