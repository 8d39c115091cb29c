#include "orchestrator/sheets/cells.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/names.hpp"
#include "core/base/text.hpp"
#include "executors/validation/validators.hpp"
#include "orchestrator/bookings/pairing.hpp"
#include "orchestrator/bookings/reading/cells.hpp"

namespace orchestrator {
namespace {

using RowMoves = std::vector<const core::Move*>;

constexpr const char* box_and_seal_column = "container_and_seal";
constexpr const char* status_column = "status";

std::string text_written(const RememberedRows& remembered, core::Id move,
                         const std::string& column) {
  const auto row = remembered.find(move);
  const bool is_known = row != remembered.end() && row->second.cells.contains(column);
  return is_known ? row->second.cells.at(column).text : "";
}

// Lists go by position, so they wait until each of the row's boxes has its value.
std::optional<std::string> wanted_text(const RowMoves& moves, const std::string& column,
                                       const WritableColumns& writable) {
  std::vector<std::string> values;
  for (const auto* move : moves) {
    if (move->is_free()) continue;
    if (column == status_column) {
      values.push_back(value_in(writable.stages, move->stage()));
    } else {
      values.push_back(column == box_and_seal_column ? move->numbers() : move->fact(column));
    }
  }
  const bool are_same = std::ranges::adjacent_find(values, std::not_equal_to()) == values.end();
  if (values.empty() || (are_same && values.front().empty())) return "";
  const bool has_all = values.size() == moves.size();
  if (column == core::fact::container ||
      (column == core::fact::seal && std::ranges::count(values, "") == 0))
    return fmt::format("{}", fmt::join(values, ", "));
  if (has_all && are_same) return values.front();
  const bool is_truck = core::topic_of(column) == "trucks";
  if (is_truck && has_all && std::ranges::count(values, "") == 0)
    return fmt::format("{}", fmt::join(values, ", "));
  return std::nullopt;
}

// People drop a seal's letters, a plate's first digits and a driver's family name.
bool says_the_same(const std::string& column, const std::string& typed, const std::string& wanted) {
  const auto one = core::compact(typed);
  const auto other = core::compact(wanted);
  if (one.empty() || other.empty()) return one == other;
  if (column == core::fact::seal) return executors::same_seal(one, other);
  return core::topic_of(column) == "trucks" ? other.ends_with(one) : one == other;
}

CellPlan::Kind kind_for(const CellPlan& plan, const core::Case& record,
                        const RememberedRows& remembered) {
  using enum CellPlan::Kind;
  const auto& column = plan.write.column_name;
  const auto typed = plan.cell.text();
  const std::string wanted = plan.write.value;
  if (says_the_same(column, typed, wanted)) return agrees;
  bool is_ours = false;
  bool was_written = false;
  for (const auto& [move, row] : remembered) {
    const auto cell = row.cells.find(column);
    // A move that the case has lost leaves its row to the others.
    const bool is_here = plan.write.moves.contains(move);
    if (cell == row.cells.end() || (!is_here && record.move(move) != nullptr)) continue;
    is_ours |= (!typed.empty() && cell->second.text == typed) ||
               (is_here && cell->second.may_replace == typed);
    was_written |= is_here && !cell->second.text.empty();
  }
  if (wanted.empty() && !is_ours) return agrees;
  if (plan.cell.is_fixed()) return fixed;
  return is_ours || (typed.empty() && !was_written) ? write : conflict;
}

void tie_rows_to_moves(std::vector<BookedBox>& boxes, const core::Case& record,
                       const RememberedRows& remembered) {
  const auto number_of = [](const BookedBox& box) {
    return value_in(box.values, core::fact::container);
  };
  std::vector<core::Id> vanished;
  for (const auto& [move, row] : remembered) {
    if (row.container.empty()) continue;
    const auto box = std::ranges::find(boxes, row.container, number_of);
    if (box != boxes.end()) {
      box->move = move;
    } else if (const auto* now = record.move(move);
               now != nullptr &&
               std::ranges::count(boxes, now->fact(core::fact::container), number_of) == 0) {
      vanished.push_back(move);
    }
  }
  // A new number where one of ours has gone is that row retyped, and not a further box.
  for (const auto move : vanished) {
    const auto retyped = std::ranges::find_if(boxes, [&](const BookedBox& box) {
      return box.move == 0 && !number_of(box).empty() &&
             record.move_with(core::fact::container, number_of(box)) == nullptr;
    });
    if (retyped != boxes.end()) retyped->move = move;
  }
}

}  // namespace

std::string SheetReading::Cell::text() const {
  const auto& cells = tab->shown.rows[row];
  return column < cells.size() ? clean_cell(cells[column]) : "";
}

bool SheetReading::Cell::is_fixed() const {
  return executors::cell_at(tab->entered, row, column).is_object() ||
         std::ranges::any_of(tab->shown.merges, [&](const core::MergedCells& merge) {
           const bool is_inside = merge.first_row <= row && row <= merge.last_row &&
                                  merge.first_column <= column && column <= merge.last_column;
           return is_inside && (merge.first_row != merge.last_row || merge.first_column != column);
         });
}

std::string SheetReading::Cell::name() const {
  return fmt::format("{}!{}{}", tab->shown.name, core::column_letters(column), row + 1);
}

std::optional<SheetReading::Cell> SheetReading::find(const RowPlace& place,
                                                     const std::string& column) const {
  const auto tab =
      std::ranges::find(tabs, place.tab, [](const auto& one) { return one.shown.name; });
  const TabReading* table = nullptr;
  for (const auto& one : file.tabs) {
    if (one.name == place.tab && one.header_row < place.row) table = &one;
  }
  if (table == nullptr) return std::nullopt;
  for (const auto& [index, heading, read_as] : table->columns) {
    if (read_as && name_of(*read_as) == column)
      return Cell{&*tab, static_cast<std::size_t>(table->header_row - 1),
                  static_cast<std::size_t>(place.row - 1), index};
  }
  return std::nullopt;
}

Booking without_own_cells(Booking booking, const SheetReading& sheet, const core::Case& record,
                          const RememberedRows& remembered) {
  tie_rows_to_moves(booking.boxes, record, remembered);
  for (auto& box : booking.boxes) {
    const auto* holder =
        record.move_with(core::fact::container, value_in(box.values, core::fact::container));
    const auto is_ours = [&](const std::string& column) {
      const auto cell = sheet.find(box.place, column);
      const auto move = box.move == 0 && holder != nullptr ? holder->id : box.move;
      return cell && !cell->text().empty() &&
             cell->text() == text_written(remembered, move, column);
    };
    // A seal typed beside our container is a source for the driver's photo, not yet a fact.
    std::erase_if(box.values, [&](const auto& one) {
      return (box.move != 0 && core::is_claimed_fact(one.first)) || is_ours(one.first);
    });
    box.finished &= !is_ours(status_column);
  }
  return booking;
}

std::vector<CellPlan> plan_cells(const Booking& booking, const SheetReading& sheet,
                                 const core::Case& record, const RememberedBooking& imported,
                                 const RememberedRows& remembered,
                                 const WritableColumns& writable) {
  const auto boxes = without_own_cells(booking, sheet, record, remembered).boxes;
  const auto pairings = pair_boxes(boxes, record, imported, {});
  std::map<std::pair<std::string, int>, RowMoves> rows;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    if (pairings[i].move != nullptr)
      rows[{boxes[i].place.tab, boxes[i].place.row}].push_back(pairings[i].move);
  }
  std::vector<CellPlan> plans;
  for (const auto& [place, moves] : rows) {
    std::map<core::Id, std::string> containers;
    for (const auto* move : moves) {
      if (move->facts.contains(core::fact::container))
        containers[move->id] = move->fact(core::fact::container);
    }
    if (containers.empty()) continue;
    std::vector<CellPlan> row;
    for (const auto& column : writable.names) {
      const auto cell = sheet.find({place.first, place.second}, column);
      const auto wanted = wanted_text(moves, column, writable);
      if (!cell || !wanted) continue;
      auto& plan = row.emplace_back(CellPlan::Kind::agrees, *cell,
                                    FlightWrite{cell->tab->id, cell->row, cell->column, *wanted,
                                                record.id, column, containers});
      plan.kind = kind_for(plan, record, remembered);
    }
    // A seal or a truck must never stand beside a container that is not its own.
    const auto is_in_doubt = [](const CellPlan& plan) {
      return plan.write.column_name.starts_with(core::fact::container) &&
             (plan.kind == CellPlan::Kind::conflict || plan.kind == CellPlan::Kind::fixed);
    };
    if (std::ranges::any_of(row, is_in_doubt)) std::erase_if(row, std::not_fn(is_in_doubt));
    std::ranges::move(row, std::back_inserter(plans));
  }
  return plans;
}

}  // namespace orchestrator
