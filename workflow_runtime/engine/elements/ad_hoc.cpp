// An ad-hoc sub-process starts the activities that its expression lists, or else all that nothing
// leads to. With a completion condition, it stays open for an operator to start more.
//
// notes.queue: what a sequential one has yet to start. notes.done: its condition has held.
#include <algorithm>

#include <fmt/core.h>

#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {
namespace {

core::Json chosen_elements(Step& step, const Activation& token, const Element& scope) {
  auto possible = core::Json::array();
  for (const auto* inner : scope.children) {
    if (inner->stands_first()) possible.push_back(inner->id);
  }
  if (!scope.expression) return possible;
  auto chosen = evaluate(step, token, *scope.expression);
  const auto is_possible = [&](const core::Json& id) {
    return std::ranges::count(possible, id) != 0;
  };
  if (!chosen.is_array() || chosen.size() > 1000 || !std::ranges::all_of(chosen, is_possible)) {
    throw Stuck(fmt::format(
        "The activities to start are {:.80}, which is no list of up to 1,000 from {:.200}.",
        chosen.dump(), possible.dump()));
  }
  return chosen;
}

void start_queued(Step& step, Activation& token, const Element& scope) {
  auto& queue = token.notes["queue"];
  while (!queue.empty() && !(scope.is_sequential && step.state.has_live_child(token))) {
    step.enter(token, step.definition_of(token).elements.at(queue.front().get<std::string>()));
    queue.erase(0);
  }
}

}  // namespace

void open_ad_hoc(Step& step, Activation& token, const Element& element) {
  auto queue = chosen_elements(step, token, element);
  auto handlers = own_subscriptions(step, token);
  step.wait(token, Waiting::children);
  if (queue.empty()) step.later(Step::Action::settle, token);
  token.notes["queue"] = std::move(queue);
  start_queued(step, token, element);
  subscribe_all(step, token, std::move(handlers));
}

void settle_ad_hoc(Step& step, Activation& token, const Element& element) {
  const bool interrupted = token.note("interrupted", false);
  if (!interrupted && element.condition && holds(step, token, *element.condition)) {
    token.notes["done"] = true;
    if (element.cancels_remaining) step.terminate_children(token);
  }
  const bool done = interrupted || token.note("done", false);
  if (!done) start_queued(step, token, element);
  if (!step.state.has_live_child(token) && (done || !element.condition)) step.finish(token);
}

}  // namespace workflow_runtime
