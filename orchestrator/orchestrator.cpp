#include "orchestrator/orchestrator.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/base/log.hpp"
#include "core/base/text.hpp"
#include "core/records/groups.hpp"
#include "orchestrator/correlation.hpp"
#include "orchestrator/held_case.hpp"

namespace orchestrator {
namespace {

namespace command = workflow_runtime::command;

// A sender's messages are routed in order, so that a seal finds its box. An album whose reading is
// stuck holds up the later ones only this long.
constexpr std::chrono::minutes turn_wait_max(10);
// Catches bookings that came through another node.
constexpr std::chrono::seconds retry_period(15);

}  // namespace

void Orchestrator::bookings_changed() {
  retry_wanted_ = true;
  bell_.ring();
}

void Orchestrator::route() {
  const auto now = clock_.now();
  if (retry_wanted_.exchange(false) || abs(now - retried_at_) > retry_period) {
    retry_unmatched();
    retried_at_ = now;
  }
  std::set<std::tuple<core::Id, std::string, std::string>> held_up;
  const auto messages = intake::unrouted_messages(*db_.borrow());
  for (const auto& message : messages) {
    const std::tuple sender(message.tenant, message.envelope.group, message.envelope.sender);
    if (!advance(message, !held_up.contains(sender)) && now - message.received_at < turn_wait_max) {
      held_up.insert(sender);
    }
  }
}

bool Orchestrator::advance(const intake::MessageEvent& message, bool its_turn) {
  const auto succeeded = [&](const core::Result<void>& outcome) {
    if (!outcome)
      core::log("orchestrator", fmt::format("message {}: {}", message.id, outcome.error().message));
    return outcome.has_value();
  };
  if (message.outcome.state == intake::State::received) {
    const auto group =
        core::find_group(*db_.borrow(), message.tenant, message.channel, message.envelope.group);
    if (!group || group->customer != 0) {
      return succeeded(set_aside(message, {intake::State::ignored, "no_report"}));
    }
    if (!message.envelope.photos.empty()) {
      // Photos that were read for an earlier message will ring no bell.
      if (succeeded(start_reading(message))) bell_.ring();
      return false;
    }
  }
  if (!its_turn) return false;
  const auto context = load_context(*db_.borrow(), message);
  return context && succeeded(route_message(message, *context));
}

// Asks whether an awaited booking exists, not whether one just appeared, so none can be missed.
void Orchestrator::retry_unmatched() {
  const auto messages = intake::messages_awaiting_bookings(*db_.borrow());
  std::map<core::Id, std::vector<std::string>> awaited;
  for (const auto& message : messages) {
    std::ranges::copy(message.outcome.awaits, std::back_inserter(awaited[message.tenant]));
  }
  std::set<std::pair<core::Id, std::string>> known;
  for (const auto& [tenant, keys] : awaited) {
    for (auto& match : core::find_cases(*db_.borrow(), tenant, keys)) {
      known.emplace(tenant, std::move(match.key));
    }
  }
  for (const auto& message : messages) {
    const auto is_known = [&](const auto& key) { return known.contains({message.tenant, key}); };
    if (std::ranges::any_of(message.outcome.awaits, is_known)) advance(message, true);
  }
}

core::Result<void> Orchestrator::start_reading(const intake::MessageEvent& message) {
  const executors::Report report{.message = message.id, .photos = message.photo_hashes()};
  return committer_.commit(-message.id, [&](core::Changes& changes) -> core::Result<void> {
    if (auto settled = intake::settle(changes, message, {intake::State::reading}); !settled) {
      return settled;
    }
    return runtime_.apply(changes,
                          {changes.new_id(), core::current_pin(changes.db(), message.tenant)},
                          command::Start{"read_album", {{"report", report}}});
  });
}

core::Result<void> Orchestrator::route_message(const intake::MessageEvent& message,
                                               const Context& context) {
  const auto outcome = correlate(context);
  return outcome.state == intake::State::matched ? hand_to_case(message, context, outcome)
                                                 : set_aside(message, outcome);
}

core::Result<void> Orchestrator::set_aside(const intake::MessageEvent& message,
                                           const intake::Outcome& outcome) {
  return committer_.commit(-message.id, [&](core::Changes& changes) {
    return intake::settle(changes, message, outcome);
  });
}

core::Result<void> Orchestrator::hand_to_case(const intake::MessageEvent& message,
                                              const Context& context,
                                              const intake::Outcome& outcome) {
  return committer_.commit(outcome.case_id, [&](core::Changes& changes) -> core::Result<void> {
    auto held = hold_case(changes, runtime_, message.tenant, outcome.case_id);
    if (!held) return std::unexpected(held.error());
    const intake::Outcome closed{intake::State::unmatched, "closed_booking"};
    if (!held->record.open) return intake::settle(changes, message, closed);
    if (context.content.is_report()) {
      auto told =
          runtime_.apply(changes, std::move(held->unit),
                         command::Message{"cont_seal.reported",
                                          outcome.case_id,
                                          {{"report", report_of(message, context, held->record)}}});
      // A tenant's own process may have stopped listening.
      if (!told)
        return told.error().fault == core::Fault::not_found
                   ? intake::settle(changes, message, closed)
                   : told;
    }
    return intake::settle(changes, message, outcome);
  });
}

core::Result<intake::MessageEvent> Orchestrator::unmatched_message(core::Id tenant, core::Id id) {
  auto message = intake::find_message(*db_.borrow(), tenant, id);
  if (!message) return core::fail(core::Fault::not_found, "There is no such message.");
  if (message->outcome.state != intake::State::unmatched) {
    return core::fail(core::Fault::conflict, "The message is not on the unmatched list.");
  }
  return std::move(*message);
}

core::Result<void> Orchestrator::assign(core::Id tenant, core::Id message,
                                        std::string_view reference) {
  const auto found = unmatched_message(tenant, message);
  if (!found) return std::unexpected(found.error());
  const auto cases = core::find_cases(*db_.borrow(), tenant, {core::compact(reference)});
  if (cases.empty() || !cases.front().open) {
    return core::fail(core::Fault::invalid, fmt::format("There is no open booking {}.", reference));
  }
  const auto context = load_context(*db_.borrow(), *found).value();
  return hand_to_case(*found, context, {intake::State::matched, "assigned", cases.front().case_id});
}

core::Result<void> Orchestrator::dismiss(core::Id tenant, core::Id message) {
  const auto found = unmatched_message(tenant, message);
  if (!found) return std::unexpected(found.error());
  return set_aside(*found, {intake::State::ignored, "dismissed"});
}

core::Result<void> Orchestrator::close_case(core::Id tenant, core::Id case_id) {
  return committer_.commit(case_id, [&](core::Changes& changes) -> core::Result<void> {
    auto held = hold_case(changes, runtime_, tenant, case_id);
    if (!held) return std::unexpected(held.error());
    if (!held->record.open) return {};
    core::close_case(changes, held->record);
    const bool listens =
        !held->unit.state.subscribers(workflow_runtime::Trigger::Type::message, "case.closed")
             .empty();
    return runtime_.apply(changes, std::move(held->unit),
                          listens
                              ? workflow_runtime::Command(command::Message{"case.closed", case_id})
                              : command::Wake{});
  });
}

}  // namespace orchestrator
