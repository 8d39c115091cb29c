// People must be able to find their jobs, so these have rows. The unit's state stays the truth.
#pragma once

#include "workflow_runtime/job.hpp"
#include "workflow_runtime/store/units.hpp"

namespace workflow_runtime {

void add_human_task(core::Changes& changes, const Job& job);

// `state` is completed or cancelled.
void close_human_task(core::Changes& changes, const Unit& unit, Key key, std::string_view state);

// Keeps who answered and what, for the audit.
void keep_answer(core::Changes& changes, core::Id tenant, core::Id task, std::string_view user,
                 const core::Json& answer);

// Fails as a conflict, saying by whom, if the task is already settled.
core::Result<Job> find_human_task(core::Connection& db, core::Id tenant, core::Id task);

}  // namespace workflow_runtime
