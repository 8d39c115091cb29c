#include "orchestrator/bookings/decision.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/records/case_search.hpp"
#include "executors/proposal.hpp"

namespace orchestrator {
namespace {

bool is_finished(const Booking& booking) {
  return !booking.boxes.empty() && std::ranges::all_of(booking.boxes, &BookedBox::finished);
}

// A booking that was rolled carries on from what was said under its old number.
RememberedBooking last_said(const CaseMemory& memory, const Booking& booking) {
  const auto found = memory.bookings.find(core::compact(booking.reference));
  if (found != memory.bookings.end()) return found->second;
  if (memory.bookings.empty() || !booking.whole) return {};
  const auto file = [](const auto& one) { return one.second.file; };
  return std::ranges::max_element(memory.bookings, {}, file)->second;
}

// As after a merge: what files said under that number is remembered with another case.
bool is_adopted(const CaseMemory& memory, const Booking& booking, const core::Case& record) {
  const auto key = core::compact(booking.reference);
  return !memory.bookings.empty() && !memory.bookings.contains(key) &&
         key != core::compact(record.reference);
}

// History starts only on a date or on request: a file with no status column finishes nothing.
bool is_revived(const ImportRun& run, const Booking& booking, const CaseMemory& memory,
                core::Id last_file) {
  if (!memory.is_history || run.is_past(booking)) return false;
  if (run.options.force) return true;
  return !memory.is_finished && (run.options.since || (booking.last_day && run.file > last_file));
}

Holders holders_for(core::Connection& db, const ImportRun& run, const Booking& booking,
                    const core::Case& record) {
  Holders holders;
  std::vector<std::string> numbers;
  const auto want = [&](const auto& values) {
    for (const auto* name : {core::fact::container, core::fact::seal}) {
      if (!values.contains(name)) continue;
      numbers.push_back(value_in(values, name));
      const auto taken = run.taken.find({name, numbers.back()});
      if (taken != run.taken.end()) holders.insert(*taken);
    }
  };
  for (const auto& box : booking.boxes) want(box.values);
  for (const auto& move : record.moves) want(move.facts);
  for (const auto& claim : core::find_claims(db, record.tenant, numbers)) {
    holders.emplace(std::pair(claim.name, claim.value), claim.reference);
  }
  return holders;
}

core::Result<void> check_unclaimed(const core::Case& history, const Holders& holders) {
  for (const auto& [number, holder] : holders) {
    if (history.move_with(number.first, number.second) == nullptr) continue;
    return core::fail(core::Fault::conflict,
                      fmt::format("{} stays history, since {} is on an open move of {}.",
                                  history.reference, number.second, holder));
  }
  return {};
}

void drop_edits(BookingDecision& decision, const Booking& booking, std::string_view why) {
  decision.plan.problems.clear();
  if (std::exchange(decision.plan.edits, {}).empty()) return;
  decision.plan.problems.push_back(
      {booking.place, fmt::format(fmt::runtime(why), booking.reference)});
}

core::Result<BookingDecision> decide_on(core::Connection& db, const ImportRun& run, Booking booking,
                                        std::optional<core::Case> stored) {
  const auto customer = run.customers.at(booking.customer);
  BookingDecision decision;
  auto& [outcome, plan, record, memory, remembers] = decision;
  if (stored) {
    record = std::move(*stored);
    memory = load_memory(db, record.tenant, record.id);
  } else {
    record = {.tenant = run.pin.tenant,
              .reference = booking.reference,
              .customer = customer,
              .open = !run.is_past(booking),
              .is_import = booking.is_import};
    memory = {.is_history = !record.open, .is_finished = is_finished(booking)};
    outcome = record.open ? ImportOutcome::created : ImportOutcome::history;
  }
  const bool is_first_sight = is_adopted(memory, booking, record);
  booking.whole &= !is_first_sight;
  const auto last = last_said(memory, booking);
  const bool is_old_file = run.file < last.file;
  auto planned_on = record;
  planned_on.open |= stored && !is_old_file && is_revived(run, booking, memory, last.file);
  const auto holders = planned_on.open ? holders_for(db, run, booking, record) : Holders();
  if (planned_on.open != record.open) {
    if (const auto free = check_unclaimed(record, holders); !free)
      return std::unexpected(free.error());
    outcome = ImportOutcome::created;
    memory.is_history = false;
  }
  auto planned = plan_import(booking, customer, std::move(planned_on), last, run.setting, holders);
  if (!planned) return std::unexpected(planned.error());
  plan = std::move(*planned);
  remembers = !is_old_file && (plan.memory != last || outcome != ImportOutcome::unchanged);
  if (outcome != ImportOutcome::unchanged) return decision;
  if (is_old_file) {
    drop_edits(decision, booking,
               "This file was imported before, and a later one has changed {}. To go back, import "
               "with force=true.");
  } else if (is_first_sight) {
    drop_edits(decision, booking,
               "{} is now part of another booking, which differs and stays as it is.");
  } else if (!record.open && !memory.is_history) {
    drop_edits(decision, booking, "{} is closed, so it stays as it is.");
  }
  if (!plan.edits.empty()) outcome = ImportOutcome::changed;
  return decision;
}

core::Fact fact_of(const CaseEdit& edit, const ImportRun& run) {
  const std::vector<executors::Source> sources = {{executors::Source::Kind::sheet, edit.value}};
  core::Fact fact{edit.name, edit.value, sources, "booking_file", {}, run.options.user};
  if (edit.name == core::fact::container) fact.checks = {"check_digit"};
  return fact;
}

void write_plan(core::Changes& changes, const ImportRun& run, const Booking& booking,
                core::Case& record, BookingDecision& decision) {
  std::map<core::Id, core::Id> added;
  const auto id_of = [&](core::Id move) { return move < 0 ? added[move] : move; };
  for (const auto& edit : decision.plan.edits) {
    switch (edit.kind) {
      case CaseEdit::Kind::set_customer:
        core::set_customer(changes, record, run.customers.at(booking.customer));
        break;
      case CaseEdit::Kind::add_move:
        added[edit.move] = core::add_move(changes, record, edit.value);
        break;
      case CaseEdit::Kind::remove_move:
        core::remove_move(changes, record, edit.move);
        break;
      case CaseEdit::Kind::record_fact:
        core::record_fact(changes, record, id_of(edit.move), fact_of(edit, run));
        break;
    }
  }
  if (!decision.remembers && decision.plan.edits.empty()) return;
  auto& said = decision.memory.bookings[core::compact(booking.reference)] =
      std::move(decision.plan.memory);
  said.file = run.file;
  for (auto& box : said.boxes) box.move = id_of(box.move);
  save_memory(changes, record.tenant, record.id, decision.memory);
}

}  // namespace

bool ImportRun::is_past(const Booking& booking) const {
  return booking.boxes.empty() || is_finished(booking) ||
         (booking.last_day && *booking.last_day < since);
}

core::Result<BookingDecision> decide_booking(core::Connection& db, const ImportRun& run,
                                             const Booking& booking, core::Id case_id) {
  return decide_on(db, run, booking,
                   case_id == 0 ? std::nullopt : core::load_case(db, run.pin.tenant, case_id));
}

core::Result<BookingDecision> import_booking(core::Changes& changes, executors::CaseKeeper& keeper,
                                             const ImportRun& run, const Booking& booking) {
  const auto known =
      core::find_cases(changes.db(), run.pin.tenant, {core::compact(booking.reference)});
  std::optional<executors::HeldCase> held;
  if (!known.empty() && known.front().open) {
    auto live = keeper.hold(changes, run.pin.tenant, known.front().case_id);
    if (!live) return std::unexpected(live.error());
    held = std::move(*live);
  }
  auto decision =
      held ? decide_on(changes.db(), run, booking, held->record)
           : decide_booking(changes.db(), run, booking, known.empty() ? 0 : known.front().case_id);
  if (!decision) return decision;
  auto& record = decision->record;
  if (decision->outcome == ImportOutcome::created) {
    held = executors::CaseKeeper::open(changes, run.pin, record);
  } else if (decision->outcome == ImportOutcome::history) {
    if (booking.last_day) {
      record.opened_at = std::min(changes.now(), start_of(*booking.last_day, run.setting.zone));
    }
    record = core::open_case(changes, std::move(record));
  }
  write_plan(changes, run, booking, held ? held->record : record, *decision);
  if (held && decision->outcome != ImportOutcome::unchanged) {
    if (const auto done = keeper.commit(changes, std::move(*held)); !done)
      return std::unexpected(done.error());
  }
  return decision;
}

}  // namespace orchestrator
