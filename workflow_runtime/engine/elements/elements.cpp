#include "workflow_runtime/engine/elements/elements.hpp"

#include <utility>

namespace workflow_runtime {
namespace {

core::Result<void> pass_through(Step& step, Activation& token, const Element& element) {
  if (element.kind == Kind::end_event && element.trigger.type == Trigger::Type::error) {
    return throw_error(step, token, element.trigger.name, {});
  }
  // A boundary event hands on what it caught.
  const auto caught = element.kind == Kind::boundary_event ? token.variables : core::Json();
  step.complete(token, caught);
  return {};
}

}  // namespace

Behaviour* behaviour_of(Kind kind) {
  switch (kind) {
    case Kind::process:
    case Kind::sub_process:
    case Kind::event_sub_process:
      return open_scope;
    case Kind::call_activity:
      return call_process;
    case Kind::service_task:
      return offer_job;
    case Kind::user_task:
      return open_human_task;
    case Kind::catch_event:
      return await_message;
    case Kind::start_event:
    case Kind::boundary_event:
    case Kind::end_event:
      return pass_through;
    case Kind::exclusive_gateway:
      return choose_flow;
    case Kind::parallel_gateway:
      return join_flows;
  }
  std::unreachable();
}

}  // namespace workflow_runtime
