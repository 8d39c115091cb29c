#pragma once

#include <string_view>

#include "workflow_runtime/model/definition.hpp"
#include "workflow_runtime/model/diagnostic.hpp"

namespace workflow_runtime {

// Reads and checks a BPMN 2.0 file of one process, adding its findings in line order. Fails with
// the first error.
core::Result<Definition> read_bpmn(std::string_view xml, Diagnostics& found);

}  // namespace workflow_runtime
