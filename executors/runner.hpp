#pragma once

#include "core/base/workers.hpp"
#include "core/mail/outbox.hpp"
#include "executors/acceptance.hpp"
#include "executors/executor.hpp"
#include "executors/held_case.hpp"
#include "executors/validation/doubt.hpp"
#include "workflow_runtime/runtime.hpp"

namespace executors {

// Runs tasks: checks the role and the input, calls the executor outside any transaction, and
// commits its Proposal if the validators accept it. Safe to share between threads.
//
// Doubts about a machine's Proposal are the business error `review`, with the Proposal's output and
// `doubts` as its variables.
class Runner {
 public:
  Runner(core::Committer& committer, workflow_runtime::Runtime& runtime, core::Outbox& outbox,
         Toolbox& toolbox, Executors executors, const core::Clock& clock, int threads);

  // Returns at once.
  void offer(workflow_runtime::Job job);

  // How many of the tenant's jobs have been offered, and are not yet committed.
  int jobs_in_hand(core::Id tenant);

  // Commits an outside worker's result for a task of the catalog, as any executor's. Returns at
  // once. A result that does not fit the task is refused, and the job stays.
  void finish(const workflow_runtime::Job& job, core::Json result, core::Committer::Answer answer);

  // Completes the human task with this id and job, unless there are doubts; then it stays open. One
  // that the catalog does not have takes its form from the model, and gives the answer as
  // variables.
  core::Result<Doubts> answer(core::Id task, const workflow_runtime::Job& job,
                              const Answer& answer);

  // Waits for the tasks in hand. The others are offered again once this node is gone.
  void stop();

 private:
  using Job = workflow_runtime::Job;
  using JobInHand = std::shared_ptr<const Job>;

  core::Result<roles::ToolBroker> admit(const Job& job);
  core::Result<Proposal> propose(const Job& job, const roles::ToolBroker& broker,
                                 const Answer* answer);

  core::Workers& threads_for(const roles::TaskDefinition& task);
  void run(const JobInHand& job, const core::Workers& on);
  // With the case only if the Proposal concerns it.
  core::Result<HeldCase> hold(core::Changes& changes, const Job& job, const Proposal& proposal);
  void commit(const JobInHand& job, roles::ToolBroker broker, Proposal proposal,
              core::Committer::Answer answer);
  core::Result<Acceptance> take_answer(core::Changes& changes, core::Id task, const Job& job,
                                       const roles::ToolBroker* broker, const Proposal& proposal,
                                       const Answer& answer);
  void report_failure(const Job& job, const core::Error& error, int attempts);

  core::Committer& committer_;
  workflow_runtime::Runtime& runtime_;
  core::Outbox& outbox_;
  Toolbox& toolbox_;
  Executors executors_;
  const core::Clock& clock_;
  CaseKeeper keeper_;

  std::mutex mutex_;
  std::map<core::Id, int> jobs_in_hand_;
  // Apart, so that neither a queue of albums nor a slow service delays a quick step.
  core::Workers model_threads_;
  core::Workers waiting_threads_{8};
  core::Workers quick_threads_;
};

}  // namespace executors
