#pragma once

#include "core/mail/outbox.hpp"
#include "executors/executor.hpp"
#include "executors/validation/doubt.hpp"
#include "workflow_runtime/job.hpp"

namespace executors {

struct Acceptance {
  // A move has changed since the executor saw it, so the task must run again.
  bool stale = false;
  Doubts doubts{};
  // The task's result, if there are no doubts.
  core::Json output{};
};

// Validates a Proposal against the case as it is now. Only if it is accepted are its facts and
// effects added to `changes`. `approver` is the person whose Proposal it is, if any.
core::Result<Acceptance> accept(core::Changes& changes, core::Outbox& outbox,
                                const workflow_runtime::Job& job, const roles::TaskDefinition& task,
                                const Proposal& proposal,
                                const std::optional<std::string>& approver);

}  // namespace executors
