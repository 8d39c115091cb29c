#include "orchestrator/desk.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "orchestrator/rearranging.hpp"

namespace orchestrator {
namespace {

core::Result<core::Id> with_id(const core::Result<void>& outcome, core::Id id) {
  if (!outcome) return std::unexpected(outcome.error());
  return id;
}

// A step that is under way could bring back what is being taken away.
core::Result<void> require_idle(const executors::HeldCase& held) {
  if (held.unit.state.header.jobs == 0) return {};
  return core::fail(core::Fault::conflict,
                    held.record.reference + " is busy. Try again in a moment.");
}

}  // namespace

core::Result<core::Id> Desk::case_called(core::Id tenant, std::string_view reference) {
  const auto cases = core::find_cases(*parts_.db.borrow(), tenant, {core::compact(reference)});
  if (!cases.empty() && cases.front().open) return cases.front().case_id;
  return core::fail(core::Fault::invalid, fmt::format("There is no open booking {}.", reference));
}

core::Result<intake::MessageEvent> Desk::message_of(core::Id tenant, core::Id id) {
  auto message = intake::find_message(*parts_.db.borrow(), tenant, id);
  if (!message) return core::fail(core::Fault::not_found, "There is no such message.");
  return std::move(*message);
}

core::Result<void> Desk::change_case(const Operator& who, std::string_view action, core::Id case_id,
                                     const Change& change) {
  return parts_.committer.commit(case_id, [&](core::Changes& changes) -> core::Result<void> {
    auto held = parts_.keeper.hold(changes, who.tenant, case_id);
    if (!held) return std::unexpected(held.error());
    if (auto changed = change(changes, *held); !changed) return changed;
    return parts_.keeper.commit(changes, std::move(*held), who.did(action));
  });
}

core::Result<void> Desk::take_back(core::Changes& changes, const Operator& who,
                                   const intake::MessageEvent& message) {
  std::set<core::Id> cases;
  for (const auto& decision : message.outcome.decisions) cases.insert(decision.case_id);
  cases.erase(0);
  for (const auto case_id : cases) {
    auto held = parts_.keeper.hold(changes, who.tenant, case_id);
    if (!held) return std::unexpected(held.error());
    auto outcome = require_idle(*held);
    if (outcome) outcome = withdraw_message(changes, who, held->record, message.id);
    held->commands = {workflow_runtime::command::Wake{}, executors::drop_review(message.id)};
    if (outcome) outcome = parts_.keeper.commit(changes, std::move(*held), who.did("unassign"));
    if (!outcome) return outcome;
  }
  return orchestrator_.set_aside(changes, message, {intake::State::unmatched, "unassigned"});
}

core::Result<core::Id> Desk::assign(const Operator& who, core::Id message, core::Id case_id) {
  auto found = message_of(who.tenant, message);
  if (found && found->outcome.state == intake::State::matched &&
      found->outcome.case_id != case_id) {
    const auto taken = parts_.committer.commit(found->outcome.case_id, [&](core::Changes& changes) {
      return take_back(changes, who, *found);
    });
    found = taken ? message_of(who.tenant, message) : std::unexpected(taken.error());
  }
  if (!found) return std::unexpected(found.error());
  if (found->outcome.state != intake::State::unmatched)
    return core::fail(core::Fault::conflict, "The message is not on the unmatched list.");
  core::Id id = 0;
  const auto outcome =
      orchestrator_.reroute(*found, case_id, [&](core::Changes& changes) -> core::Result<void> {
        id = add_operation(changes, who, {"assign", {{"message", message}, {"to", case_id}}});
        return {};
      });
  return with_id(outcome, id);
}

core::Result<core::Id> Desk::dismiss(const Operator& who, core::Id message) {
  const auto found = message_of(who.tenant, message);
  if (!found) return std::unexpected(found.error());
  if (found->outcome.state != intake::State::unmatched)
    return core::fail(core::Fault::conflict, "The message is not on the unmatched list.");
  core::Id id = 0;
  const auto outcome = parts_.committer.commit(-message, [&](core::Changes& changes) {
    id = add_operation(changes, who, {"dismiss", {{"message", message}}});
    return orchestrator_.set_aside(changes, *found,
                                   {intake::State::ignored,
                                    "dismissed",
                                    found->outcome.case_id,
                                    {},
                                    found->outcome.decisions});
  });
  return with_id(outcome, id);
}

core::Result<void> Desk::rearrange(const Operator& who, std::string_view action, core::Id from,
                                   core::Id to, const Rearrange& change) {
  if (from == to) return core::fail(core::Fault::invalid, "The two bookings are the same.");
  return change_case(
      who, action, from,
      [&](core::Changes& changes, executors::HeldCase& source) -> core::Result<void> {
        auto target = parts_.keeper.hold(changes, who.tenant, to);
        if (!target) return std::unexpected(target.error());
        if (auto changed = change(changes, source.record, target->record); !changed) return changed;
        return parts_.keeper.commit(changes, std::move(*target), who.did(action));
      });
}

core::Result<core::Id> Desk::move_box(const Operator& who, core::Id from, core::Id move,
                                      core::Id to) {
  core::Id id = 0;
  const auto outcome = rearrange(
      who, "move", from, to,
      [&](core::Changes& changes, core::Case& source, core::Case& target) -> core::Result<void> {
        const auto details = Rearranging(changes, who, source, target).move(move);
        if (!details) return std::unexpected(details.error());
        id = add_operation(changes, who, {"move", *details});
        return {};
      });
  return with_id(outcome, id);
}

core::Result<core::Id> Desk::merge(const Operator& who, core::Id from, core::Id to) {
  core::Id id = 0;
  const auto outcome = rearrange(
      who, "merge", from, to,
      [&](core::Changes& changes, core::Case& source, core::Case& target) -> core::Result<void> {
        const auto tasks = workflow_runtime::open_tasks(changes.db(), {who.tenant, from});
        if (std::ranges::count(tasks, "review_cont_seal", &workflow_runtime::OpenTask::type) != 0)
          return core::fail(core::Fault::conflict,
                            "Settle the open reviews of " + source.reference + " first.");
        const auto details = Rearranging(changes, who, source, target).merge();
        if (!details) return std::unexpected(details.error());
        id = add_operation(changes, who, {"merge", *details});
        return {};
      });
  return with_id(outcome, id);
}

core::Result<void> Desk::undo(const Operator& who, core::Id operation) {
  const auto found = find_operation(*parts_.db.borrow(), who.tenant, operation);
  if (!found) return std::unexpected(found.error());
  const auto& details = found->details;
  if (!details.contains("message")) {
    return rearrange(who, "undo", details.at("from"), details.at("to"),
                     [&](core::Changes& changes, core::Case& from, core::Case& to) {
                       const auto marked = mark_undone(changes, who, operation);
                       return marked ? Rearranging(changes, who, from, to).undo(details) : marked;
                     });
  }
  const auto message = message_of(who.tenant, details.at("message"));
  if (!message) return std::unexpected(message.error());
  const auto& now = message->outcome;
  if (found->kind == "assign" ? now.case_id != details.at("to") : now.reason != "dismissed")
    return core::fail(core::Fault::conflict, "The message has been dealt with since.");
  return parts_.committer.commit(now.case_id, [&](core::Changes& changes) {
    if (auto marked = mark_undone(changes, who, operation); !marked) return marked;
    if (found->kind == "assign") return take_back(changes, who, *message);
    return orchestrator_.set_aside(
        changes, *message,
        {intake::State::unmatched, "unassigned", now.case_id, {}, now.decisions});
  });
}

core::Result<void> Desk::assign_truck(const Operator& who, core::Id case_id,
                                      const executors::Assignment& assignment) {
  auto fleet = core::load_fleet(*parts_.db.borrow(), who.tenant);
  if (!assignment.driver.empty() && fleet.driver_called(assignment.driver) == nullptr)
    core::ensure_driver(*parts_.db.borrow(), who.tenant, assignment.driver);
  auto outcome = change_case(
      who, "assign_truck", case_id,
      [&](core::Changes& changes, executors::HeldCase& held) -> core::Result<void> {
        const auto* move = held.record.move(assignment.move_id);
        if (move == nullptr)
          return core::fail(core::Fault::not_found, "The booking has no such move.");
        for (const auto& [name, value] : executors::assignment_facts(assignment, *move, fleet)) {
          const core::Json sources = {executors::Source{executors::Source::Kind::person, value}};
          core::record_fact(changes, held.record, move->id,
                            {name, value, sources, "operator", {}, who.user});
        }
        return {};
      });
  orchestrator_.look_again();
  return outcome;
}

core::Result<void> Desk::open_task(const Operator& who, core::Id case_id, const std::string& intent,
                                   const std::string& detail) {
  const auto pin = core::current_pin(*parts_.db.borrow(), who.tenant);
  const auto* policy =
      parts_.documents.at<executors::Policy>(*parts_.db.borrow(), pin).find(intent, detail);
  if (policy == nullptr)
    return core::fail(core::Fault::invalid, "There is no intent " + intent + ".");
  const bool in_case = case_id != 0 && !policy->in_case.empty();
  executors::Report report{.sender = who.user,
                           .workflow = in_case ? policy->in_case : policy->without_case,
                           .intent = intent,
                           .detail = detail,
                           .at = core::unix_ms(parts_.clock.now())};
  if (report.workflow.empty()) return core::fail(core::Fault::invalid, "That needs a booking.");
  const auto variables = executors::variables_for(report);
  if (in_case) {
    return change_case(who, "open_task", case_id,
                       [&](core::Changes&, executors::HeldCase& held) -> core::Result<void> {
                         held.commands.emplace_back(workflow_runtime::command::Message{
                             "message.routed", case_id, variables});
                         return {};
                       });
  }
  return parts_.committer.commit(who.tenant, [&](core::Changes& changes) {
    return parts_.runtime.apply(changes, {changes.new_id(), pin},
                                workflow_runtime::command::Start{report.workflow, variables},
                                who.did("open_task"));
  });
}

core::Result<void> Desk::mark_told(const Operator& who, core::Id case_id, const std::string& text) {
  return change_case(who, "mark_told", case_id,
                     [&](core::Changes&, executors::HeldCase& held) -> core::Result<void> {
                       if (text.empty() || held.record.whole.fact(core::fact::untold) != text)
                         return core::fail(core::Fault::conflict,
                                           "The text has changed. Send the customer the new one.");
                       const core::Json variables = {{"moves", core::Json::array()},
                                                     {"alerts", core::Json::object()},
                                                     {"told_by_hand", text}};
                       held.commands.emplace_back(
                           workflow_runtime::command::Message{"case.changed", case_id, variables});
                       return {};
                     });
}

core::Result<void> Desk::close_case(const Operator& who, core::Id case_id) {
  auto outcome =
      change_case(who, "close", case_id,
                  [](core::Changes& changes, executors::HeldCase& held) -> core::Result<void> {
                    return core::close_case(changes, held.record);
                  });
  // It is closed already.
  return outcome || outcome.error().fault != core::Fault::conflict ? outcome : core::Result<void>();
}

}  // namespace orchestrator
