#pragma once

#include "workflow_runtime/model/definition.hpp"
#include "workflow_runtime/model/diagnostic.hpp"

namespace workflow_runtime {

// Adds an error for what the engine could not run, and a warning for what is likely a mistake.
void check_definition(const Definition& definition, Diagnostics& found);

}  // namespace workflow_runtime
