#include "orchestrator/sheets/flight.hpp"

#include <set>
#include <span>
#include <unordered_map>

#include <fmt/format.h>

#include "orchestrator/sheets/matching.hpp"

namespace orchestrator {
namespace {

using executors::cell_at;

constexpr auto nowhere = std::numeric_limits<std::size_t>::max();
// How far a header may have been pushed between two readings.
constexpr std::size_t header_drift_max = 50;
constexpr std::size_t changed_rows_max = 2000;

// How unlikely each explanation of a cell is. Below all of them counts how far a row has moved.
namespace unlikely {
constexpr std::int64_t new_row = std::int64_t{1} << 30;
constexpr std::int64_t missed = 2 * new_row;
constexpr std::int64_t hit_by_its_rows_write = 4 * new_row;
constexpr std::int64_t hit_by_another_write = 6 * new_row;
constexpr std::int64_t typed = 64 * new_row;
}  // namespace unlikely

// Sorting rewrites a formula's references, so any two formulas count as the same.
bool is_same_cell(const core::Json& one, const core::Json& other) {
  return one == other || (one.is_object() && other.is_object());
}

// Finds each row and column of a tab again, by what it holds. Rows that hold the same cannot be
// told apart, and need not be.
class TabChange {
 public:
  TabChange(const FlightTab& before, const core::Json& after,
            const std::vector<FlightWrite>& writes)
      : before_(before.entered), after_(after), old_rows_(after.size(), nowhere) {
    for (const auto& write : writes) {
      aimed_at_[write.row].push_back(&write);
      columns_given_[write.value].insert(write.column);
    }
    find_columns(before.header_row);
    // A cell that was emptied is cut off its row's end, so the old columns count too.
    auto width = width_of(after);
    for (const auto column : new_columns_)
      width = std::max(width, column == nowhere ? 0 : column + 1);
    for (std::size_t column = 0; column < width; ++column)
      old_columns_.push_back(place_in(new_columns_, column));
    find_changed_rows(find_unchanged_rows());
  }

  std::size_t header_row() const { return header_row_; }
  std::size_t width() const { return old_columns_.size(); }
  std::size_t new_row(std::size_t row) const { return place_in(old_rows_, row); }
  std::size_t new_column(std::size_t column) const {
    return column < new_columns_.size() ? new_columns_[column] : nowhere;
  }

  // What a cell, by its new place, held before.
  const core::Json& was(std::size_t row, std::size_t column) const {
    return cell_at(before_, old_rows_[row], old_columns_[column]);
  }

  // Whether its value was written to a place that its column may have had at the time.
  bool may_be_ours(std::size_t row, std::size_t column) const {
    const auto given = columns_given_.find(cell_at(after_, row, column));
    if (given == columns_given_.end()) return false;
    const auto old = old_columns_[column];
    if (old == nowhere) return true;
    const auto nearest = given->second.lower_bound(std::min(old, column));
    return nearest != given->second.end() && *nearest <= std::max(old, column);
  }

 private:
  static std::size_t place_in(const std::vector<std::size_t>& places, std::size_t wanted) {
    const auto found = std::ranges::find(places, wanted);
    return found == places.end() ? nowhere : found - places.begin();
  }

  static std::size_t width_of(const core::Json& rows) {
    std::size_t width = 0;
    for (const auto& row : rows) width = std::max(width, row.size());
    return width;
  }

