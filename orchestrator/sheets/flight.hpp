// An online sheet takes a write by row and column, and has no lock. If someone sorts it or inserts
// a column just before, the write lands on other cells. So each batch is kept, with the tabs as
// they were, until it has been read back. Nothing here touches the database or the sheet.
#pragma once

#include "executors/ports/spreadsheet.hpp"

namespace orchestrator {

struct FlightWrite {
  core::Id tab = 0;
  std::size_t row = 0;
  std::size_t column = 0;
  core::Json value{};
  // What it is for. A repair, which puts back what a misplaced write hit, has no case.
  core::Id case_id = 0;
  std::string column_name{};
  // The row's moves, each with its container.
  std::map<core::Id, std::string> moves{};
};
QUAYSIDE_JSON(FlightWrite, tab, row, column, value, case_id, column_name, moves)

struct FlightTab {
  std::size_t header_row = 0;
  // As SheetTab has it.
  core::Json entered{};
};
QUAYSIDE_JSON(FlightTab, header_row, entered)

struct Flight {
  std::vector<FlightWrite> writes{};
  std::map<core::Id, FlightTab> before{};
  // Until then, in Unix milliseconds, it may yet land.
  std::int64_t in_the_air_until = 0;
};
QUAYSIDE_JSON(Flight, writes, before, in_the_air_until)

struct Landing {
  // Those that stand in the right row under the right heading, wherever these are now.
  std::vector<FlightWrite> landed{};
  // What undoes the misplaced ones, in the tabs as they are now.
  Flight repairs{};
  // Each misplaced write, in words.
  std::vector<std::string> accidents{};
};

Landing read_back(const Flight& flight, const std::vector<executors::SheetTab>& tabs);

}  // namespace orchestrator
