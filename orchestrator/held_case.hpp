#pragma once

#include "core/records/cases.hpp"
#include "workflow_runtime/runtime.hpp"

namespace orchestrator {

// A case with its unit. Changes to the record are safe only if the unit is applied with them.
struct HeldCase {
  workflow_runtime::Unit unit;
  core::Case record;
};

// Loads the unit first, so that its version covers all that is read of the case.
core::Result<HeldCase> hold_case(core::Changes& changes, workflow_runtime::Runtime& runtime,
                                 core::Id tenant, core::Id case_id);

}  // namespace orchestrator