  // By heading. One that has none, or has just been overwritten, stays beside its neighbour.
  void find_columns(std::size_t old_header) {
    const auto width = width_of(before_);
    std::size_t best = 0;
    new_columns_.assign(width, nowhere);
    for (std::size_t row = 0; row < std::min(after_.size(), old_header + header_drift_max); ++row) {
      const auto found = headings_in(old_header, row);
      const std::size_t count = width - std::ranges::count(found, nowhere);
      if (count > best) std::tie(best, header_row_, new_columns_) = std::tie(count, row, found);
    }
    for (std::size_t column = 0, next = 0; column < width; ++column) {
      if (new_columns_[column] == nowhere && place_in(new_columns_, next) == nowhere)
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

  // Of those that no write was aimed at. Returns the old rows that are left over.
  std::vector<std::size_t> find_unchanged_rows() {
    std::unordered_multimap<std::string, std::size_t> moved;
    std::vector<std::size_t> left;
    for (std::size_t row = 0; row < before_.size(); ++row) {
      auto text = contents(before_, row, false);
      if (aimed_at_.contains(row)) {
        left.push_back(row);
      } else if (row < after_.size() && text == contents(after_, row, true)) {
        old_rows_[row] = row;
      } else {
        moved.emplace(std::move(text), row);
      }
    }
    for (std::size_t row = 0; row < after_.size(); ++row) {
      if (old_rows_[row] != nowhere) continue;
      if (auto found = moved.extract(contents(after_, row, true))) old_rows_[row] = found.mapped();
    }
    for (const auto& [text, row] : moved) left.push_back(row);
    return left;
  }

  struct ChangedRow {
    std::size_t row;
    // By column.
    std::vector<bool> may_be_ours{};
  };

  // How unlikely it is that the old row, or with `nowhere` an empty one, has become this.
  std::int64_t unlikeliness(const ChangedRow& changed, std::size_t old) const {
    const auto aimed = aimed_at_.find(old);
    const auto writes = aimed == aimed_at_.end() ? Writes() : Writes(aimed->second);
    auto sum =
        old == nowhere
            ? unlikely::new_row
            : static_cast<std::int64_t>(std::max(old, changed.row) - std::min(old, changed.row));
    for (std::size_t column = 0; column < width(); ++column) {
      const auto& now = cell_at(after_, changed.row, column);
      const auto own = std::ranges::find(writes, old_columns_[column], &FlightWrite::column);
      if (own != writes.end() && (*own)->value == now) continue;
      if (is_same_cell(cell_at(before_, old, old_columns_[column]), now)) {
        sum += own == writes.end() ? 0 : unlikely::missed;
      } else if (!changed.may_be_ours[column]) {
        sum += unlikely::typed;
      } else {
        const bool is_its_rows = std::ranges::count(writes, now, &FlightWrite::value) != 0;
        sum += is_its_rows ? unlikely::hit_by_its_rows_write : unlikely::hit_by_another_write;
      }
    }
    return sum;
  }

  // All at once, since a write can make a row look just like another.
  void find_changed_rows(std::vector<std::size_t> left) {
    std::vector<ChangedRow> changed;
    for (std::size_t row = 0; row < after_.size(); ++row) {
      if (old_rows_[row] != nowhere) continue;
      ChangedRow one{row};
      for (std::size_t column = 0; column < width(); ++column)
        one.may_be_ours.push_back(may_be_ours(row, column));
      if (left.size() <= changed_rows_max || std::ranges::count(one.may_be_ours, true) != 0)
        changed.push_back(std::move(one));
    }
    std::vector<std::int64_t> as_new;
    as_new.reserve(changed.size());
    for (const auto& one : changed) as_new.push_back(unlikeliness(one, nowhere));
    left.resize(left.size() + changed.size(), nowhere);
    const auto places =
        cheapest_matching(changed.size(), left.size(), [&](std::size_t item, std::size_t place) {
          return left[place] == nowhere ? as_new[item] : unlikeliness(changed[item], left[place]);
        });
    for (std::size_t i = 0; i < changed.size(); ++i) old_rows_[changed[i].row] = left[places[i]];
  }

  using Writes = std::span<const FlightWrite* const>;

  const core::Json& before_;
  const core::Json& after_;
  // By old row.
  std::map<std::size_t, std::vector<const FlightWrite*>> aimed_at_;
  // Where each value was written.
  std::map<core::Json, std::set<std::size_t>> columns_given_;
  std::size_t header_row_ = 0;
  // For each old column, for each new column, and for each new row.
  std::vector<std::size_t> new_columns_;
  std::vector<std::size_t> old_columns_;
  std::vector<std::size_t> old_rows_;
};

// A formula's references may have moved, so only a person can enter it again.
core::Json restorable(const core::Json& was) { return was.is_object() ? "" : was; }

std::string accident_at(const executors::SheetTab& tab, std::size_t row, std::size_t column,
                        const core::Json& was) {
  return fmt::format(
      "{}!{}{}: {} landed here, and is taken back.{}", tab.shown.name, core::column_letters(column),
      row + 1, cell_at(tab.entered, row, column).dump(),
      was.is_object() ? " Enter this formula again: " + was.value("formula", "") : "");
}

void read_tab_back(Landing& landing, const FlightTab& before, const executors::SheetTab& tab,
                   const std::vector<FlightWrite>& writes) {
  using Place = std::pair<std::size_t, std::size_t>;
  const TabChange change(before, tab.entered, writes);
  std::set<Place> landed;
  std::set<core::Json> astray;
  std::map<Place, core::Json> owed;
  for (const auto& write : writes) {
    // What a repair was to take back may be found in a row that looks the same.
    if (write.case_id == 0) astray.insert(cell_at(before.entered, write.row, write.column));
    const Place place(change.new_row(write.row), change.new_column(write.column));
    const bool is_found = place.first != nowhere && place.second != nowhere;
    if (is_found && cell_at(tab.entered, place.first, place.second) == write.value) {
      landed.insert(place);
      landing.landed.push_back(write);
      continue;
    }
    astray.insert(write.value);
    if (is_found && write.case_id == 0) owed[place] = write.value;
  }

  Flight& repairs = landing.repairs;
  const auto repair = [&](const Place& place, const core::Json& value) {
    repairs.writes.push_back({tab.id, place.first, place.second, value});
    repairs.before.try_emplace(tab.id, change.header_row(), tab.entered);
  };
  // A value that has not gone astray was typed by a person, even if we wrote the like.
  for (std::size_t row = 0; row < tab.entered.size() && !astray.empty(); ++row) {
    for (std::size_t column = 0; column < change.width(); ++column) {
      const auto& now = cell_at(tab.entered, row, column);
      const auto& was = change.was(row, column);
      if (is_same_cell(was, now) || landed.contains({row, column}) ||
          !change.may_be_ours(row, column) || !astray.contains(now)) {
        continue;
      }
      const auto older = owed.extract({row, column});
      repair({row, column}, older ? older.mapped() : restorable(was));
      landing.accidents.push_back(accident_at(tab, row, column, was));
    }
  }
  // A repair that missed is still owed, unless the cell has changed since.
  for (const auto& [place, value] : owed) {
    if (cell_at(tab.entered, place.first, place.second) == change.was(place.first, place.second))
      repair(place, value);
  }
}

}  // namespace

Landing read_back(const Flight& flight, const std::vector<executors::SheetTab>& tabs) {
  Landing landing;
  for (const auto& tab : tabs) {
    if (!flight.before.contains(tab.id)) continue;
    std::vector<FlightWrite> writes;
    std::ranges::copy_if(flight.writes, std::back_inserter(writes),
                         [&](const FlightWrite& write) { return write.tab == tab.id; });
    read_tab_back(landing, flight.before.at(tab.id), tab, writes);
  }
  return landing;
}

}  // namespace orchestrator
