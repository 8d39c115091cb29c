#include "orchestrator/bookings/columns.hpp"

#include <optional>

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace orchestrator {
namespace {

constexpr std::size_t title_rows_max = 30;

std::optional<Column> column_named(std::string_view heading) {
  static const std::map<Column, std::string_view> names = {
      {Column::booking,
       " BOOKING BOOKINGNO BOOKINGNUMBER BOOKINGREF BK BKG BKGNO SOBOOKING SOBK SOBKG MABOOKING "
       "SOBOOKINGBILL BOOKINGBILL "},
      {Column::customer, " CUSTOMER CUSTOMERNAME CLIENT KHACHHANG TENKHACHHANG KHACH KH CHUHANG "},
      {Column::type,
       " TYPE SIZE SIZETYPE CONTAINERTYPE CONTTYPE EQUIPMENT LOAI LOAICONT LOAICONTAINER "},
      {Column::quantity, " QUANTITY QTY SL SOLUONG SLCONT SOLUONGCONT QTYCONT VOLUME VOL "}};
  const auto key = core::compact(heading);
  for (const auto& [column, list] : names) {
    if (list.contains(" " + key + " ")) return column;
  }
  return std::nullopt;
}

// A header names the booking and something else, which a title such as "Booking" does not.
bool is_header(const core::CsvRow& row) {
  std::map<Column, int> seen;
  for (const auto& heading : row) {
    if (const auto column = column_named(heading)) ++seen[*column];
  }
  return seen.contains(Column::booking) && seen.size() > 1;
}

// Small whole numbers that do not simply count the rows.
bool looks_like_quantities(const BookingTable& table, std::size_t column) {
  if (std::string_view(" STT TT NO ")
          .contains(" " + core::compact(table.rows[table.header][column]) + " "))
    return false;
  bool above_one = false;
  for (auto i = table.header + 1; i < table.rows.size(); ++i) {
    if (column >= table.rows[i].size() || table.rows[i][column].empty()) continue;
    const auto value = core::parse_integer(table.rows[i][column]).value_or(0);
    if (value < 1 || value > 99) return false;
    above_one |= value > 1;
  }
  return above_one;
}

core::Result<BookingTable> map_columns(BookingTable table) {
  const auto& headings = table.rows[table.header];
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const auto column = column_named(headings[i]);
    if (!column) {
      if (!headings[i].empty()) table.ignored_columns.push_back(headings[i]);
    } else if (const auto [first, added] = table.columns.emplace(*column, i); !added) {
      return core::fail(core::Fault::invalid,
                        fmt::format(R"(The columns "{}" and "{}" mean the same. Rename one.)",
                                    headings[first->second], headings[i]));
    }
  }
  if (!table.columns.contains(Column::customer)) {
    return core::fail(core::Fault::invalid, "The header has no Customer column.");
  }
  if (!table.columns.contains(Column::type) && !table.columns.contains(Column::quantity)) {
    return core::fail(core::Fault::invalid, "The header has no Type column.");
  }
  for (std::size_t i = 0; i < headings.size() && !table.columns.contains(Column::quantity); ++i) {
    if (core::compact(headings[i]).empty() || column_named(headings[i]) ||
        !looks_like_quantities(table, i))
      continue;
    return core::fail(
        core::Fault::invalid,
        fmt::format(R"(There is no Quantity column, but "{}" may be one. Rename it, or add one.)",
                    headings[i]));
  }
  return table;
}

}  // namespace

std::string BookingTable::cell(const core::CsvRow& row, Column column) const {
  const auto found = columns.find(column);
  if (found == columns.end() || found->second >= row.size()) return "";
  return std::string(core::trim(core::compose(row[found->second])));
}

core::Result<BookingTable> read_booking_table(std::string_view text) {
  core::Error refusal{core::Fault::invalid,
                      "No header was found. The file needs a row that names the columns Booking, "
                      "Customer, Type and Quantity."};
  for (const char separator : {',', ';', '\t', '|'}) {
    auto rows = core::read_csv(text, separator);
    if (!rows) {
      refusal = rows.error();
      continue;
    }
    for (std::size_t i = 0; i < std::min(rows->size(), title_rows_max); ++i) {
      if (is_header((*rows)[i])) return map_columns({std::move(*rows), i});
    }
  }
  return std::unexpected(refusal);
}

}  // namespace orchestrator
