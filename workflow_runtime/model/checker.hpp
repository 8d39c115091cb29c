#pragma once

#include "workflow_runtime/model/definition.hpp"
#include "workflow_runtime/model/diagnostic.hpp"

namespace workflow_runtime {

// Adds an error for each thing that the engine could not run.
void check_definition(const Definition& definition, Diagnostics& found);

// advice.cpp: adds a warning for each likely mistake.
void advise_on(const Definition& definition, Diagnostics& found);

// An element that makes the process a workflow, which a role must own; or null.
const Element* needs_role(const Definition& definition);

}  // namespace workflow_runtime
