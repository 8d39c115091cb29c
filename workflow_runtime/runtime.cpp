#include "workflow_runtime/runtime.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/records/incidents.hpp"
#include "workflow_runtime/store/human_tasks.hpp"

namespace workflow_runtime {

QUAYSIDE_JSON(Publication, type, name, correlation_key, variables, expires_at, hops)

namespace {

Job job_of(Unit& unit, const Setting& setting, const Activation& token) {
  const auto& definition = *setting.library(token.process);
  const auto& element = definition.elements.at(token.element);
  Job job{
      unit.pin,        unit.id, token.key,       unit.case_id(),     job_type_of(token, element),
      definition.role, {},      element.headers, element.human.form, token.failures};
  for (auto& [name, variable] : visible_variables(unit.state, token)) {
    // A person's task stores what it sees, and a large list must not be stored for each of its
    // items.
    const bool is_outer_and_large = variable.part != 0 && variable.part < part_of(token.key);
    if (!token.note("open", false) || !is_outer_and_large)
      job.variables[name] = unit.state.read(variable);
  }
  return job;
}

}  // namespace

Setting Runtime::setting_at(core::Connection& db, core::Pin pin, core::Time now) {
  const auto connect = [&db] { return &db; };
  const auto* settings = settings_.find(connect, pin);
  Setting setting{[this, connect, pin](const std::string& process) {
                    return definitions_.find(connect, pin, process);
                  },
                  now, settings == nullptr ? Settings().time_zone : settings->time_zone};
  if (listeners_.is_for_workers) {
    setting.is_for_workers = [this, &db, pin](const std::string& type) {
      return listeners_.is_for_workers(db, pin, type);
    };
  }
  return setting;
}

core::Pin Runtime::current_pin(core::Changes& changes, core::Id tenant) {
  if (pinned_round_ != changes.round() || pinned_.tenant != tenant) {
    pinned_ = core::current_pin(changes.db(), tenant);
    pinned_round_ = changes.round();
  }
  return pinned_;
}

core::Result<Unit> Runtime::load(core::Changes& changes, UnitId unit) {
  return units_.load(changes, unit, Units::Freshness::stored);
}

core::Result<Unit> Runtime::load_for(core::Changes& changes, const Job& job) {
  for (const auto freshness : {Units::Freshness::recent, Units::Freshness::stored}) {
    auto unit = units_.load(changes, {job.pin.tenant, job.unit}, freshness);
    if (!unit) return unit;
    const auto* token = unit->state.find(job.key);
    if (token == nullptr || token->failures != job.failures || is_doomed(unit->state, *token))
      continue;
    const auto waiting = token->waiting;
    if (waiting == Waiting::job || waiting == Waiting::worker || waiting == Waiting::person)
      return unit;
  }
  return core::fail(core::Fault::conflict,
                    "The task is already settled, or its listeners are running.");
}

core::Result<void> Runtime::apply(core::Changes& changes, Unit unit, const Command& command,
                                  const Operation& operation, std::span<const Command> afterwards) {
  if (const auto* start = std::get_if<command::Start>(&command)) {
    unit.process = start->process;
    unit.read_through(changes.db());
  }
  const auto setting = setting_at(changes.db(), unit.pin, changes.now());
  auto records = workflow_runtime::apply(setting, unit.state, command);
  if (!records) return std::unexpected(records.error());
  for (const auto& next : afterwards) {
    if (auto more = workflow_runtime::apply(setting, unit.state, next))
      std::ranges::move(*more, std::back_inserter(*records));
  }
  assign_least_loaded(changes, unit, setting, *records);

  // Whichever node commits a unit takes over its jobs, so one node number for the unit is enough.
  const bool takes_over = unit.node != 0 && unit.node != changes.node();
  for (const auto* token : takes_over ? unit.state.all() : std::vector<Activation*>()) {
    if (token->waiting == Waiting::job) hand_over(changes, job_of(unit, setting, *token));
  }
  for (const auto& record : *records) {
    auto* offered = record.what == Record::What::job_ready ? unit.state.find(record.key) : nullptr;
    if (offered == nullptr) {
      follow_up(changes, unit, setting, record);
    } else if (offered->waiting == Waiting::worker) {
      offer_to_workers(changes, unit, setting, *offered);
    } else if (offered->waiting == Waiting::job && !takes_over) {
      hand_over(changes, job_of(unit, setting, *offered));
    }
  }
  if (track_subscriptions(changes, unit, *records)) changes.after_commit([this] { bell_.ring(); });
  if (unit.state.has_work())
    changes.after_commit([this, id = UnitId{unit.pin.tenant, unit.id}] { wake_later(id); });
  append_history(changes, unit, operation, *records);
  units_.save(changes, std::move(unit));
  return {};
}

// The engine cannot know who is busy, so this is a second command within the same commit.
void Runtime::assign_least_loaded(core::Changes& changes, Unit& unit, const Setting& setting,
                                  std::vector<Record>& records) {
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (records[i].what != Record::What::task_opened || !records[i].element->human.to_least_loaded)
      continue;
    const auto members =
        listeners_.members_of(changes.db(), unit.pin.tenant, records[i].definition->role);
    if (members.empty()) continue;
    const auto load = [&](const std::string& member) -> int& {
      const auto [entry, is_new] = loads_.try_emplace({unit.pin.tenant, member});
      if (is_new) entry->second = count_open_tasks(changes.db(), unit.pin.tenant, member);
      return entry->second;
    };
    const auto chosen = std::ranges::min(members, {}, load);
    changes.after_commit([this] { loads_.clear(); });
    if (auto more =
            workflow_runtime::apply({setting.library, setting.now, setting.time_zone, 0},
                                    unit.state, command::AssignTask{records[i].key, chosen, ""})) {
      ++load(chosen);
      std::ranges::move(*more, std::back_inserter(records));
    }
  }
}

