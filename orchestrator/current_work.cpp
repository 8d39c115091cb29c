#include "orchestrator/current_work.hpp"

#include "core/records/size_type.hpp"

namespace orchestrator {
namespace {

// An assignment that nothing has come of for this long is no longer current.
constexpr std::chrono::days current_for(3);
// Drivers set out early, and often take an empty box the evening before.
constexpr std::chrono::hours early_start(3);
constexpr std::chrono::hours day_before(24);
FoundMoves all_assignments(const Context& context) {
  FoundMoves moves;
  for (const auto& found : context.assignments) moves.push_back(&found);
  return moves;
}

bool is_on_the_road(const core::FoundMove& found) {
  return !found.move.stage().empty() || (!found.is_import && !found.move.is_free());
}

core::Time assigned_at(const core::Move& move) {
  return std::max(move.recorded_at(core::fact::driver), move.recorded_at(core::fact::plate))
      .value_or(core::Time());
}

// Of moves that have not set out.
FoundMoves whose_time_has_come(FoundMoves moves, core::Time at) {
  const auto start = [](const core::FoundMove& one) {
    return one.move.time(core::fact::planned).value_or(core::Time());
  };
  moves = where(moves, [&](const core::FoundMove& one) {
    const auto assigned = assigned_at(one.move);
    return assigned < at + late_assignment && std::max(assigned, start(one)) > at - current_for;
  });
  auto begun = where(moves, [&](const auto& one) { return start(one) <= at + early_start; });
  if (!begun.empty()) return begun;
  return where(moves, [&](const auto& one) {
    return start(one) <= at + day_before && assigned_at(one.move) <= at;
  });
}

}  // namespace

FoundMoves waiting_moves(const Context& context) {
  const auto at = context.message.received_at;
  return whose_time_has_come(
      where(all_assignments(context),
            [&](const auto& one) {
              // Once the driver has moved on, a new assignment is for their next trip.
              return one.move.is_free() && (!context.later.moves_on || assigned_at(one.move) <= at);
            }),
      at);
}

FoundMoves of_the_size_seen(const FoundMoves& moves, const Content& content) {
  const auto fitting = where(moves, [&](const core::FoundMove& one) {
    return std::ranges::any_of(content.photos, [&](const executors::ReadPhoto& photo) {
      return std::ranges::any_of(
          photo.reading.containers, [&](const executors::ContainerReading& seen) {
            return !seen.neighbour && seen.size_type &&
                   core::same_size_type(*seen.size_type, one.move.booked_type);
          });
    });
  });
  return fitting.empty() ? moves : fitting;
}

FoundMoves boxes_to_seal(const Context& context) {
  auto job = job_on_the_road(context);
  return where(job.empty() ? next_job(context) : job, [](const core::FoundMove& one) {
    return !one.move.is_free() && (one.is_import || !one.move.has(core::fact::seal));
  });
}

FoundMoves job_on_the_road(const Context& context) {
  const auto at = context.message.received_at;
  const auto moves = where(all_assignments(context), [&](const core::FoundMove& one) {
    return is_on_the_road(one) && (one.is_import || one.move.last_news() > at - current_for);
  });
  core::Time latest;
  for (const auto* found : moves) latest = std::max(latest, found->move.last_news());
  return where(moves, [&](const core::FoundMove& one) {
    return latest - one.move.last_news() < core::one_trip;
  });
}

FoundMoves next_job(const Context& context) {
  return whose_time_has_come(where(all_assignments(context), std::not_fn(is_on_the_road)),
                             context.message.received_at);
}

}  // namespace orchestrator
