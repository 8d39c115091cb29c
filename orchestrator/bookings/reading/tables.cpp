#include "orchestrator/bookings/reading/tables.hpp"

#include <algorithm>
#include <set>

#include <re2/re2.h>

#include "core/base/text.hpp"
#include "core/records/size_type.hpp"
#include "orchestrator/bookings/reading/cells.hpp"

namespace orchestrator {
namespace {

constexpr std::size_t title_rows_max = 50;
constexpr std::size_t header_columns_max = 500;
constexpr std::size_t sample_rows_max = 200;

std::string_view raw_cell(const core::Tab& tab, std::size_t row, std::size_t column) {
  const bool exists = row < tab.rows.size() && column < tab.rows[row].size();
  return exists ? core::trim(tab.rows[row][column]) : "";
}

// A row of data nearly always has a long number, and this is much quicker than reading it.
bool may_be_header(const core::Cells& row) {
  static const RE2 long_number(R"(\d{5})");
  return row.size() > 1 && std::ranges::none_of(row, [](const std::string& cell) {
           return RE2::PartialMatch(cell, long_number);
         });
}

// Quicker still for most rows: words in two cells, and no number where the bookings stand.
bool may_end(const BookingTable& table, const core::Tab& tab, std::size_t row) {
  const auto has_digit = [](std::string_view cell) {
    return cell.find_first_of("0123456789") < cell.size();
  };
  const auto is_words = [&](const std::string& cell) { return !cell.empty() && !has_digit(cell); };
  const auto booking = raw_cell(tab, row, table.reference()->index);
  return std::ranges::count_if(tab.rows[row], is_words) > 1 && may_be_header(tab.rows[row]) &&
         (!has_digit(booking) || match_heading(booking));
}

std::size_t known_columns(const BookingTable& table) {
  std::set<std::pair<Column, std::string>> known;
  for (const auto& [index, heading, match] : table.columns) {
    if (match) known.emplace(match->column, match->counted_type);
  }
  return known.size();
}

std::string joined(const std::string& first, const std::string& second) {
  return std::string(core::trim(first + " " + second));
}

std::optional<HeadingMatch> match_under(const std::string& group, const std::string& heading) {
  if (group.empty() || heading.empty()) return match_heading(group + heading);
  for (const auto& both : {joined(group, heading), joined(heading, group)}) {
    if (auto match = match_heading(both); match && match->doubt < 2) return match;
  }
  // Under "Cước" or "Phí nâng", "Cont 20" is a price.
  static const RE2 money(R"(\b(?:cuoc|phi|gia|tien|chi ho|freight|fees?|price|costs?|rates?)\b)");
  auto match = match_heading(heading);
  if (match && match->column != Column::freight && RE2::PartialMatch(core::fold(group), money)) {
    return std::nullopt;
  }
  return match;
}

// A header of one row or two. In the upper of two, a heading spans the empty cells to its right.
BookingTable header_at(const core::Tab& tab, std::size_t row, std::size_t height,
                       const ColumnChoices& choices) {
  BookingTable table{row, row + height};
  const auto last = row + height - 1;
  const auto width = std::max(tab.rows[row].size(), tab.rows[last].size());
  std::string group;
  for (std::size_t index = 0; index < std::min(width, header_columns_max); ++index) {
    const std::string lower(raw_cell(tab, last, index));
    const std::string upper(height == 1 ? "" : raw_cell(tab, row, index));
    if (!upper.empty() || lower.empty()) group = upper;
    if (group.size() + lower.size() > 400) continue;
    TableColumn column{index, joined(group, lower), match_under(group, lower)};
    if (lower.empty()) group.clear();
    for (const auto& key : {core::column_letters(index), lower, column.heading}) {
      const auto chosen = choices.empty() ? choices.end() : choices.find(core::compact(key));
      if (chosen != choices.end()) column.match = chosen->second;
    }
    if (column.match || !column.heading.empty()) table.columns.push_back(std::move(column));
  }
  return table;
}

BookingTable best_header_at(const core::Tab& tab, std::size_t row, const ColumnChoices& choices) {
  auto one = header_at(tab, row, 1, choices);
  if (row + 1 == tab.rows.size() || !may_be_header(tab.rows[row + 1])) return one;
  // What stands under "Booking" is a booking, unless the heading is merged down over it.
  const auto* booking = one.reference();
  const auto below = booking == nullptr ? "" : raw_cell(tab, row + 1, booking->index);
  if (!below.empty() && !match_heading(below) && core::compact(below) != "SO") return one;
  auto two = header_at(tab, row, 2, choices);
  const auto known = known_columns(two);
  const bool is_better =
      known > known_columns(one) && known > known_columns(header_at(tab, row + 1, 1, choices));
  return is_better ? two : one;
}

// Whether most of the column's first cells pass.
bool holds_mostly(const core::Tab& tab, const BookingTable& table, std::size_t column,
                  const auto& passes) {
  int balance = 0;
  const auto end = std::min(table.end_row, table.first_row + sample_rows_max);
  for (auto row = table.first_row; row < end; ++row) {
    const auto text = clean_cell(raw_cell(tab, row, column));
    const bool is_booking = !raw_cell(tab, row, table.find(Column::customer)->index).empty();
    if (!text.empty() && is_booking) balance += passes(text) ? 1 : -1;
  }
  return balance > 0;
}

bool is_small_count(const std::string& text) { return read_count(text).value_or(100) < 100; }

// Some headings mean one thing in one firm and another in the next.
void judge_by_content(const core::Tab& tab, BookingTable& table) {
  const auto is_type = [](const std::string& text) {
    return core::parse_size_type(text) || !read_counted_types(text).empty();
  };
  const auto is_direction = [](const std::string& text) {
    return read_direction(text).has_value();
  };
  const auto has_day = [](const std::string& text) {
    return text.find_first_of("/-") < text.size();
  };
  for (auto& [index, heading, match] : table.columns) {
    if (!match || match->doubt < 0) continue;
    const auto becomes = [&, at = index](Column from, const auto& passes, Column to) {
      if (match->column == from && holds_mostly(tab, table, at, passes)) match = {to, 3};
    };
    becomes(Column::container, is_type, Column::type);
    becomes(Column::container, is_small_count, Column::quantity);
    becomes(Column::type, is_direction, Column::direction);
    becomes(Column::cut_off_time, has_day, Column::cut_off);
    becomes(Column::planned_time, has_day, Column::planned);
  }
}

void settle_rivals(BookingTable& table) {
  std::map<Column, TableColumn*> best;
  auto order = std::vector<TableColumn*>();
  for (auto& column : table.columns) {
    if (column.match) order.push_back(&column);
  }
  std::ranges::stable_sort(order, {}, [](const auto* column) { return column->match->doubt; });
  for (auto* rival : order) {
    const auto column = rival->match->column;
    if (column == Column::count || column == Column::date || column == Column::order_date) continue;
    const auto [first, is_first] = best.emplace(column, rival);
    if (is_first) continue;
    if (column == Column::planned) {
      rival->match = {Column::date};
      continue;
    }
    const bool is_needed = column == Column::booking || column == Column::customer ||
                           column == Column::type || column == Column::quantity;
    if (is_needed && first->second->match->doubt == rival->match->doubt) {
      table.fault = fmt::format("The columns {} and {} mean the same. Rename one.",
                                quoted_cell(first->second->heading), quoted_cell(rival->heading));
    }
    rival->match.reset();
  }
}

// Rather than take each row for one container when it may be several.
void suspect_quantity(const core::Tab& tab, BookingTable& table, const ColumnChoices& choices) {
  static const RE2 row_number("|S?TT|NO|SOTT|SOTHUTU|ID|INDEX|ROW");
  if (table.has(Column::quantity) || table.has(Column::count) || table.has(Column::container))
    return;
  for (const auto& [index, heading, match] : table.columns) {
    const auto key = core::compact(heading);
    if (match || RE2::FullMatch(key, row_number) || choices.contains(key) ||
        choices.contains(core::column_letters(index))) {
      continue;
    }
    bool is_several = false;
    const auto is_count = [&](const std::string& text) {
      is_several |= read_count(text) > 1;
      return is_small_count(text);
    };
    if (holds_mostly(tab, table, index, is_count) && is_several) {
      table.fault = fmt::format(
          "There is no Quantity column, but {0} may be one. Rename it, or "
          "import with columns={1}:quantity or columns={1}:ignore.",
          quoted_cell(heading), core::column_letters(index));
    }
  }
}

std::string missing_column(const BookingTable& table) {
  const auto has_any = [&](std::initializer_list<Column> columns) {
    return std::ranges::any_of(columns, [&](Column column) { return table.has(column); });
  };
  if (table.reference() == nullptr) return "Booking";
  if (!table.has(Column::customer)) return "Customer";
  const bool has_boxes = has_any({Column::type, Column::size, Column::quantity, Column::count,
                                  Column::container, Column::container_and_seal});
  return has_boxes ? "" : "Type";
}

}  // namespace

const TableColumn* BookingTable::find(Column column) const {
  const auto found = std::ranges::find_if(
      columns, [&](const TableColumn& one) { return one.match && one.match->column == column; });
  return found == columns.end() ? nullptr : &*found;
}

bool BookingTable::is_complete() const { return missing_column(*this).empty(); }

std::vector<BookingTable> find_tables(const core::Tab& tab, const ColumnChoices& choices) {
  // A column chosen by its letter would make a header of any row, so headings must be known too.
  const auto is_header = [&](const BookingTable& table, std::size_t known_min) {
    const auto height = table.first_row - table.header_row;
    return known_columns(header_at(tab, table.header_row, height, {})) >= known_min;
  };
  std::vector<BookingTable> tables;
  BookingTable attempt;
  std::size_t titles = 0;
  for (std::size_t row = 0; row < tab.rows.size() && titles < title_rows_max; ++row) {
    titles += static_cast<std::size_t>(tables.empty() && !tab.rows[row].empty());
    if (tables.empty() ? tab.rows[row].empty() : !may_end(tables.back(), tab, row)) continue;
    auto table = best_header_at(tab, row, choices);
    if (table.is_complete() && is_header(table, tables.empty() ? 1 : 2)) {
      if (!tables.empty()) tables.back().end_row = row;
      row = table.first_row - 1;
      tables.push_back(std::move(table));
      tables.back().end_row = tab.rows.size();
    } else if (known_columns(table) > std::max<std::size_t>(known_columns(attempt), 1)) {
      attempt = std::move(table);
    }
  }
  for (auto& table : tables) {
    judge_by_content(tab, table);
    settle_rivals(table);
    if (!table.is_complete()) table.fault = "The header has no Type column.";
    if (table.fault.empty()) suspect_quantity(tab, table, choices);
  }
  if (tables.empty() && !attempt.columns.empty()) {
    attempt.fault = fmt::format("The header has no {} column.", missing_column(attempt));
    tables.push_back(std::move(attempt));
  }
  return tables;
}

}  // namespace orchestrator