void Runtime::follow_up(core::Changes& changes, Unit& unit, const Setting& setting,
                        const Record& record) {
  const core::IncidentSubject subject{unit.pin.tenant, unit.id, record.key};
  // A token may have come and gone within the command.
  const auto token = [&] { return unit.state.find(record.key); };
  switch (record.what) {
    case Record::What::job_closed:
      remove_job(changes, record.detail);
      break;
    case Record::What::task_opened:
      if (token() != nullptr) add_human_task(changes, job_of(unit, setting, *token()), record);
      break;
    case Record::What::task_assigned:
    case Record::What::task_refused:
    case Record::What::task_closed:
      update_human_task(changes, unit, record);
      break;
    case Record::What::incident_raised:
      if (token() == nullptr || !token()->stuck) break;
      core::raise_incident(changes, subject, unit.case_id(), record.definition->role,
                           fmt::format("{} in {}: {}", record.element->id, record.definition->id,
                                       record.detail.get<std::string>()));
      break;
    case Record::What::incident_resolved:
      core::resolve_incident(changes, subject);
      remove_failed_job(changes, unit.id, record.key);
      break;
    case Record::What::published:
      add_publication(changes, {unit.pin.tenant, unit.id}, record.detail);
      changes.after_commit([this] { bell_.ring(); });
      break;
    case Record::What::ended:
      unit.outcome = record.detail["status"];
      if (!unit.start_key.empty()) release_start_key(changes, unit);
      changes.after_commit(
          [this, id = unit.id, rings = !unit.start_key.empty(), end = record.detail] {
            if (rings) bell_.ring();
            if (listeners_.unit_ended) listeners_.unit_ended(id, end);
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

// The token notes the job's id, and the retries that its worker has left it.
void Runtime::offer_to_workers(core::Changes& changes, Unit& unit, const Setting& setting,
                               Activation& token) {
  const auto& element = setting.library(token.process)->elements.at(token.element);
  if (!token.notes.contains("job")) token.notes["job"] = changes.new_id();
  OutsideJob outside{token.notes["job"],
                     job_of(unit, setting, token),
                     {},
                     token.process,
                     token.element,
                     false,
                     token.note("retries", element.retries)};
  if (!listeners_.brief_worker(changes.db(), outside))
    return hand_over(changes, job_of(unit, setting, token));
  for (const auto& [name, variable] : visible_variables(unit.state, token)) {
    if (variable.part != 0 && outside.job.variables.erase(name) != 0)
      outside.large_variables[name] = variable.part;
  }
  add_job(changes, outside);
  unit.awaits_worker = true;
  changes.after_commit([this, tenant = unit.pin.tenant, type = std::move(outside.job.type)] {
    listeners_.job_stored(tenant, type);
  });
}

// Behind the commands that are waiting, so that a busy unit takes only its turn.
void Runtime::wake_later(UnitId unit) {
  if (!being_woken_.insert(unit.id).second) return;
  auto decide = [this, unit](core::Changes& changes) -> core::Result<void> {
    being_woken_.erase(unit.id);
    auto loaded = units_.load(changes, unit, Units::Freshness::recent);
    if (!loaded) return std::unexpected(loaded.error());
    return apply(changes, std::move(*loaded), command::Wake{});
  };
  committer_.submit(unit.id, std::move(decide), [this, unit](const core::Result<void>& outcome) {
    if (!outcome) being_woken_.erase(unit.id);
  });
}

std::future<core::Result<void>> Runtime::send(UnitId unit, Command command, Operation operation) {
  return committer_.submit(
      unit.id,
      [this, unit, command = std::move(command),
       operation = std::move(operation)](core::Changes& changes) -> core::Result<void> {
        auto loaded = load(changes, unit);
        if (!loaded) return std::unexpected(loaded.error());
        return apply(changes, std::move(*loaded), command, operation);
      });
}

core::Result<bool> Runtime::publish(core::Id tenant, const Publication& publication) {
  if (const auto fits = check_variables(publication.variables); !fits)
    return std::unexpected(fits.error());
  bool is_new = false;
  const auto key = static_cast<core::Id>(
      std::hash<std::string>()(publication.name + publication.correlation_key));
  const auto outcome = committer_.commit(key, [&](core::Changes& changes) -> core::Result<void> {
    is_new = add_publication(changes, {tenant, 0}, publication);
    return {};
  });
  bell_.ring();
  if (!outcome) return std::unexpected(outcome.error());
  return is_new;
}

}  // namespace workflow_runtime
