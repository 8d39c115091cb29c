#pragma once

#include "orchestrator/bookings/reading/tables.hpp"

namespace orchestrator {

// Walks down a table, giving each row's cleaned cells with merged cells filled in.
class TableRow {
 public:
  TableRow(const core::Tab& tab, const BookingTable& table);

  // Moves to the next row that has something in a column that is read.
  bool next();

  RowPlace place() const { return {tab_.name, static_cast<int>(row_) + 1}; }
  // "" if the table has no such column.
  const std::string& operator[](Column column) const;
  const std::string& operator[](const TableColumn& column) const;
  // Whether the cell is merged with the one above it.
  bool continues(const TableColumn& column) const;
  // Whether it is merged with any other row.
  bool spans_rows(const TableColumn& column) const;

  // A row of sums, or a heading inside the table.
  bool is_totals() const;
  bool is_heading() const;

 private:
  struct Cell {
    std::string text{};
    std::size_t first_row = 0;
    std::size_t last_row = 0;
  };

  const Cell& cell(const TableColumn& column) const {
    return cells_[&column - table_.columns.data()];
  }

  const core::Tab& tab_;
  const BookingTable& table_;
  std::size_t row_;
  // One for each of the table's columns.
  std::vector<Cell> cells_;
};

}  // namespace orchestrator
