#pragma once

#include "workflow_runtime/engine/step.hpp"

namespace workflow_runtime {

// What an element does when a token reaches it: complete, or leave the token waiting. On an error
// it has changed nothing; the token gets an incident, and a retry calls it again.
using Behaviour = core::Result<void>(Step& step, Activation& token, const Element& element);

Behaviour* behaviour_of(Kind kind);

// scopes.cpp
Behaviour open_scope;
Behaviour call_process;

// tasks.cpp
Behaviour offer_job;
Behaviour open_human_task;

// gateways.cpp
Behaviour choose_flow;
Behaviour join_flows;

// messages.cpp
Behaviour await_message;
core::Result<void> subscribe_event_sub_processes(Step& step, Activation& scope,
                                                 const Element& element);
core::Result<void> deliver_message(Step& step, const command::Message& message);

// errors.cpp
core::Result<void> throw_error(Step& step, const Activation& thrower, const std::string& code,
                               const core::Json& variables);

}  // namespace workflow_runtime
