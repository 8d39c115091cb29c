#include "executors/validation/placement.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/records/fleet.hpp"
#include "core/records/size_type.hpp"

namespace executors {
namespace {

using Placed = std::expected<const core::Move*, Doubt>;

std::unexpected<Doubt> unplaced(Doubt::Code code, std::string value = "", std::string other = "") {
  return std::unexpected(Doubt{code, std::move(value), std::move(other)});
}

Placed chosen_move(const ProposedMove& proposed, const core::Case& record) {
  const auto container = proposed.value(core::fact::container);
  const auto* move = record.move(proposed.move);
  if (move == nullptr) return unplaced(Doubt::Code::no_free_move, container);
  const auto held = move->fact(core::fact::container);
  if (!container.empty() && !held.empty() && held != container && held != proposed.replaces) {
    return unplaced(Doubt::Code::move_taken, container, held);
  }
  return move;
}

Placed fitting_move(const ProposedMove& proposed, const std::vector<const core::Move*>& moves) {
  const auto container = proposed.value(core::fact::container);
  const auto size = proposed.value(core::fact::size_type);
  if (moves.empty()) return unplaced(Doubt::Code::no_free_move, container);
  std::set<std::string> booked;
  for (const auto* move : moves) {
    if (move->booked_type.empty() ||
        (!size.empty() && core::same_size_type(size, move->booked_type)))
      return move;
    booked.insert(core::trade_name(move->booked_type));
  }
  auto wanted = fmt::format("{}", fmt::join(booked, ", "));
  if (!size.empty()) return unplaced(Doubt::Code::wrong_size, core::trade_name(size), wanted);
  if (booked.size() > 1) return unplaced(Doubt::Code::which_move, container, wanted);
  return moves.front();
}

// 0 for the move of the box's own driver or truck, 1 for nobody's, and 2 for someone else's.
int distance_of(const ProposedMove& proposed, const core::Move& move) {
  if (core::is_assigned_to(move, {proposed.value(core::fact::driver), proposed.truck})) return 0;
  return move.has(core::fact::driver) || move.has(core::fact::plate) ? 2 : 1;
}

Placed free_move(const ProposedMove& proposed, const core::Case& record,
                 const std::set<core::Id>& taken) {
  std::vector<const core::Move*> free;
  for (const auto& move : record.moves) {
    if (move.is_free() && !taken.contains(move.id)) free.push_back(&move);
  }
  const auto distance = [&](const core::Move* move) { return distance_of(proposed, *move); };
  std::ranges::stable_sort(free, {}, distance);
  const std::vector own(free.begin(), std::ranges::upper_bound(free, 0, {}, distance));
  if (auto placed = fitting_move(proposed, own)) return placed;
  // A second box on the same truck goes where the first does.
  const bool has_one = std::ranges::any_of(record.moves, [&](const core::Move& move) {
    return taken.contains(move.id) && move.is_free() && distance(&move) == 0;
  });
  if (!proposed.by_assignment || has_one || free.empty()) return fitting_move(proposed, free);
  if (!own.empty()) return fitting_move(proposed, own);
  return unplaced(Doubt::Code::not_assigned, proposed.value(core::fact::container));
}

Placed place(const ProposedMove& proposed, const core::Case& record,
             const std::set<core::Id>& taken) {
  if (proposed.move != 0) return chosen_move(proposed, record);
  const auto container = proposed.value(core::fact::container);
  if (container.empty()) {
    const auto seal = proposed.value(core::fact::seal);
    return unplaced(seal.empty() ? Doubt::Code::no_container : Doubt::Code::seal_unpaired, seal);
  }
  const auto* move = record.move_with(core::fact::container, container);
  if (move == nullptr) return free_move(proposed, record, taken);
  // A person may have accepted a size that was not booked.
  return move->has(core::fact::size_type) ? move : fitting_move(proposed, {move});
}

}  // namespace

std::vector<const core::Move*> place_moves(const std::vector<ProposedMove>& proposed,
                                           const core::Case& record, Doubts& doubts) {
  std::set<core::Id> taken;
  for (const auto& one : proposed) taken.insert(one.move);
  std::vector<const core::Move*> moves;
  for (const auto& one : proposed) {
    if (one.adds) {
      moves.push_back(nullptr);
      continue;
    }
    const auto placed = place(one, record, taken);
    if (!placed) {
      doubts.push_back(placed.error());
    } else if (std::ranges::count(moves, *placed) != 0) {
      doubts.push_back({Doubt::Code::repeated, one.value(core::fact::container)});
    } else {
      taken.insert((*placed)->id);
    }
    moves.push_back(placed.value_or(nullptr));
  }
  return moves;
}

}  // namespace executors
