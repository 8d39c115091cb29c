// A scope completes when its last token has left.
//
// notes.start: the event whose trigger has started it. notes.depth: how many calls led here.
#include <algorithm>

#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {
namespace {

constexpr int call_depth_max = 200;

// The plain start event; or else those whose condition holds; or else the only one; or else, with
// no start event, everything that nothing leads to.
std::vector<const Element*> entrances(Step& step, const Activation& token, const Element& scope) {
  std::vector<const Element*> starts;
  std::vector<const Element*> chosen;
  for (const auto* inner : scope.children) {
    if (inner->kind != Kind::start_event) continue;
    if (inner->triggers.empty()) return {inner};
    const auto* conditional = inner->trigger(Trigger::Type::conditional);
    if (conditional == nullptr) starts.push_back(inner);
    if (conditional != nullptr && holds(step, token, *conditional->expression))
      chosen.push_back(inner);
  }
  if (!chosen.empty()) return chosen;
  if (starts.size() == 1) return starts;
  if (scope.start_event() != nullptr)
    throw Stuck("There is no plain start event, and no start condition holds.");
  std::ranges::copy_if(scope.children, std::back_inserter(chosen), [](const Element* inner) {
    return inner->stands_first() || inner->instantiates;
  });
  return chosen;
}

int call_depth(State& state, const Activation& token) {
  const auto* process = &token;
  while (process->element != process->process) process = &state.at(process->parent);
  return process->note("depth", 0);
}

}  // namespace

void open_scope(Step& step, Activation& token, const Element& element) {
  const auto start = token.note("start", std::string());
  const auto first = start.empty() ? entrances(step, token, element)
                                   : std::vector{&step.definition_of(token).elements.at(start)};
  auto handlers = own_subscriptions(step, token);
  step.wait(token, Waiting::children);
  for (const auto* inner : first) {
    auto& entered = step.enter(token, *inner);
    if (!start.empty()) entered.notes["caught"] = nullptr;
  }
  if (first.empty()) step.later(Step::Action::settle, token);
  subscribe_all(step, token, std::move(handlers));
}

void call_process(Step& step, Activation& token, const Element& element) {
  const auto id = evaluate_text(step, token, *element.expression, "process id");
  if (step.setting.library(id) == nullptr)
    throw Stuck("No process " + id + " was deployed when the instance started.");
  const int depth = call_depth(step.state, token) + 1;
  if (depth > call_depth_max)
    throw Stuck("The calls passed the limit of 200 deep. Is a recursion endless?");
  auto variables =
      element.gives_all_variables ? visible_variables(step.state, token) : token.variables;
  for (auto& [name, variable] : variables) variable.inherited = true;
  step.wait(token, Waiting::children);
  step.later(Step::Action::arrive, step.add({.parent = token.key,
                                             .process = id,
                                             .element = id,
                                             .variables = std::move(variables),
                                             .notes = {{"depth", depth}}}));
}

void end_process(Step& step, Activation& token, const Element&) {
  // What it only inherited stays behind: a copy that has gone stale must not overwrite the
  // caller's.
  std::erase_if(token.variables, [](const auto& entry) { return entry.second.inherited; });
  auto variables = as_json(step.state, token.variables);
  auto* call = step.state.find(token.parent);
  if (call == nullptr) {
    step.record(Step::What::ended, token,
                {{"status", "completed"}, {"variables", std::move(variables)}});
  } else {
    step.finish(*call, std::move(variables));
  }
  step.remove(token, Step::What::completed);
}

}  // namespace workflow_runtime
