// Reads a booking file as people keep it. Nothing here touches the database or a clock.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string_view>

#include "core/base/id.hpp"
#include "core/base/tab.hpp"
#include "orchestrator/bookings/columns.hpp"

namespace orchestrator {

inline constexpr std::size_t file_boxes_max = 500'000;

// By the column's name, which is also the fact's. Numbers are compact and prices whole VND. A time
// is as core::Zone::parse takes it. An empty cell is absent.
using CellValues = std::map<std::string, std::string>;

// "" if there is none. A move's facts will do too.
std::string value_in(const auto& values, const std::string& name) {
  const auto found = values.find(name);
  return found == values.end() ? "" : found->second;
}

// Where a spreadsheet shows a row.
struct RowPlace {
  std::string tab{};
  int row = 0;
};

struct RowProblem {
  RowPlace place;
  std::string message;
};

// One container of a booking.
struct BookedBox {
  RowPlace place{};
  // The ISO code, or "" for any.
  std::string type{};
  CellValues values{};
  bool finished = false;
  // The move that the row is known to be about, as when Quayside wrote its container there; or 0.
  core::Id move = 0;
};

// All the rows of one booking or B/L number.
struct Booking {
  std::string reference;
  std::string customer;
  // Its first row.
  RowPlace place{};
  bool is_import = false;
  // None if all of its rows are cancelled.
  std::vector<BookedBox> boxes{};
  // The terms on which its rows agree. The others stay with their boxes.
  CellValues terms{};
  // The latest day that the file gives it, or that its place in the file implies.
  std::optional<std::chrono::local_days> last_day{};
  // False if one of its rows was bad, so that a box may be missing.
  bool whole = true;
};

struct ColumnReading {
  std::size_t index;
  std::string heading;
  // Nothing if it is ignored.
  std::optional<Column> column{};

  bool operator==(const ColumnReading&) const = default;
};

// One table of a tab, or why the tab was passed over.
struct TabReading {
  std::string name;
  int header_row = 0;
  std::vector<ColumnReading> columns{};
  std::string skipped{};
};

struct BookingFile {
  std::vector<Booking> bookings{};
  std::vector<RowProblem> problems{};
  std::vector<TabReading> tabs{};
  // What had to be assumed.
  std::vector<std::string> notes{};
  // The same for two files with the same cells.
  std::string digest{};
};

enum class DateOrder { as_shown, day_first, month_first };

struct ReadingOptions {
  // For dates that have no year.
  std::chrono::local_days today{};
  ColumnChoices columns{};
  DateOrder dates = DateOrder::as_shown;
  // Only the tabs of these names; all if empty.
  std::vector<std::string> tabs{};
  bool with_freight = true;
};

// By tab and row.
void sort_problems(std::vector<RowProblem>& problems, const std::vector<TabReading>& tabs);

// A bad row is a problem and loses no other; a bad optional cell is a problem and is left out.
// These fail only if the file as a whole cannot be read.
core::Result<BookingFile> read_bookings(const std::vector<core::Tab>& tabs,
                                        const ReadingOptions& options);
// CSV or xlsx.
core::Result<BookingFile> read_booking_file(std::string_view bytes, const ReadingOptions& options);

}  // namespace orchestrator
