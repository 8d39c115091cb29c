// How the one contract of executors looks to a worker outside the program.
#pragma once

#include "executors/proposal.hpp"
#include "roles/catalog.hpp"
#include "workflow_runtime/store/jobs.hpp"

namespace executors {

// What any executor gets: the variables and headers that the task names, if they fit its schema.
core::Result<core::Json> input_of(const workflow_runtime::Job& job,
                                  const roles::TaskDefinition& task);

// A type that the catalog gives to workers, or does not have.
bool is_for_workers(const roles::Catalog& catalog, const std::string& type);

// Leaves the job only the variables that its task names. False if its role may not run the task, or
// its input does not fit.
bool brief_worker(const roles::Catalog& catalog, workflow_runtime::OutsideJob& outside);

// The variable `quayside` of a result holds its facts, and the others are its output:
// {"facts": {NAME: VALUE}, "moves": [{"move_id": ID, "facts": {NAME: VALUE}}]}.
// They must be within the role's context.
core::Result<Proposal> worker_proposal(core::Json result, const roles::Role& role);

}  // namespace executors
