#include "executors/held_case.hpp"

#include <algorithm>

#include "executors/cases/consequences.hpp"
#include "executors/cases/standing.hpp"
#include "executors/logistics/boxes/album.hpp"
#include "workflow_runtime/store/human_tasks.hpp"

namespace executors {
namespace {

namespace command = workflow_runtime::command;

core::Json process_variables(const core::Case& record, const Settings& settings, core::Time now) {
  const auto [due, alarm] = standing_of(record, settings, now);
  return {{"case_id", record.id},
          {"due", due},
          {"alarm", alarm ? core::Json(core::iso(*alarm)) : core::Json()},
          {"closed", !record.open}};
}

// A review ends by itself once later messages have settled all that it asks.
void drop_overtaken_reviews(core::Connection& db, HeldCase& held) {
  const auto is_new = [&](const core::Move& move) {
    const auto* was = held.before.move(move.id);
    return move.numbers() != (was == nullptr ? "" : was->numbers());
  };
  if (held.unit.version == 0 || std::ranges::none_of(held.record.moves, is_new)) return;
  for (const auto& task : workflow_runtime::open_tasks(db, {held.record.tenant, held.record.id})) {
    if (task.type != "review_cont_seal") continue;
    const Report report = task.variables.at("report");
    if (is_overtaken(task.variables.at("draft"), report, held.before, held.record))
      held.commands.push_back(drop_review(report.message));
  }
}

}  // namespace

workflow_runtime::Command drop_review(core::Id message) {
  return command::Message{"review.dropped", message};
}

core::Result<HeldCase> CaseKeeper::hold(core::Changes& changes, core::Id tenant, core::Id case_id) {
  // The unit first, so that its version covers all that is read of the case.
  auto unit = runtime_.load(changes, {tenant, case_id});
  const auto record = core::load_case(changes.db(), tenant, case_id);
  if (!record) return core::fail(core::Fault::not_found, "There is no such case.");
  if (!unit || !record->open)
    return core::fail(core::Fault::conflict, record->reference + " is closed.");
  return HeldCase{std::move(*unit), *record, *record};
}

HeldCase CaseKeeper::hold(core::Changes& changes, workflow_runtime::Unit unit) {
  const auto record = core::load_case(changes.db(), unit.pin.tenant, unit.id).value();
  return {std::move(unit), record, record};
}

HeldCase CaseKeeper::open(core::Changes& changes, core::Pin pin, core::Case record) {
  record.tenant = pin.tenant;
  record = core::open_case(changes, std::move(record));
  return {{.id = record.id, .pin = pin, .is_case = true}, record, record};
}

core::Result<void> CaseKeeper::commit(core::Changes& changes, HeldCase held,
                                      const workflow_runtime::Operation& operation) {
  auto& commands = held.commands;
  const auto& record = held.record;
  if (record.id != 0) {
    const auto& settings = documents_.at<Settings>(changes.db(), held.unit.pin);
    const auto variables = [&] { return process_variables(record, settings, changes.now()); };
    if (held.unit.version == 0) {
      commands.insert(commands.begin(), command::Start{record.direction(), variables()});
    } else {
      // Even with no step to take, the unit is saved.
      if (commands.empty()) commands.emplace_back(command::Wake{});
      drop_overtaken_reviews(changes.db(), held);
    }
    if (const auto change = consequences_of(held.before, record, settings); !change.empty()) {
      commands.emplace_back(command::Message{"case.changed", record.id, change});
    }
    // Last, since it may end the process.
    if (held.unit.version != 0) commands.emplace_back(command::SetVariables{variables()});
  }
  return runtime_.apply(changes, std::move(held.unit), commands.front(), operation,
                        std::span(commands).subspan(1));
}

}  // namespace executors
