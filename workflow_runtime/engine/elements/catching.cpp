// A subscription belongs to the token that waits: a catch event's own, a boundary event's activity,
// an event sub-process's scope, or an event gateway.
//
// A scope's notes.interrupted: an event sub-process has taken it over.
// A gateway's notes.chosen and .variables: the event that came first, and what it brought.
// notes.seen and .brought: the triggers that have come for an event that needs all, and their
// variables.
#include <algorithm>
#include <utility>

#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {
namespace {

// Nothing for a trigger that is found by searching, such as an error, or a cycle that is over.
std::optional<Subscription> subscription_to(Step& step, const Activation& token,
                                            const Trigger& trigger) {
  Subscription subscription{.type = trigger.type};
  if (trigger.type == Trigger::Type::conditional) return subscription;
  if (trigger.type == Trigger::Type::timer) {
    subscription.schedule = {evaluate_text(step, token, *trigger.expression, "timer"),
                             step.setting.now, step.setting.time_zone,
                             step.definition_of(token).from_activiti};
    const auto first = subscription.schedule.first();
    if (!first) throw Stuck("The timer " + first.error().message);
    if (!*first) return std::nullopt;
    // Even a moment that is past goes through the timer table, so that a loop cannot spin on it.
    subscription.due = **first;
    return subscription;
  }
  if (trigger.type != Trigger::Type::message && trigger.type != Trigger::Type::signal)
    return std::nullopt;
  subscription.name = evaluate_text(step, token, trigger.name, "name");
  // What starts an instance takes a message of any key.
  if (trigger.expression && !token.note("is_deploying", false)) {
    subscription.correlation_key =
        evaluate_text(step, token, *trigger.expression, "correlation key");
  }
  return subscription;
}

std::vector<Subscription> subscriptions_to(Step& step, const Activation& token,
                                           const std::vector<const Element*>& events) {
  std::vector<Subscription> all;
  for (const auto* event : events) {
    for (std::size_t i = 0; i < event->triggers.size(); ++i) {
      auto one = subscription_to(step, token, event->triggers[i]);
      if (!one) continue;
      one->event = event->id;
      one->trigger = i;
      all.push_back(std::move(*one));
    }
  }
  return all;
}

std::vector<const Element*> awaited_by(const Element& element) {
  if (element.kind != Kind::event_gateway) return {&element};
  return element.successors();
}

// Whether the event has now had each of its triggers. It then starts counting again.
bool completes_set(Activation& owner, const Element& event, std::size_t trigger) {
  auto& seen = owner.notes["seen"][event.id];
  if (std::ranges::count(seen, core::Json(trigger)) == 0) seen.push_back(trigger);
  if (seen.size() < event.triggers.size()) return false;
  owner.notes["seen"].erase(event.id);
  return true;
}

// A timer that has rung is replaced by its cycle's next occurrence, if there is one.
void rewind_timer(Step& step, Activation& owner, Subscription timer) {
  step.unsubscribe(owner, [&](const Subscription& other) { return other.id == timer.id; });
  const auto next = timer.schedule.next(std::max(step.setting.now, timer.due));
  if (!next) return;
  timer.due = *next;
  timer.met = false;
  step.subscribe(owner, std::move(timer));
}

void start_event_sub_process(Step& step, Activation& scope, const Element& event,
                             const core::Json& variables) {
  if (event.interrupts) {
    step.terminate_children(scope);
    const auto& elements = step.definition_of(scope).elements;
    step.unsubscribe(scope, [&](const Subscription& one) {
      return elements.at(one.event).kind == Kind::start_event;
    });
    scope.notes["interrupted"] = true;
  }
  auto& handler = step.enter(scope, *event.scope);
  handler.notes["start"] = event.id;
  // They are local, so that runs side by side do not see each other's.
  handler.variables = stored(step, variables);
}

}  // namespace

std::vector<Subscription> boundary_subscriptions(Step& step, const Activation& token) {
  const auto& events = step.element_of(token).boundary_events;
  if (events.empty() || step.loop_of(token) != nullptr) return {};
  return subscriptions_to(step, token, events);
}

