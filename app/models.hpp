// What the checker and a dry run say of a BPMN file, as the API and the commands both give it.
#pragma once

#include "workflow_runtime/dry_run/dry_run.hpp"
#include "workflow_runtime/model/diagnostic.hpp"

namespace app {

// Above the reader's own limit, so that it is the one to name it.
inline constexpr std::size_t bpmn_bytes_max = std::size_t{6} << 20;

core::Json findings_json(const workflow_runtime::Diagnostics& findings);
core::Json trace_json(const workflow_runtime::Trace& trace);

}  // namespace app
