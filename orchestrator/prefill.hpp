#pragma once

#include "core/base/zone.hpp"
#include "orchestrator/context.hpp"

namespace orchestrator {

// What the intent's words say, as members of the form of the task that it may become.
core::Json prefill_for(const Context& context, const Intent& intent, const core::Zone& zone);

}  // namespace orchestrator
