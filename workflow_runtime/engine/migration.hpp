#pragma once

#include "workflow_runtime/engine/step.hpp"

namespace workflow_runtime {

// Each token keeps its variables, its job and its running timers. It loses the events that the new
// version has dropped, and gains those that it has added. Fails, naming the element, if a token has
// no fitting place.
core::Result<void> migrate(Step& step, const command::Migrate& migration);

}  // namespace workflow_runtime
