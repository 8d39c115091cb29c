// Variables live in scopes. Reads go outward as far as the process, never into its caller.
#pragma once

#include "workflow_runtime/engine/state.hpp"
#include "workflow_runtime/feel/expression.hpp"

namespace workflow_runtime {

core::Json evaluate(const State& state, const Activation& from, const Expression& expression);

// Updates the nearest scope that has the name, starting at `from`, or else the process.
void assign(State& state, Activation& from, const std::string& name, core::Json value);

// Sets each member of `variables`, an object or null, in the activation itself.
void assign_locally(Activation& activation, const core::Json& variables);

}  // namespace workflow_runtime
