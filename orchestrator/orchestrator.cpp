#include "orchestrator/orchestrator.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/base/log.hpp"
#include "core/base/text.hpp"
#include "orchestrator/answers.hpp"
#include "orchestrator/waiting.hpp"

namespace orchestrator {
namespace {

namespace command = workflow_runtime::command;
using intake::State;

// A sender's messages are routed in order, so that a seal finds its box. An album whose reading is
// stuck holds up the later ones only this long, and a case that stays busy only this long.
constexpr std::chrono::minutes turn_wait_max(10);
constexpr std::chrono::seconds settling_max(5);
// Catches what came by a workflow, or through another node.
constexpr std::chrono::seconds retry_period(3);

std::tuple<core::Id, std::string, std::string> sender_key(const intake::MessageEvent& message) {
  return {message.tenant, message.envelope.group, message.envelope.sender};
}

intake::Outcome as_answer(core::Id case_id) {
  return {case_id == 0 ? State::ignored : State::matched, "answer", case_id};
}

}  // namespace

void Orchestrator::look_again() {
  retry_wanted_ = true;
  bell_.ring();
}

bool Orchestrator::route() {
  const auto now = parts_.clock.now();
  const auto moment = std::chrono::steady_clock::now();
  held_back_ = false;
  if (retry_wanted_.exchange(false) || moment - retried_at_ > retry_period) {
    retried_at_ = moment;
    for (const auto& message : worth_another_try(*parts_.db.borrow(), now)) {
      if (!advance(message, true) && held_back_) retry_wanted_ = true;
    }
  }
  std::set<SenderKey> held_up;
  const auto messages = intake::unrouted_messages(*parts_.db.borrow());
  for (const auto& message : messages) {
    const bool is_recent = now - message.taken_at < turn_wait_max;
    if (!advance(message, !held_up.contains(sender_key(message))) && is_recent)
      held_up.insert(sender_key(message));
  }
  // Nothing rings when a case falls idle.
  if (held_back_) std::this_thread::sleep_for(std::chrono::milliseconds(3));
  return held_back_;
}

// What a message brings is on its case only a few commits later, and the next may depend on it.
bool Orchestrator::is_settling(const intake::MessageEvent& message) {
  const std::scoped_lock lock(mutex_);
  const auto moment = std::chrono::steady_clock::now();
  std::erase_if(settling_, [&](const auto& one) { return one.second.second < moment; });
  // Under the tenant alone stands what bears on everyone: assignments.
  for (const auto& key : {sender_key(message), SenderKey(message.tenant, "", "")}) {
    for (auto [one, end] = settling_.equal_range(key); one != end; one = settling_.erase(one)) {
      if (workflow_runtime::is_busy(*parts_.db.borrow(), {message.tenant, one->second.first}))
        return held_back_ = true;
    }
  }
  return false;
}

bool Orchestrator::advance(const intake::MessageEvent& message, bool its_turn) {
  const auto succeeded = [&](const core::Result<void>& outcome) {
    if (!outcome)
      core::log("orchestrator", fmt::format("message {}: {}", message.id, outcome.error().message));
    return outcome.has_value();
  };
  const bool has_new_photos =
      message.outcome.state == State::received && !message.envelope.photos.empty();
  if (!its_turn && !has_new_photos) return false;
  auto sender = identify(*parts_.db.borrow(), message);
  if (has_new_photos && sender.customer == 0) {
    // Photos that were read for an earlier message will ring no bell.
    if (succeeded(start_reading(message))) bell_.ring();
    return false;
  }
  if (!its_turn || is_settling(message)) return false;
  try {
    const auto context = context_of(message, std::move(sender));
    return context && succeeded(decide(*context));
  } catch (const core::DatabaseDown&) {
    throw;
  } catch (const std::exception& failure) {
    // One message must not hold up the rest, nor vanish.
    succeeded(core::fail(core::Fault::internal, failure.what()));
    return succeeded(parts_.committer.commit(-message.id, [&](core::Changes& changes) {
      return set_aside(changes, message, {State::unmatched, "no_workflow"});
    }));
  }
}

core::Result<void> Orchestrator::start_reading(const intake::MessageEvent& message) {
  const executors::Report report{.message = message.id, .photos = message.photo_hashes()};
  return parts_.committer.commit(-message.id, [&](core::Changes& changes) -> core::Result<void> {
    if (auto settled = intake::settle(changes, message, {State::reading}); !settled) return settled;
    return parts_.runtime.apply(changes,
                                {changes.new_id(), core::current_pin(changes.db(), message.tenant)},
                                command::Start{"read_album", {{"report", report}}});
  });
}

std::optional<Context> Orchestrator::context_of(const intake::MessageEvent& message,
                                                Sender sender) {
  const auto db = parts_.db.borrow();
  const auto* rules = rules_.find([&] { return db.get(); }, core::current_pin(*db, message.tenant));
  if (rules == nullptr) throw std::runtime_error("The tenant has no routing rules.");
  return load_context(*db, *rules, message, std::move(sender));
}

core::Result<void> Orchestrator::decide(const Context& context) {
  const auto& message = context.message;
  const auto settle_as_answer = [&](core::Id case_id) {
    return [this, &message, case_id](core::Changes& changes) {
      return set_aside(changes, message, as_answer(case_id));
    };
  };
  if (auto answer = booking_answer(context)) {
    auto& [album, booking, is_bare] = *answer;
    const bool confirms = message.envelope.quoted == executors::question_key(album.id) && is_bare;
    if (booking.is_live())
      return reroute(album, booking.case_id, settle_as_answer(booking.case_id), confirms);
    album.outcome.reason = "told_booking";
    album.outcome.awaits = booking.awaits;
    return reroute(album, 0, settle_as_answer(0));
  }
  if (const auto answer = review_answer(*parts_.db.borrow(), context)) {
    const auto job =
        workflow_runtime::find_human_task(*parts_.db.borrow(), message.tenant, answer->task);
    // If the answer is refused, the task stays with the office, who see the answer beside it.
    if (job && !answer->form.is_null()) {
      const auto doubts =
          parts_.runner.answer(answer->task, *job, {context.sender.name, answer->form});
      if (!doubts && doubts.error().fault == core::Fault::unavailable)
        return std::unexpected(doubts.error());
    }
    return parts_.committer.commit(-message.id, [&](core::Changes& changes) {
      return set_aside(
          changes, message,
          {State::matched, answer->form.is_null() ? "said_no" : "answer", answer->case_id});
    });
  }
  const auto denied = case_denied(context);
  if (denied == 0) return start_workflows(context);
  auto correction = context;
  correction.given_case = denied;
  correction.content.route.intents = {
      {"correction", "", "another_booking", message.envelope.text, {}}};
  return start_workflows(correction);
}

core::Result<void> Orchestrator::reroute(const intake::MessageEvent& message, core::Id case_id,
                                         const core::Committer::Decide& also, bool confirms_shown) {
  auto sender = identify(*parts_.db.borrow(), message);
  // Whoever assigns a stranger's album vouches for it.
  if (sender.kinds.empty() && case_id != 0) sender.kinds = {"driver"};
  auto context = context_of(message, std::move(sender));
  if (!context)
    return core::fail(core::Fault::conflict, "The message's photos are still being read.");
  context->given_case = case_id;
  context->confirms_shown = confirms_shown && context->asked;
  auto outcome = start_workflows(*context, also);
  look_again();
  return outcome;
}

core::Result<void> Orchestrator::start_workflows(const Context& context,
                                                 const core::Committer::Decide& also) {
  const auto& message = context.message;
  auto db = parts_.db.borrow();
  const auto pin = core::current_pin(*db, message.tenant);
  const auto& settings = parts_.documents.at<executors::Settings>(*db, pin);
  const auto plan = plan_for(context, parts_.documents.at<executors::Policy>(*db, pin), settings);
  const auto customer =
      plan.own_case ? core::ensure_customer(*db, message.tenant, settings.case_per_container) : 0;
  db.reset();
  const bool is_as_before = plan.starts.empty() && !also &&
                            plan.outcome.state == message.outcome.state &&
                            plan.outcome.reason == message.outcome.reason;
  if (is_as_before) return {};
  const auto key = plan.outcome.case_id > 0 ? plan.outcome.case_id : -message.id;
  const auto outcome =
      parts_.committer.commit(key, [&](core::Changes& changes) -> core::Result<void> {
        if (auto done = also ? also(changes) : core::Result<void>(); !done) return done;
        return carry_out(changes, message, plan, customer);
      });
  if (outcome || outcome.error().fault != core::Fault::not_found || also) return outcome;
  // The tenant's own process has stopped listening, or its policy names one that is not deployed.
  return parts_.committer.commit(key, [&](core::Changes& changes) {
    return set_aside(changes, message, {State::unmatched, "no_workflow"});
  });
}

// Nothing if one of them has closed meanwhile.
std::optional<Orchestrator::HeldCases> Orchestrator::hold_cases(core::Changes& changes,
                                                                core::Pin pin, const Plan& plan,
                                                                core::Id own_customer) {
  HeldCases cases;
  const auto hold = [&](core::Id as, core::Id case_id) {
    auto held = parts_.keeper.hold(changes, pin.tenant, case_id);
    if (held) cases.emplace(as, std::move(*held));
    return held.has_value();
  };
  if (plan.own_case) {
    // Looked for inside the commit, so that of two messages only one opens it.
    const auto& reference = plan.own_case->reference;
    const auto known = core::find_cases(changes.db(), pin.tenant, {core::compact(reference)});
    if (known.empty()) {
      auto held = executors::CaseKeeper::open(changes, pin,
                                              {.reference = reference, .customer = own_customer});
      while (held.record.moves.size() < plan.own_case->moves)
        core::add_move(changes, held.record, "");
      cases.emplace(own_case_id, std::move(held));
    } else if (!hold(own_case_id, known.front().case_id)) {
      return std::nullopt;
    }
  }
  for (const auto& start : plan.starts) {
    if (start.case_id != 0 && !cases.contains(start.case_id) && !hold(start.case_id, start.case_id))
      return std::nullopt;
  }
  return cases;
}

core::Result<void> Orchestrator::hand_out_reports(core::Changes& changes, core::Pin pin,
                                                  const intake::MessageEvent& message,
                                                  const Plan& plan, HeldCases& cases) {
  for (const auto& [case_id, report, then] : plan.starts) {
    const auto variables = executors::variables_for(report, then);
    if (case_id == 0) {
      if (auto started = parts_.runtime.apply(changes, {changes.new_id(), pin},
                                              command::Start{report.workflow, variables});
          !started)
        return started;
      continue;
    }
    auto& held = cases.at(case_id);
    held.commands.emplace_back(command::Message{"message.routed", held.record.id, variables});
    changes.after_commit(
        [this, id = held.record.id,
         key = report.intent == "dispatch" ? SenderKey(pin.tenant, "", "") : sender_key(message)] {
          const std::scoped_lock lock(mutex_);
          settling_.emplace(key, std::pair(id, std::chrono::steady_clock::now() + settling_max));
        });
  }
  return {};
}

core::Result<void> Orchestrator::carry_out(core::Changes& changes,
                                           const intake::MessageEvent& message, Plan plan,
                                           core::Id own_customer) {
  const auto pin = core::current_pin(changes.db(), message.tenant);
  auto cases = hold_cases(changes, pin, plan, own_customer);
  if (!cases) return set_aside(changes, message, {State::unmatched, "closed_booking"});
  if (auto handed = hand_out_reports(changes, pin, message, plan, *cases); !handed) return handed;
  for (auto& [case_id, held] : *cases) {
    if (plan.outcome.case_id == case_id) plan.outcome.case_id = held.record.id;
    for (auto& decision : plan.outcome.decisions) {
      if (decision.case_id == case_id) decision.case_id = held.record.id;
    }
    if (auto told = parts_.keeper.commit(changes, std::move(held)); !told) return told;
  }
  for (const auto& other : plan.brings) {
    if (auto kept = set_aside(changes, other, {State::matched, "retyped", plan.outcome.case_id});
        !kept)
      return kept;
  }
  if (!plan.asks.empty()) {
    plan.outcome.unit = changes.new_id();
    if (auto asked = parts_.runtime.apply(changes, {plan.outcome.unit, pin},
                                          command::Start{plan.asks, plan.variables});
        !asked)
      return asked;
  }
  return set_aside(changes, message, plan.outcome);
}

core::Result<void> Orchestrator::set_aside(core::Changes& changes,
                                           const intake::MessageEvent& message,
                                           const intake::Outcome& outcome) {
  if (message.outcome.unit != 0) {
    auto unit = parts_.runtime.load(changes, {message.tenant, message.outcome.unit});
    if (unit && !unit->state.has_ended()) {
      if (auto ended = parts_.runtime.apply(changes, std::move(*unit), command::Cancel{}); !ended)
        return ended;
    }
  }
  return intake::settle(changes, message, outcome);
}

}  // namespace orchestrator
