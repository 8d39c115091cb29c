#include "orchestrator/sheets/flight.hpp"

#include <set>
#include <unordered_map>

#include <fmt/format.h>

namespace orchestrator {
namespace {

using executors::cell_at;

constexpr auto nowhere = std::numeric_limits<std::size_t>::max();
// How far down a header may have been pushed, and how many cells of a row a person may have
// changed, between two readings.
constexpr std::size_t header_drift_max = 50;
constexpr std::size_t edits_in_a_row_max = 2;
constexpr std::size_t changed_rows_max = 2000;

// Sorting rewrites a formula's references, so any two formulas count as the same.
bool is_same_cell(const core::Json& one, const core::Json& other) {
  return one == other || (one.is_object() && other.is_object());
}

// Finds each row and column of a tab again, by what it holds.
class TabChange {
 public:
  TabChange(const FlightTab& before, const core::Json& after, std::set<core::Json> written)
      : before_(before.entered),
        after_(after),
        written_(std::move(written)),
        old_rows_(after.size(), nowhere) {
    find_columns(before.header_row);
    find_changed_rows(find_unchanged_rows());
  }

  std::size_t header_row() const { return header_row_; }
  std::size_t old_row(std::size_t row) const { return old_rows_[row]; }
  std::size_t old_column(std::size_t column) const { return place_in(new_columns_, column); }
  std::size_t new_row(std::size_t row) const { return place_in(old_rows_, row); }
  std::size_t new_column(std::size_t column) const {
    return column < new_columns_.size() ? new_columns_[column] : nowhere;
  }

  // Rows that held the same cannot be told apart, and need not be.
  bool were_alike(std::size_t one, std::size_t other) const {
    return one != nowhere && contents(before_, one, false) == contents(before_, other, false);
  }

 private:
  static std::size_t place_in(const std::vector<std::size_t>& places, std::size_t wanted) {
    const auto found = std::ranges::find(places, wanted);
    return found == places.end() ? nowhere : found - places.begin();
  }

  // By heading. One that has none, or has just been overwritten, stays beside its neighbour.
  void find_columns(std::size_t old_header) {
    std::size_t width = 0;
    for (const auto& row : before_) width = std::max(width, row.size());
    std::size_t best = 0;
    new_columns_.assign(width, nowhere);
    for (std::size_t row = 0; row < std::min(after_.size(), old_header + header_drift_max); ++row) {
      const auto found = headings_in(old_header, row);
      const std::size_t count = width - std::ranges::count(found, nowhere);
      if (count > best) std::tie(best, header_row_, new_columns_) = std::tie(count, row, found);
    }
    for (std::size_t column = 0, next = 0; column < width; ++column) {
      if (new_columns_[column] == nowhere && old_column(next) == nowhere)
        new_columns_[column] = next;
      if (new_columns_[column] != nowhere) next = new_columns_[column] + 1;
    }
  }

  std::vector<std::size_t> headings_in(std::size_t old_header, std::size_t row) const {
    std::vector<std::size_t> found(new_columns_.size(), nowhere);
    for (std::size_t column = 0; column < found.size(); ++column) {
      const auto& heading = cell_at(before_, old_header, column);
      for (std::size_t at = 0; heading != "" && found[column] == nowhere && at < after_[row].size();
           ++at) {
        if (after_[row][at] == heading && place_in(found, at) == nowhere) found[column] = at;
      }
    }
    return found;
  }

  std::string contents(const core::Json& rows, std::size_t row, bool is_after) const {
    std::string text;
    for (std::size_t column = 0; column < new_columns_.size(); ++column) {
      if (new_columns_[column] == nowhere) continue;
      const auto& cell = cell_at(rows, row, is_after ? new_columns_[column] : column);
      text += cell.is_object() ? "=" : cell.dump();
      text += ',';
    }
    return text;
  }

  // Returns the old rows that are left over.
  std::vector<std::size_t> find_unchanged_rows() {
    std::unordered_multimap<std::string, std::size_t> moved;
    for (std::size_t row = 0; row < before_.size(); ++row) {
      auto text = contents(before_, row, false);
      if (row < after_.size() && text == contents(after_, row, true)) {
        old_rows_[row] = row;
      } else {
        moved.emplace(std::move(text), row);
      }
    }
    for (std::size_t row = 0; row < after_.size(); ++row) {
      if (old_rows_[row] != nowhere) continue;
      if (auto found = moved.extract(contents(after_, row, true))) old_rows_[row] = found.mapped();
    }
    std::vector<std::size_t> left;
    left.reserve(moved.size());
    for (const auto& [text, row] : moved) left.push_back(row);
    return left;
  }

  // How many cells differ by another hand than ours, and how many by ours.
  std::pair<std::size_t, std::size_t> distance(std::size_t old_row, std::size_t row) const {
    std::pair<std::size_t, std::size_t> edits;
    bool shares = false;
    for (std::size_t column = 0; column < new_columns_.size(); ++column) {
      if (new_columns_[column] == nowhere) continue;
      const auto& now = cell_at(after_, row, new_columns_[column]);
      const bool is_same = is_same_cell(cell_at(before_, old_row, column), now);
      shares |= is_same && now != "";
      if (!is_same) ++(written_.contains(now) ? edits.second : edits.first);
    }
    return shares ? edits : std::pair(nowhere, nowhere);
  }

