#include "orchestrator/bookings/reading/table_row.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "core/base/text.hpp"
#include "core/records/container_number.hpp"
#include "orchestrator/bookings/reading/cells.hpp"

namespace orchestrator {
namespace {

// A tab's merges are in order.
std::size_t last_row_merged(const core::Tab& tab, std::size_t row, std::size_t column) {
  const auto start = [](const core::MergedCells& m) {
    return std::pair(m.first_row, m.first_column);
  };
  const auto found = std::ranges::lower_bound(tab.merges, std::pair(row, column), {}, start);
  return found != tab.merges.end() && start(*found) == std::pair(row, column) ? found->last_row
                                                                              : row;
}

}  // namespace

TableRow::TableRow(const core::Tab& tab, const BookingTable& table)
    : tab_(tab), table_(table), row_(table.first_row - 1), cells_(table.columns.size()) {}

bool TableRow::next() {
  while (++row_ < table_.end_row) {
    const auto& row = tab_.rows[row_];
    bool has_own = false;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      const auto& [index, heading, match] = table_.columns[i];
      if (!match || cells_[i].last_row >= row_) continue;
      cells_[i] = {index < row.size() ? clean_cell(row[index]) : "", row_,
                   last_row_merged(tab_, row_, index)};
      has_own |= !cells_[i].text.empty();
    }
    // With one row for each box, a row may have nothing of its own yet.
    const bool is_under_merge = !(*this)[Column::booking].empty() || !(*this)[Column::bill].empty();
    if (has_own || (is_under_merge && !row.empty())) return true;
  }
  return false;
}

const std::string& TableRow::operator[](Column column) const {
  static const std::string none;
  const auto* found = table_.find(column);
  return found == nullptr ? none : cell(*found).text;
}

const std::string& TableRow::operator[](const TableColumn& column) const {
  return cell(column).text;
}

bool TableRow::continues(const TableColumn& column) const { return cell(column).first_row < row_; }

bool TableRow::spans_rows(const TableColumn& column) const {
  return cell(column).first_row < cell(column).last_row;
}

bool TableRow::is_totals() const {
  static const RE2 label(
      R"((?:tong(?: cong| so| tien| cuoc| cont)?|cong|(?:grand |sub ?)?totals?|sum)(?: (?:thang|tuan|ngay|t\d|for|of).*)?[ :]*)");
  const auto is_label = [](const std::string& text) {
    return text.size() < 60 && RE2::FullMatch(core::fold(text), label);
  };
  const auto& reference =
      (*this)[Column::booking].empty() ? (*this)[Column::bill] : (*this)[Column::booking];
  if (!reference.empty()) return is_label(reference);
  // "Công" is also a driver's name.
  return (*this)[Column::container].empty() && (*this)[Column::driver].empty() &&
         std::ranges::any_of(tab_.rows[row_], is_label);
}

bool TableRow::is_heading() const {
  static const RE2 code(R"([\w.-]*\d[\w.-]*)");
  const auto is_filled = [](const Cell& one) { return !one.text.empty(); };
  if (std::ranges::count_if(cells_, is_filled) != 1) return false;
  const auto found = std::ranges::find_if(cells_, is_filled);
  switch (table_.columns[found - cells_.begin()].match->column) {
    case Column::booking:
    case Column::bill:
      return !RE2::FullMatch(found->text, code);
    case Column::container:
    case Column::container_and_seal:
      return !core::has_container_shape(core::compact(found->text).substr(0, 11));
    case Column::type:
    case Column::size:
    case Column::quantity:
    case Column::count:
      return !RE2::PartialMatch(found->text, "^\\d");
    default:
      return true;
  }
}

}  // namespace orchestrator
