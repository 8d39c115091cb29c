// An activity that can be undone stays in its scope as a finished token. A throw takes those of its
// scope, and runs their handlers one at a time, the latest first, as its own children.
//
// A finished token's notes.order: when it completed. notes.taken: a throw has it.
// A thrower's `items` are the keys to undo, and notes.next its place in them.
// A handler's notes.undoes: the finished token that it is for.
#include <algorithm>

#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {
namespace {

// A loop's handler is for each of its iterations.
const Element* handler_of(Step& step, const Activation& token) {
  return token.is_loop() ? nullptr : step.element_of(token).compensation;
}

// Goes down into what has no handler of its own.
void gather(Step& step, Activation& token, std::vector<Activation*>& found) {
  if (!token.finished || token.note("taken", false)) return;
  if (handler_of(step, token) != nullptr) return found.push_back(&token);
  for (auto* inner : step.state.children_of(token)) gather(step, *inner, found);
}

// From an event sub-process, a throw covers the scope around it, or the one that it is undoing.
Activation* covered_scope(Step& step, const Activation& thrower) {
  auto& scope = step.state.at(thrower.parent);
  if (step.element_of(scope).kind != Kind::event_sub_process) return &scope;
  return step.state.find(scope.note("undoes", scope.parent));
}

void start_handler(Step& step, const Activation& thrower, const Activation& finished) {
  const auto& element = *handler_of(step, finished);
  auto& handler = step.enter(thrower, element);
  handler.notes["undoes"] = finished.key;
  if (element.kind == Kind::event_sub_process) handler.notes["start"] = element.start_event()->id;
  // It sees the local variables as they were when the activity and its scopes completed.
  for (const auto* scope = &finished; scope->finished; scope = &step.state.at(scope->parent)) {
    handler.variables.insert(scope->variables.begin(), scope->variables.end());
  }
}

void leave_cancelled(Step& step, Activation& token) {
  auto& transaction = step.state.at(token.parent);
  auto& host = step.loop_of(transaction) == nullptr ? transaction : *step.loop_of(transaction);
  for (const auto* event : step.element_of(host).boundary_events) {
    if (event->trigger(Trigger::Type::cancel) == nullptr) continue;
    step.remove(token, Step::What::completed);
    return catch_event(step, host, *event, {});
  }
  throw Stuck("The transaction was cancelled, but has no cancel boundary event to leave by.");
}

}  // namespace

bool is_compensable(Step& step, const Activation& token) {
  if (handler_of(step, token) != nullptr) return true;
  const auto kind = step.element_of(token).kind;
  const bool holds_others = token.is_loop() || (is_scope(kind) && is_activity(kind));
  return holds_others && !step.state.children_of(token).empty();
}

void start_compensation(Step& step, Activation& token, const Element& element) {
  const auto* trigger = element.trigger(Trigger::Type::compensation);
  const auto only = trigger == nullptr ? "" : trigger->name.source();
  std::vector<Activation*> found;
  auto* scope = covered_scope(step, token);
  for (auto* inner : scope == nullptr ? found : step.state.children_of(*scope)) {
    if (only.empty() || inner->element == only) gather(step, *inner, found);
  }
  std::ranges::sort(found, std::greater(),
                    [](const Activation* one) { return one->note("order", Key{0}); });
  auto keys = core::Json::array();
  for (const auto* one : found) keys.push_back(one->key);
  token.items = stored(step, "of the activities to compensate", std::move(keys));

  for (auto* one : found) one->notes["taken"] = true;
  if (trigger == nullptr) {
    step.terminate_children(*scope, token.key);
    step.unsubscribe(*scope, [&](const Subscription& one) {
      return step.definition_of(token).elements.at(one.event).kind == Kind::start_event;
    });
  }
  step.wait(token, Waiting::children);
  step.later(Step::Action::settle, token);
}

void settle_compensation(Step& step, Activation& token, const Element& element) {
  const auto& keys = *step.state.read(token.items);
  for (auto next = token.note("next", std::size_t{0});; ++next) {
    if (auto* undone = next == 0 ? nullptr : step.state.find(keys[next - 1])) step.discard(*undone);
    if (next == keys.size()) break;
    token.notes["next"] = next + 1;
    if (const auto* finished = step.state.find(keys[next]))
      return start_handler(step, token, *finished);
  }
  element.trigger(Trigger::Type::cancel) == nullptr ? step.finish(token)
                                                    : leave_cancelled(step, token);
}

}  // namespace workflow_runtime
