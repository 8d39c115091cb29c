#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {

core::Result<void> offer_job(Step& step, Activation& token, const Element&) {
  token.waiting = Waiting::job;
  step.record(Record::What::job_ready, token);
  return {};
}

core::Result<void> open_human_task(Step& step, Activation& token, const Element&) {
  token.waiting = Waiting::person;
  step.record(Record::What::task_opened, token);
  return {};
}

}  // namespace workflow_runtime
