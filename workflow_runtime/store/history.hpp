#pragma once

#include "workflow_runtime/engine/engine.hpp"
#include "workflow_runtime/store/units.hpp"

namespace workflow_runtime {

// Who asked for a command, for the audit: {user, action, ...}. Null for the system's own.
using Operation = core::Json;

// Appends them under the version that `unit` is about to be saved as.
void append_history(core::Changes& changes, const Unit& unit, const Operation& operation,
                    const std::vector<Record>& records);

// The variables that an instance ended with.
core::Json last_variables(core::Connection& db, UnitId unit);

}  // namespace workflow_runtime
