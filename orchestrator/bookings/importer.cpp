#include "orchestrator/bookings/importer.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/records/case_search.hpp"
#include "core/records/customers.hpp"
#include "core/records/size_type.hpp"

namespace orchestrator {
namespace {

// Few enough that other work gets its turn between batches.
constexpr std::size_t bookings_in_flight = 200;

struct MoveChanges {
  std::vector<std::string> added;
  std::vector<core::Id> removed;
};

core::Result<MoveChanges> compare_moves(const core::Case& record, const Booking& booking) {
  auto wanted = booking.quantities;
  MoveChanges changes;
  for (const auto& move : record.moves) {
    if (move.is_free() || --wanted[move.booked_type] >= 0 || !booking.whole) continue;
    return core::fail(core::Fault::conflict,
                      fmt::format("{} has more {} containers already than this file gives it.",
                                  record.reference, core::trade_name(move.booked_type)));
  }
  for (const auto& move : record.moves) {
    if (move.is_free() && --wanted[move.booked_type] < 0 && booking.whole) {
      changes.removed.push_back(move.id);
    }
  }
  for (const auto& [type, count] : wanted) {
    changes.added.insert(changes.added.end(), std::max(count, 0), type);
  }
  return changes;
}

// Returns whether anything changed.
core::Result<bool> bring_in_line(core::Changes& changes, core::Case& record, const Booking& booking,
                                 core::Id customer) {
  const auto moves = compare_moves(record, booking);
  if (!moves) return std::unexpected(moves.error());
  if (moves->added.empty() && moves->removed.empty() && record.customer == customer) return false;
  if (!record.open) return core::fail(core::Fault::conflict, record.reference + " is closed.");
  if (record.customer != customer) {
    if (std::ranges::any_of(record.moves, [](const core::Move& move) {
          return move.facts.contains(core::fact::customer_told);
        })) {
      return core::fail(core::Fault::conflict,
                        fmt::format("{1} has been told of {0} already, so it stays their booking.",
                                    record.reference, record.customer_name));
    }
    core::set_customer(changes, record, customer);
  }
  for (const auto move : moves->removed) core::remove_move(changes, record, move);
  for (const auto& type : moves->added) core::add_move(changes, record, type);
  return true;
}

}  // namespace

core::Result<Importer::Effect> Importer::decide(core::Changes& changes, core::Pin pin,
                                                const Booking& booking, core::Id customer) {
  const auto known = core::find_cases(changes.db(), pin.tenant, {core::compact(booking.reference)});
  auto held = known.empty()
                  ? executors::CaseKeeper::open(
                        changes, pin, {.reference = booking.reference, .customer = customer})
                  : keeper_.hold(changes, pin.tenant, known.front().case_id);
  if (!held) return std::unexpected(held.error());
  const auto changed = bring_in_line(changes, held->record, booking, customer);
  if (!changed) return std::unexpected(changed.error());
  if (!*changed) return Effect::unchanged;

  const auto applied = keeper_.commit(changes, std::move(*held));
  if (!applied) return std::unexpected(applied.error());
  return known.empty() ? Effect::created : Effect::changed;
}

core::Result<ImportReport> Importer::import(core::Id tenant, const BookingFile& file) {
  const auto pin = core::current_pin(*db_.borrow(), tenant);
  std::map<std::string, core::Id> customers;
  for (const auto& booking : file.bookings) {
    auto& id = customers[booking.customer];
    if (id == 0) id = core::ensure_customer(*db_.borrow(), tenant, booking.customer);
  }

  ImportReport report{.problems = file.problems, .ignored_columns = file.ignored_columns};
  for (std::span rest(file.bookings); !rest.empty();) {
    const auto batch = rest.first(std::min(rest.size(), bookings_in_flight));
    rest = rest.subspan(batch.size());
    std::vector<Effect> effects(batch.size());
    std::vector<std::future<core::Result<void>>> outcomes;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const auto key = static_cast<core::Id>(std::hash<std::string>()(batch[i].reference));
      outcomes.push_back(
          committer_.submit(key, [&, i](core::Changes& changes) -> core::Result<void> {
            const auto effect = decide(changes, pin, batch[i], customers.at(batch[i].customer));
            if (!effect) return std::unexpected(effect.error());
            effects[i] = *effect;
            return {};
          }));
    }
    // The commands use this frame, so all must end before any failure returns.
    for (const auto& outcome : outcomes) outcome.wait();
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const auto outcome = outcomes[i].get();
      if (outcome) {
        report.created += static_cast<int>(effects[i] == Effect::created);
        report.changed += static_cast<int>(effects[i] == Effect::changed);
        report.unchanged += static_cast<int>(effects[i] == Effect::unchanged);
      } else if (outcome.error().fault == core::Fault::conflict) {
        report.problems.push_back({batch[i].row, outcome.error().message});
      } else {
        return std::unexpected(outcome.error());
      }
    }
  }
  std::ranges::stable_sort(report.problems, {}, &RowProblem::row);
  return report;
}

}  // namespace orchestrator