std::vector<Subscription> own_subscriptions(Step& step, const Activation& token) {
  const auto& element = step.element_of(token);
  if (!is_scope(element.kind)) return subscriptions_to(step, token, awaited_by(element));
  std::vector<const Element*> starts;
  for (const auto* inner : element.children) {
    if (inner->kind == Kind::event_sub_process) starts.push_back(inner->start_event());
  }
  return subscriptions_to(step, token, starts);
}

void subscribe_all(Step& step, Activation& token, std::vector<Subscription> subscriptions) {
  // A condition that holds already fires at once.
  if (std::ranges::count(subscriptions, Trigger::Type::conditional, &Subscription::type) != 0) {
    step.then(Step::Action::test_conditions, token);
  }
  for (auto& subscription : subscriptions) step.subscribe(token, std::move(subscription));
}

void await_event(Step& step, Activation& token, const Element&) {
  auto subscriptions = own_subscriptions(step, token);
  if (subscriptions.empty())
    throw Stuck("There is nothing left to wait for: the timer's cycle is over.");
  step.wait(token, Waiting::event);
  subscribe_all(step, token, std::move(subscriptions));
}

void catch_event(Step& step, Activation& owner, const Element& event, const core::Json& variables) {
  if (event.kind == Kind::start_event)
    return start_event_sub_process(step, owner, event, variables);
  if (event.kind == Kind::boundary_event) {
    const auto& scope = step.state.at(owner.parent);
    if (event.interrupts) step.terminate(owner);
    step.enter(scope, event).notes["caught"] = variables;
  } else if (event.id == owner.element) {
    step.finish(owner, variables);
  } else {
    owner.notes["chosen"] = event.id;
    owner.notes["variables"] = variables;
    step.finish(owner);
  }
}

void catch_subscribed(Step& step, Activation& owner, Key subscription,
                      const core::Json& variables) {
  const auto found = std::ranges::find(owner.subscriptions, subscription, &Subscription::id);
  if (found == owner.subscriptions.end()) return;
  const auto trigger = found->trigger;
  const auto* caught =
      found->event.empty() ? nullptr : &step.definition_of(owner).elements.at(found->event);
  if (found->type == Trigger::Type::timer) rewind_timer(step, owner, *found);
  if (caught == nullptr) return offer_job(step, owner);
  const auto& event = *caught;
  if (!event.needs_all_triggers) return catch_event(step, owner, event, variables);
  auto brought = owner.note("brought", core::Json::object());
  if (variables.is_object()) brought.update(variables);
  const bool complete = completes_set(owner, event, trigger);
  owner.notes["brought"] = complete ? core::Json::object() : brought;
  if (complete) catch_event(step, owner, event, brought);
}

// A condition fires when it comes to hold, and not again until it has ceased to.
void test_conditions(Step& step, Activation& owner) {
  const auto& elements = step.definition_of(owner).elements;
  for (auto& subscription : owner.subscriptions) {
    if (subscription.type != Trigger::Type::conditional) continue;
    const auto& condition =
        *elements.at(subscription.event).triggers[subscription.trigger].expression;
    const bool held = std::exchange(subscription.met, holds(step, owner, condition));
    if (held || !subscription.met) continue;
    step.then(Step::Action::test_conditions, owner);
    return catch_subscribed(step, owner, subscription.id, {});
  }
}

core::Result<std::vector<Subscription>> start_subscriptions(const Setting& setting,
                                                            const Definition& definition) {
  std::vector<const Element*> events;
  for (const auto* element : definition.root().children) {
    if (element->kind == Kind::start_event || element->instantiates) {
      std::ranges::copy(awaited_by(*element), std::back_inserter(events));
    }
  }
  State state;
  Step step(setting, state);
  const auto& nobody = state.add(
      {.process = definition.id, .element = definition.id, .notes = {{"is_deploying", true}}},
      false);
  try {
    auto subscriptions = subscriptions_to(step, nobody, events);
    std::erase_if(subscriptions,
                  [](const Subscription& one) { return one.type == Trigger::Type::conditional; });
    return subscriptions;
  } catch (const Stuck& failure) {
    return core::fail(core::Fault::invalid, failure.what());
  }
}

}  // namespace workflow_runtime
