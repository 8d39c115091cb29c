#pragma once

#include "core/mail/outbox.hpp"
#include "executors/executor.hpp"
#include "executors/validation/doubt.hpp"
#include "workflow_runtime/job.hpp"

namespace executors {

// Fails unless the task may do all that the Proposal does.
core::Result<void> grant_proposal(const roles::ToolBroker& broker, const Proposal& proposal);

struct Acceptance {
  // The case has changed since the executor saw it, so the task must run again.
  bool stale = false;
  Doubts doubts{};
  // The task's result, if there are no doubts.
  core::Json output{};
};

struct Submission {
  const workflow_runtime::Job& job;
  const roles::ToolBroker& broker;
  const Proposal& proposal;
  // The person whose Proposal it is, if any.
  std::optional<std::string> approver{};
};

// Validates a Proposal against the case as it is now, which has an id of 0 if there is none. Only
// if it is accepted are its changes made to `record`, and added to `changes` with its effects.
core::Result<Acceptance> accept(core::Changes& changes, core::Outbox& outbox, core::Case& record,
                                const Submission& submission);

}  // namespace executors
