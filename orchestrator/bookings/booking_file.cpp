#include "orchestrator/bookings/booking_file.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/text.hpp"
#include "core/records/customers.hpp"
#include "core/records/size_type.hpp"
#include "orchestrator/bookings/columns.hpp"

namespace orchestrator {
namespace {

constexpr std::size_t rows_max = 200'000;
constexpr int file_moves_max = 500'000;
constexpr int booking_moves_max = 1000;
constexpr std::size_t reference_letters_max = 40;

using Quantities = std::map<std::string, int>;

template <class... Values>
std::unexpected<core::Error> bad_row(fmt::format_string<Values...> text, Values&&... values) {
  return core::fail(core::Fault::invalid, fmt::format(text, std::forward<Values>(values)...));
}

int total_of(const Quantities& quantities) {
  int total = 0;
  for (const auto& [type, count] : quantities) total += count;
  return total;
}

// "2x40HC", "40HCx2", or "1x20DC + 2x40HC". Empty if the cell is not of that form.
Quantities counted_types(std::string cell) {
  static const RE2 term(R"(\s*(\d{1,4})\s*[xX×*]\s*([^+,;&/]+)[+,;&/]?)");
  static const RE2 count_last(R"(^([^xX×*]*[A-Za-z])\s*[xX×*]\s*(\d+)$)");
  RE2::Replace(&cell, count_last, R"(\2x\1)");
  re2::StringPiece rest(cell);
  Quantities quantities;
  int count = 0;
  std::string name;
  while (RE2::Consume(&rest, term, &count, &name)) {
    const auto type = core::parse_size_type(name);
    if (!type || count == 0 || total_of(quantities) > booking_moves_max) return {};
    quantities[*type] += count;
  }
  return rest.empty() ? quantities : Quantities();
}

core::Result<Quantities> read_quantities(const std::string& type, const std::string& quantity,
                                         bool has_quantity_column) {
  // Three zeros could be thousands, so only one or two are taken for decimals.
  static const RE2 whole_number(R"(\+?(\d{1,6})(?:[.,]00?)?(?i:\s*conts?)?)");
  int count = 0;
  const bool is_number = RE2::FullMatch(quantity, whole_number, &count);
  const auto code = core::parse_size_type(type);
  if (auto counted = counted_types(type); !counted.empty()) {
    if (quantity.empty() || count == total_of(counted)) return counted;
    return bad_row(R"(The type "{:.40}" and the quantity "{:.40}" disagree.)", type, quantity);
  }
  if (auto counted = counted_types(quantity);
      !counted.empty() &&
      (type.empty() || (counted.size() == 1 && counted.begin()->first == code))) {
    return counted;
  }
  if (!code) return bad_row("The type \"{:.40}\" is not a container type such as 40HC.", type);
  // With no such column, each row is one container.
  if (!has_quantity_column) return Quantities{{*code, 1}};
  if (!is_number || count == 0) {
    return bad_row("The quantity \"{:.40}\" is not a whole number above zero.", quantity);
  }
  return Quantities{{*code, count}};
}

// Some programs write a whole number as 235679376462.0.
std::string reference_in(const BookingTable& table, const core::CsvRow& row) {
  static const RE2 as_decimal(R"(^(\d{6,})[.,]00?$)");
  auto reference = table.cell(row, Column::booking);
  RE2::Replace(&reference, as_decimal, R"(\1)");
  return reference;
}

core::Result<Booking> read_row(const BookingTable& table, const core::CsvRow& row) {
  static const RE2 rounded(R"(\d([.,]\d+)?[eE]\+\d+|\d[.,]\d+[eE]\d+)");
  Booking booking{reference_in(table, row), table.cell(row, Column::customer)};
  static const RE2 placeholder("|NA|TBA|TBC|REF|VALUE|CHUACO");
  if (RE2::FullMatch(core::compact(booking.reference), placeholder))
    return bad_row("The booking number is missing.");
  if (core::count_letters(booking.reference) > reference_letters_max) {
    return bad_row("The booking number is over {} characters long.", reference_letters_max);
  }
  if (RE2::FullMatch(booking.reference, rounded)) {
    return bad_row("A spreadsheet has rounded the booking number to {}. Format the column as text.",
                   booking.reference);
  }
  if (booking.customer.empty()) return bad_row("The customer is missing.");
  if (core::count_letters(booking.customer) > core::customer_letters_max) {
    return bad_row("The customer's name is over {} characters long.", core::customer_letters_max);
  }
  auto quantities =
      read_quantities(table.cell(row, Column::type), table.cell(row, Column::quantity),
                      table.columns.contains(Column::quantity));
  if (!quantities) return std::unexpected(quantities.error());
  booking.quantities = std::move(*quantities);
  return booking;
}

core::Result<void> merge_row(Booking& booking, const Booking& row) {
  if (core::fold(booking.customer) != core::fold(row.customer)) {
    return bad_row("Row {} gives this booking to {}, not {}.", booking.row, booking.customer,
                   row.customer);
  }
  if (total_of(booking.quantities) + total_of(row.quantities) > booking_moves_max) {
    return bad_row("A booking has at most {} containers.", booking_moves_max);
  }
  for (const auto& [type, count] : row.quantities) booking.quantities[type] += count;
  return {};
}

BookingFile read_rows(const BookingTable& table) {
  BookingFile file{{}, {}, table.ignored_columns};
  std::map<std::string, std::size_t> places;
  std::set<std::string> short_of_rows;
  std::string above;
  for (auto i = table.header + 1; i < table.rows.size(); ++i) {
    const auto& cells = table.rows[i];
    const auto is_blank = [](const std::string& cell) { return core::fold(cell).empty(); };
    if (std::ranges::all_of(cells, is_blank) || cells == table.rows[table.header]) continue;
    const int number = static_cast<int>(i) + 1;
    const auto key = core::compact(reference_in(table, cells));
    if (!key.empty()) above = key;
    const auto row = read_row(table, cells);
    if (row && places.emplace(key, file.bookings.size()).second) {
      file.bookings.push_back({row->reference, row->customer, {}, number});
    }
    const auto merged =
        row ? merge_row(file.bookings[places[key]], *row) : std::unexpected(row.error());
    if (merged) continue;
    file.problems.push_back({number, merged.error().message});
    // With no number of its own, it may belong to the booking above, under a merged cell.
    short_of_rows.insert(key.empty() ? above : key);
  }
  for (const auto& [key, place] : places) file.bookings[place].whole = !short_of_rows.contains(key);
  std::erase_if(file.bookings, [](const Booking& booking) { return booking.quantities.empty(); });
  return file;
}

}  // namespace

core::Result<BookingFile> read_booking_file(std::string_view bytes) {
  if (bytes.starts_with("PK\x03\x04")) {
    return core::fail(core::Fault::invalid, "This is a workbook. Save it as CSV UTF-8.");
  }
  if (!core::is_text(bytes)) {
    return core::fail(core::Fault::invalid, "The file is not UTF-8 text. Save it as CSV UTF-8.");
  }
  if (bytes.starts_with("\uFEFF")) bytes.remove_prefix(std::string_view("\uFEFF").size());
  if (std::cmp_greater(std::max(std::ranges::count(bytes, '\n'), std::ranges::count(bytes, '\r')),
                       rows_max)) {
    return core::fail(core::Fault::too_large, fmt::format("The file has over {} rows.", rows_max));
  }
  const auto table = read_booking_table(bytes);
  if (!table) return std::unexpected(table.error());
  auto file = read_rows(*table);
  int moves = 0;
  for (const auto& booking : file.bookings) moves += total_of(booking.quantities);
  if (moves > file_moves_max) {
    return core::fail(core::Fault::too_large,
                      fmt::format("The file has over {} containers.", file_moves_max));
  }
  return file;
}

}  // namespace orchestrator
