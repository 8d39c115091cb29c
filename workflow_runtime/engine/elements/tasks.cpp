#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {

void offer_job(Step& step, Activation& token) {
  const auto& is_for_workers = step.setting.is_for_workers;
  const bool goes_out =
      is_for_workers && is_for_workers(job_type_of(token, step.element_of(token)));
  step.wait(token, goes_out ? Waiting::worker : Waiting::job);
  step.record(Step::What::job_ready, token);
}

void run_script(Step& step, Activation& token, const Element& element) {
  auto value = evaluate(step, token, *element.expression);
  core::Json result;
  if (!element.result_variable.empty()) result[element.result_variable] = std::move(value);
  step.finish(token, std::move(result));
}

}  // namespace workflow_runtime
