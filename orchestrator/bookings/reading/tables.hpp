// Finding the tables in a tab, and what each of their columns holds.
#pragma once

#include "orchestrator/bookings/booking_file.hpp"

namespace orchestrator {

struct TableColumn {
  std::size_t index;
  std::string heading;
  std::optional<HeadingMatch> match{};
};

struct BookingTable {
  std::size_t header_row = 0;
  // The rows below the header, up to the next one.
  std::size_t first_row = 0;
  std::size_t end_row = 0;
  // Each that has a heading or a match. Only `count` and the dates of age match more than one.
  std::vector<TableColumn> columns{};
  // Why its rows cannot be read, or "".
  std::string fault{};

  const TableColumn* find(Column column) const;
  bool has(Column column) const { return find(column) != nullptr; }
  const TableColumn* reference() const {
    return find(has(Column::booking) ? Column::booking : Column::bill);
  }
  // It names a booking, a customer and what is to be carried.
  bool is_complete() const;
};

// In order. With no complete header, the best attempt at one, which has a fault; or none.
std::vector<BookingTable> find_tables(const core::Tab& tab, const ColumnChoices& choices);

}  // namespace orchestrator
