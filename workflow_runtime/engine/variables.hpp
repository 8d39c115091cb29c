// Variables live in scopes. Reads go outward as far as the process, never into its caller. What
// evaluates or stores throws Stuck past a limit.
#pragma once

#include "workflow_runtime/engine/step.hpp"

namespace workflow_runtime {

// The members of `extra` hide variables of the same name.
core::Json evaluate(Step& step, const Activation& from, const Expression& expression,
                    const core::Json& extra = {});
bool holds(Step& step, const Activation& from, const Expression& condition,
           const core::Json& extra = {});
// `what` names it in the incident, if it gives no text or number.
std::string evaluate_text(Step& step, const Activation& from, const Expression& expression,
                          std::string_view what);

Variable stored(Step& step, const std::string& name, core::Json value);
// Each member of an object, or nothing for null.
Variables stored(Step& step, const core::Json& values);
core::Json as_json(State& state, Variables variables);

// Each goes to the nearest scope that has its name, starting at `from`, or else to the process.
void assign(Step& step, Activation& from, Variables variables);
void assign_locally(Step& step, Activation& token, Variables variables);

// Input mappings make local variables.
void map_inputs(Step& step, Activation& token, const Element& element);
// With output mappings the result is local and only what they map leaves. With none, all of it
// does.
void map_outputs(Step& step, Activation& token, const Element& element, const core::Json& result);

}  // namespace workflow_runtime
