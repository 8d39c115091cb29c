#include "executors/validation/placement.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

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
    if (!size.empty() && core::same_size_type(size, move->booked_type)) return move;
    booked.insert(core::trade_name(move->booked_type));
  }
  auto wanted = fmt::format("{}", fmt::join(booked, ", "));
  if (!size.empty()) return unplaced(Doubt::Code::wrong_size, core::trade_name(size), wanted);
  if (booked.size() > 1) return unplaced(Doubt::Code::which_move, container, wanted);
  return moves.front();
}

Placed place(const ProposedMove& proposed, const core::Case& record,
             const std::set<core::Id>& taken) {
  if (proposed.move != 0) return chosen_move(proposed, record);
  const auto container = proposed.value(core::fact::container);
  if (container.empty()) {
    const auto seal = proposed.value(core::fact::seal);
    return unplaced(seal.empty() ? Doubt::Code::no_container : Doubt::Code::seal_unpaired, seal);
  }
  if (const auto* move = record.move_with(core::fact::container, container)) {
    return fitting_move(proposed, {move});
  }
  std::vector<const core::Move*> free;
  for (const auto& move : record.moves) {
    if (move.is_free() && !taken.contains(move.id)) free.push_back(&move);
  }
  return fitting_move(proposed, free);
}

}  // namespace

std::vector<const core::Move*> place_moves(const std::vector<ProposedMove>& proposed,
                                           const core::Case& record, Doubts& doubts) {
  std::set<core::Id> taken;
  for (const auto& one : proposed) taken.insert(one.move);
  std::vector<const core::Move*> moves;
  for (const auto& one : proposed) {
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
