// People must be able to find their jobs, so these have rows. The unit's state stays the truth.
#pragma once

#include "workflow_runtime/engine/engine.hpp"
#include "workflow_runtime/job.hpp"
#include "workflow_runtime/store/units.hpp"

namespace workflow_runtime {

// `opened` is the task_opened record.
void add_human_task(core::Changes& changes, const Job& job, const Record& opened);

// For a record of a task's being assigned, refused or closed.
void update_human_task(core::Changes& changes, const Unit& unit, const Record& record);

// Keeps who answered and what, for the audit.
void keep_answer(core::Changes& changes, core::Id tenant, core::Id task, std::string_view user,
                 const core::Json& answer);

// Fails as a conflict, saying by whom, if the task is already settled.
core::Result<Job> find_human_task(core::Connection& db, core::Id tenant, core::Id task);

struct OpenTask {
  core::Id id;
  std::string type;
  std::string role;
  core::Json variables;
};

// Oldest first.
std::vector<OpenTask> open_tasks(core::Connection& db, UnitId unit);

int count_open_tasks(core::Connection& db, core::Id tenant, const std::string& assignee);

}  // namespace workflow_runtime
