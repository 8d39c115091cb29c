#include "workflow_runtime/runtime.hpp"

#include <fmt/core.h>

#include "core/records/incidents.hpp"
#include "workflow_runtime/store/history.hpp"
#include "workflow_runtime/store/human_tasks.hpp"

namespace workflow_runtime {
namespace {

Job job_of(const Unit& unit, const Library& library, const Activation& token) {
  const auto& definition = *library(token.process);
  return {unit.pin,
          unit.id,
          token.key,
          unit.case_id(),
          definition.elements.at(token.element).calls,
          definition.role,
          visible_variables(unit.state, token.key),
          token.failures};
}

}  // namespace

core::Result<void> deploy(core::Connection& db, core::Id tenant, std::string_view xml) {
  const auto definition = Definition::parse(xml);
  if (!definition) return std::unexpected(definition.error());
  core::publish_document(db, tenant, Definition::kind, definition->id, xml);
  return {};
}

Runtime::Runtime(core::Database& db, core::Committer& committer, const core::Clock& clock,
                 Listeners listeners)
    : db_(db), committer_(committer), clock_(clock), listeners_(std::move(listeners)) {
  prepare_history(*db_.borrow(), clock_.now());
}

core::Result<Unit> Runtime::load(core::Changes& changes, UnitId unit) {
  return units_.load(changes, unit, Units::Freshness::stored);
}

core::Result<Unit> Runtime::load_for(core::Changes& changes, const Job& job) {
  for (const auto freshness : {Units::Freshness::recent, Units::Freshness::stored}) {
    auto unit = units_.load(changes, {job.pin.tenant, job.unit}, freshness);
    if (!unit) return unit;
    const auto token = unit->state.active.find(job.key);
    if (token == unit->state.active.end() || token->second.failures != job.failures) continue;
    const auto waiting = token->second.waiting;
    if (waiting == Waiting::job || waiting == Waiting::person) return unit;
  }
  return core::fail(core::Fault::conflict, "The task is already settled.");
}

core::Result<void> Runtime::apply(core::Changes& changes, Unit unit, const Command& command) {
  const Library library = [&](const std::string& process) {
    return definitions_.find([&] { return &changes.db(); }, unit.pin, process);
  };
  const auto records = workflow_runtime::apply(library, unit.state, command, changes.now());
  if (!records) return std::unexpected(records.error());

  // Whichever node commits a unit takes over its jobs, so one node number for the unit is enough.
  if (unit.node != changes.node()) {
    for (const auto& [key, token] : unit.state.active) {
      if (token.waiting == Waiting::job) hand_over(changes, job_of(unit, library, token));
    }
  }
  for (const auto& record : *records) follow_up(changes, unit, library, record);
  append_history(changes, unit, *records);
  units_.save(changes, std::move(unit));
  return {};
}

void Runtime::follow_up(core::Changes& changes, const Unit& unit, const Library& library,
                        const Record& record) {
  const core::IncidentSubject subject{unit.pin.tenant, unit.id, record.key};
  // A token may have come and gone within the command.
  const auto token = unit.state.active.find(record.key);
  const bool waits = token != unit.state.active.end();
  switch (record.what) {
    case Record::What::job_ready:
      if (waits && unit.node == changes.node()) {
        hand_over(changes, job_of(unit, library, token->second));
      }
      break;
    case Record::What::task_opened:
      if (waits) add_human_task(changes, job_of(unit, library, token->second));
      break;
    case Record::What::task_closed:
      close_human_task(changes, unit, record.key, record.detail.get<std::string>());
      break;
    case Record::What::incident_raised:
      if (!waits) break;
      core::raise_incident(changes, subject, unit.case_id(), record.definition->role,
                           fmt::format("{} in {}: {}", record.element->id, record.definition->id,
                                       record.detail.get<std::string>()));
      break;
    case Record::What::incident_resolved:
      core::resolve_incident(changes, subject);
      break;
    case Record::What::completed:
      if (record.key != 1 || !listeners_.unit_ended) break;
      changes.after_commit([this, id = unit.id, variables = record.detail] {
        listeners_.unit_ended(id, variables);
      });
      break;
    default:
      break;
  }
}

void Runtime::hand_over(core::Changes& changes, Job job) {
  changes.after_commit(
      [this, job = std::move(job)]() mutable { listeners_.job_ready(std::move(job)); });
}

core::Result<void> Runtime::send(UnitId unit, const Command& command) {
  return committer_.commit(unit.id, [&](core::Changes& changes) -> core::Result<void> {
    auto loaded = load(changes, unit);
    if (!loaded) return std::unexpected(loaded.error());
    return apply(changes, std::move(*loaded), command);
  });
}

bool Runtime::sweep() {
  const auto now = clock_.now();
  if (const auto today = std::chrono::floor<std::chrono::days>(now);
      today != history_prepared_on_) {
    prepare_history(*db_.borrow(), now);
    history_prepared_on_ = today;
  }
  constexpr int units_max = 200;
  int woken = 0;
  for (const auto unit : find_units_to_wake(*db_.borrow(), now, units_max)) {
    if (send(unit, command::Wake{})) ++woken;
  }
  return woken >= units_max;
}

}  // namespace workflow_runtime
