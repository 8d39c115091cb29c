// Throw events, end events and send tasks. What one throws carries its local variables.
//
// notes.published: its messages and signals are out, and a retry must not repeat them.
#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {
namespace {

constexpr int hops_max = 1000;

// For other units to catch.
std::vector<core::Json> publications(Step& step, const Activation& token, const Element& element) {
  std::vector<core::Json> all;
  for (const auto& trigger : element.triggers) {
    const bool is_message = trigger.type == Trigger::Type::message;
    if (!is_message && trigger.type != Trigger::Type::signal) continue;
    if (step.state.header.hops >= hops_max) {
      throw Stuck(
          "Messages and signals passed the limit of 1,000 in a row with no wait. Is a loop "
          "endless?");
    }
    all.push_back(
        {{"type", is_message ? "message" : "signal"},
         {"name", evaluate_text(step, token, trigger.name, "name")},
         {"correlation_key",
          trigger.expression ? evaluate_text(step, token, *trigger.expression, "correlation key")
                             : ""},
         {"variables", as_json(step.state, token.variables)},
         {"expires_at",
          core::unix_ms(step.setting.now + (is_message ? trigger.time_to_live : core::Duration()))},
         {"hops", step.state.header.hops + 1}});
    if (const auto fits = check_variables(all.back()["variables"]); !fits)
      throw Stuck(fits.error().message);
  }
  return all;
}

// A signal reaches this unit's own subscribers at once, so that it can stop its thrower.
void deliver_signal(Step& step, const core::Json& signal) {
  const auto& name = signal["name"].get_ref<const std::string&>();
  std::vector<std::pair<Key, Key>> catchers;
  for (const auto* owner : step.state.subscribers(Trigger::Type::signal, name)) {
    for (const auto& one : owner->subscriptions) {
      if (one.type == Trigger::Type::signal && one.name == name)
        catchers.emplace_back(owner->key, one.id);
    }
  }
  for (const auto& [key, subscription] : catchers) {
    if (auto* owner = step.state.find(key); owner != nullptr && !is_doomed(step.state, *owner))
      catch_subscribed(step, *owner, subscription, signal["variables"]);
  }
}

// Its scope then completes as usual.
void terminate_scope(Step& step, Activation& token, bool ends_all) {
  auto& scope = step.state.at(ends_all ? root_key : token.parent);
  step.remove(token, Step::What::completed);
  step.terminate_children(scope);
  step.finish(scope);
}

// What decides how the token itself goes on.
void throw_inward(Step& step, Activation& token, const Element& element) {
  const Key key = token.key;
  const auto variables = as_json(step.state, token.variables);
  for (const auto type : {Trigger::Type::escalation, Trigger::Type::error}) {
    const auto* trigger = element.trigger(type);
    if (trigger == nullptr) continue;
    const auto code = evaluate_text(step, token, trigger->name, "code");
    if (!throw_outward(step, token, type, code, variables) && type == Trigger::Type::error) {
      throw Stuck("Nothing catches the error " + code + ".");
    }
    if (step.state.find(key) == nullptr) return;
  }
  if (const auto* trigger = element.trigger(Trigger::Type::terminate))
    return terminate_scope(step, token, trigger->ends_all);
  if (element.trigger(Trigger::Type::compensation) != nullptr ||
      element.trigger(Trigger::Type::cancel) != nullptr) {
    return start_compensation(step, token, element);
  }
  step.finish(token);
}

}  // namespace

void throw_triggers(Step& step, Activation& token, const Element& element) {
  if (element.triggers.empty()) return step.finish(token);
  if (token.note("published", false)) return throw_inward(step, token, element);
  // Other branches first get to their waits, or a signal on a parallel branch would be a race.
  const bool signals = element.trigger(Trigger::Type::signal) != nullptr;
  signals ? step.afterwards(Step::Action::publish, token) : step.then(Step::Action::publish, token);
}

void publish_triggers(Step& step, Activation& token, const Element& element) {
  const auto all = publications(step, token, element);
  token.notes["published"] = true;
  step.later(Step::Action::run, token);
  for (const auto& one : all) step.record(Step::What::published, token, one);
  for (const auto& one : all) {
    if (one["type"] == "signal") deliver_signal(step, one);
  }
}

}  // namespace workflow_runtime
