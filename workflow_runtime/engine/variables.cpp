#include "workflow_runtime/engine/variables.hpp"

#include "workflow_runtime/engine/engine.hpp"

namespace workflow_runtime {
namespace {

bool is_process(const Activation& activation) { return activation.element == activation.process; }

// The nearest scope that has the name, or else the process.
Key owner_of(const State& state, const Activation& from, const std::string& name) {
  const auto* scope = &from;
  while (!is_process(*scope) && !scope->variables.contains(name)) {
    scope = &state.active.at(scope->parent);
  }
  return scope->key;
}

}  // namespace

core::Json evaluate(const State& state, const Activation& from, const Expression& expression) {
  return expression.evaluate([&](const std::string& name) -> const core::Json* {
    const auto& variables = state.active.at(owner_of(state, from, name)).variables;
    return variables.contains(name) ? &variables.at(name) : nullptr;
  });
}

void assign(State& state, Activation& from, const std::string& name, core::Json value) {
  state.active.at(owner_of(state, from, name)).variables[name] = std::move(value);
}

void assign_locally(Activation& activation, const core::Json& variables) {
  if (!variables.empty()) activation.variables.update(variables);
}

core::Json visible_variables(const State& state, Key key) {
  auto visible = core::Json::object();
  for (const auto* scope = &state.active.at(key);; scope = &state.active.at(scope->parent)) {
    // `insert` keeps a name that an inner scope has set.
    if (!scope->variables.empty()) visible.insert(scope->variables.begin(), scope->variables.end());
    if (is_process(*scope)) return visible;
  }
}

}  // namespace workflow_runtime
