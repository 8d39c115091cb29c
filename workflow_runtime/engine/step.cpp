#include "workflow_runtime/engine/step.hpp"

#include <fmt/core.h>

#include "workflow_runtime/engine/elements/elements.hpp"
#include "workflow_runtime/engine/variables.hpp"

namespace workflow_runtime {
namespace {

// A model that loops with no wait in it must not hold up the committer.
constexpr int activations_max = 10'000;

}  // namespace

Step::Step(const Library& library, State& state) : library_(library), state_(state) {
  for (const auto& [key, activation] : state.active) children_.emplace(activation.parent, key);
}

const Definition& Step::definition_of(const Activation& activation) const {
  if (recent_ == nullptr || recent_->id != activation.process) {
    recent_ = library_(activation.process);
  }
  return *recent_;
}

const Element& Step::element_of(const Activation& activation) const {
  return definition_of(activation).elements.at(activation.element);
}

std::vector<Key> Step::children_of(Key scope) const {
  std::vector<Key> keys;
  for (auto at = children_.lower_bound({scope, 0}); at != children_.end() && at->first == scope;
       ++at) {
    keys.push_back(at->second);
  }
  return keys;
}

Activation& Step::enter(Key scope, const std::string& process, const Element& element) {
  const Key key = ++state_.last_key;
  auto& activation = state_.active[key] = {key, scope, process, element.id};
  children_.emplace(scope, key);
  record(Record::What::entered, activation);
  schedule(activation);
  return activation;
}

void Step::activate(Activation& activation) {
  const auto& element = element_of(activation);
  for (const auto& [source, target] : element.inputs) {
    activation.variables[target] = evaluate(state_, activation, source);
  }
  if (const auto outcome = behaviour_of(element.kind)(*this, activation, element); !outcome) {
    raise_incident(activation, outcome.error().message);
  }
}

void Step::hand_out(Activation& activation, const core::Json& result) {
  auto& scope = state_.active.at(activation.parent);
  const auto& element = element_of(activation);
  const auto& outputs = element.outputs;
  if (outputs.empty()) {
    if (!element.takes_all_variables) return;
    for (const auto& [name, value] : result.items()) assign(state_, scope, name, value);
    return;
  }
  assign_locally(activation, result);
  for (const auto& [source, target] : outputs) {
    assign(state_, scope, target, evaluate(state_, activation, source));
  }
}

void Step::complete(Activation& activation, const core::Json& result, const Flow* only) {
  const auto& element = element_of(activation);
  const Key parent = activation.parent;
  if (element.kind == Kind::process) {
    const auto variables = std::move(activation.variables);
    remove(activation, Record::What::completed, parent == 0 ? variables : core::Json());
    if (parent != 0) complete(state_.active.at(parent), variables);
    return;
  }
  hand_out(activation, result);
  remove(activation, Record::What::completed);
  auto& scope = state_.active.at(parent);
  for (const auto& flow : element.outgoing) {
    if (only != nullptr && only != &flow) continue;
    auto& next = enter(parent, scope.process, *flow.target);
    if (flow.target->kind == Kind::parallel_gateway) next.flow = flow.id;
  }
  const auto other = children_.lower_bound({parent, 0});
  if (other == children_.end() || other->first != parent) complete(scope);
}

void Step::terminate(Key key) {
  for (const Key child : children_of(key)) terminate(child);
  remove(state_.active.at(key), Record::What::terminated);
}

void Step::consume(Key key) { remove(state_.active.at(key), Record::What::completed); }

void Step::remove(const Activation& activation, Record::What how, core::Json detail) {
  if (activation.waiting == Waiting::person) {
    record(Record::What::task_closed, activation,
           how == Record::What::completed ? "completed" : "cancelled");
  }
  if (activation.waiting == Waiting::incident) record(Record::What::incident_resolved, activation);
  record(how, activation, std::move(detail));
  const Key key = activation.key;
  children_.erase({activation.parent, key});
  state_.active.erase(key);
}

void Step::raise_incident(Activation& activation, const std::string& cause) {
  if (activation.waiting == Waiting::person) {
    record(Record::What::task_closed, activation, "cancelled");
  }
  activation.waiting = Waiting::incident;
  record(Record::What::incident_raised, activation, cause);
}

void Step::record(Record::What what, const Activation& activation, core::Json detail) {
  records_.push_back({what, activation.key, &definition_of(activation), &element_of(activation),
                      std::move(detail)});
}

std::vector<Record> Step::finish() {
  for (int count = 0; !agenda_.empty(); ++count) {
    const auto next = state_.active.find(agenda_.front());
    agenda_.pop_front();
    if (next == state_.active.end()) continue;
    if (count < activations_max) {
      activate(next->second);
    } else {
      raise_incident(next->second,
                     fmt::format("The process took {} steps without waiting.", activations_max));
    }
  }
  return std::move(records_);
}

}  // namespace workflow_runtime
