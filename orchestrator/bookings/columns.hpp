#pragma once

#include <map>

#include "core/base/csv.hpp"

namespace orchestrator {

enum class Column { booking, customer, type, quantity };

// A table with its header found.
struct BookingTable {
  std::vector<core::CsvRow> rows;
  std::size_t header = 0;
  std::map<Column, std::size_t> columns{};
  std::vector<std::string> ignored_columns{};

  // Trimmed; "" if the table or the row has no such column.
  std::string cell(const core::CsvRow& row, Column column) const;
};

// Finds the separator, the header row and the columns.
core::Result<BookingTable> read_booking_table(std::string_view text);

}  // namespace orchestrator