  // The closest pairs first.
  void find_changed_rows(const std::vector<std::size_t>& left) {
    const bool are_many = left.size() > changed_rows_max;
    const auto is_ours = [&](const core::Json& cell) { return written_.contains(cell); };
    std::vector<std::array<std::size_t, 5>> pairs;
    for (std::size_t row = 0; row < after_.size(); ++row) {
      if (old_rows_[row] != nowhere || (are_many && std::ranges::none_of(after_[row], is_ours)))
        continue;
      for (const auto old : left) {
        const auto [theirs, ours] = distance(old, row);
        if (theirs <= edits_in_a_row_max)
          pairs.push_back({theirs, ours, std::max(old, row) - std::min(old, row), old, row});
      }
    }
    std::ranges::sort(pairs);
    std::set<std::size_t> taken;
    for (const auto& [theirs, ours, shift, old, row] : pairs) {
      if (old_rows_[row] == nowhere && taken.insert(old).second) old_rows_[row] = old;
    }
  }

  const core::Json& before_;
  const core::Json& after_;
  std::set<core::Json> written_;
  std::size_t header_row_ = 0;
  // For each old column, and for each new row.
  std::vector<std::size_t> new_columns_;
  std::vector<std::size_t> old_rows_;
};

struct ChangedCell {
  std::size_t row;
  std::size_t column;
  const core::Json* was;
};

std::vector<ChangedCell> changed_cells(const TabChange& change, const core::Json& before,
                                       const core::Json& after) {
  std::size_t width = 0;
  for (const auto* rows : {&before, &after}) {
    for (const auto& row : *rows) width = std::max(width, row.size());
  }
  std::vector<ChangedCell> cells;
  for (std::size_t column = 0; column < width + header_drift_max; ++column) {
    const auto old_column = change.old_column(column);
    for (std::size_t row = 0; row < after.size(); ++row) {
      const auto& was = cell_at(before, change.old_row(row), old_column);
      if (!is_same_cell(was, cell_at(after, row, column))) cells.push_back({row, column, &was});
    }
  }
  return cells;
}

void read_tab_back(Landing& landing, const FlightTab& before, const executors::SheetTab& tab,
                   std::vector<FlightWrite> open) {
  std::set<core::Json> written;
  for (const auto& write : open) written.insert(write.value);
  const TabChange change(before, tab.entered, written);
  auto cells = changed_cells(change, before.entered, tab.entered);

  // Each write explains one changed cell at most: first those where it belongs.
  const auto explain = [&](const ChangedCell& cell,
                           bool must_belong) -> std::optional<FlightWrite> {
    const auto found = std::ranges::find_if(open, [&](const FlightWrite& write) {
      return write.value == cell_at(tab.entered, cell.row, cell.column) &&
             (!must_belong || (change.new_column(write.column) == cell.column &&
                               change.were_alike(change.old_row(cell.row), write.row)));
    });
    if (found == open.end()) return std::nullopt;
    auto write = std::move(*found);
    open.erase(found);
    return write;
  };
  std::erase_if(cells, [&](const ChangedCell& cell) {
    const auto write = explain(cell, true);
    if (write) landing.landed.push_back(*write);
    return write.has_value();
  });

  auto& repairs = landing.repairs.writes;
  const auto repairs_before = repairs.size();
  const auto unlanded = open;
  for (const auto& cell : cells) {
    const auto write = explain(cell, false);
    if (!write) continue;
    // Its references may have moved, so only a person can enter it again.
    const bool was_formula = cell.was->is_object();
    repairs.push_back({tab.id, cell.row, cell.column, was_formula ? "" : *cell.was});
    landing.accidents.push_back(fmt::format(
        "{}!{}{}: {} landed here, and is taken back.{}", tab.shown.name,
        core::column_letters(cell.column), cell.row + 1, write->value.dump(),
        was_formula ? " Enter this formula again: " + cell.was->value("formula", "") : ""));
  }
  // A repair that missed is still owed, unless the cell has changed since.
  for (const auto& write : unlanded) {
    const auto row = change.new_row(write.row);
    const auto column = change.new_column(write.column);
    if (write.case_id != 0 || row == nowhere || column == nowhere) continue;
    const auto hit = std::ranges::find_if(repairs, [&](const FlightWrite& other) {
      return std::tie(other.tab, other.row, other.column) == std::tie(tab.id, row, column);
    });
    if (hit != repairs.end()) {
      hit->value = write.value;
    } else if (cell_at(tab.entered, row, column) ==
               cell_at(before.entered, write.row, write.column)) {
      repairs.push_back({tab.id, row, column, write.value});
    }
  }
  if (repairs.size() > repairs_before)
    landing.repairs.before[tab.id] = {change.header_row(), tab.entered};
}

}  // namespace

Landing read_back(const Flight& flight, const std::vector<executors::SheetTab>& tabs) {
  Landing landing;
  for (const auto& tab : tabs) {
    if (!flight.before.contains(tab.id)) continue;
    std::vector<FlightWrite> writes;
    std::ranges::copy_if(flight.writes, std::back_inserter(writes),
                         [&](const FlightWrite& write) { return write.tab == tab.id; });
    read_tab_back(landing, flight.before.at(tab.id), tab, std::move(writes));
  }
  return landing;
}

}  // namespace orchestrator
