// What can happen to a unit. Variables are a JSON object, or null for none.
#pragma once

#include <functional>
#include <variant>

#include "workflow_runtime/engine/activation.hpp"

namespace workflow_runtime {

// The definitions that a unit has pinned, by process id; null if there is none.
using Library = std::function<const Definition*(const std::string& process)>;

namespace command {

struct Start {
  std::string process;
  core::Json variables{};
  // The event whose trigger has come, or "" for the plain start event.
  std::string event{};
  // How many messages and signals led here with no wait between them.
  int hops = 0;
};

// Fails unless something in the unit is waiting for it.
struct Message {
  std::string name;
  core::Json correlation_key{};
  core::Json variables{};
  int hops = 0;
};

// The message or signal that a subscription waits for has come, or its timer is due.
struct Notify {
  Key subscription;
  core::Json variables{};
  int hops = 0;
};

// For a human task too. A complete listener refuses with {"denied": true, "reason": "..."}.
struct CompleteJob {
  Key job;
  core::Json variables{};
};

// A technical failure. With no time to try again, it becomes an incident.
struct FailJob {
  Key job;
  std::string cause;
  std::optional<core::Time> retry_at{};
  // From an outside worker: the tries that it leaves, and variables for the task alone.
  int retries = 0;
  core::Json variables{};
};

// A business error, which takes a BPMN path.
struct ThrowError {
  Key job;
  std::string code;
  core::Json variables{};
};

// Fails unless the task's assignee is `from`, if that is given. "" is nobody.
struct AssignTask {
  Key task;
  std::string to;
  std::optional<std::string> from{};
};

// Sets the variables, then does the failed work again.
struct RetryIncident {
  Key key;
  core::Json variables{};
  // The tries that an outside worker gets, if not those of the model.
  int retries = 0;
};

// Gives up on the failed step, and goes on as if it had completed with these variables.
struct ResolveIncident {
  Key key;
  core::Json variables{};
};

// As if the token had set them.
struct SetVariables {
  core::Json variables;
  Key at = root_key;
};

// Starts an activity in a running ad-hoc sub-process.
struct ActivateElement {
  Key scope;
  std::string element;
};

// While suspended no token moves. Results, messages and timers are kept for when it resumes.
struct Suspend {};
struct Resume {};
struct Cancel {};

inline constexpr int migrated_iterations_max = 5000;

// Moves every token to the library that the command is applied with. An element or flow that
// `mapping` does not name keeps its id.
struct Migrate {
  Library from;
  std::map<std::string, std::string> mapping{};
};

// Goes on with the work that an earlier command left.
struct Wake {};

}  // namespace command

using Command = std::variant<command::Start, command::Message, command::Notify,
                             command::CompleteJob, command::FailJob, command::ThrowError,
                             command::AssignTask, command::RetryIncident, command::ResolveIncident,
                             command::SetVariables, command::ActivateElement, command::Suspend,
                             command::Resume, command::Cancel, command::Migrate, command::Wake>;

}  // namespace workflow_runtime
