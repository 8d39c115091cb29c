// The engine is a pure function: no I/O, no clock, no threads.
#pragma once

#include <functional>
#include <variant>

#include "workflow_runtime/engine/state.hpp"
#include "workflow_runtime/model/definition.hpp"

namespace workflow_runtime {

// The definitions that a unit has pinned, by process id; null if there is none.
using Library = std::function<const Definition*(const std::string& process)>;

namespace command {

struct Start {
  std::string process;
  core::Json variables{};
};

// Fails unless something in the unit is waiting for it.
struct Message {
  std::string name;
  core::Json correlation_key;
  core::Json variables{};
};

struct CompleteJob {
  Key job;
  core::Json variables{};
};

// A technical failure. With no time to try again, it becomes an incident.
struct FailJob {
  Key job;
  std::string cause;
  std::optional<core::Time> retry_at{};
};

// A business error, which takes a BPMN path.
struct ThrowError {
  Key job;
  std::string code;
  core::Json variables{};
};

struct RetryIncident {
  Key key;
};

// Does whatever has come due.
struct Wake {};

}  // namespace command

using Command =
    std::variant<command::Start, command::Message, command::CompleteJob, command::FailJob,
                 command::ThrowError, command::RetryIncident, command::Wake>;

// One line of history.
struct Record {
  enum class What {
    entered,
    completed,  // for the root, `detail` holds its last variables
    terminated,
    job_ready,
    job_failed,  // `detail` is the cause
    task_opened,
    task_closed,
    incident_raised,  // `detail` is the cause
    incident_resolved,
  };

  What what;
  Key key;
  const Definition* definition;
  const Element* element;
  core::Json detail{};
};

// Runs the unit until every token waits. A command that does not apply fails as a conflict, or as
// not found, and leaves the state as it was.
core::Result<std::vector<Record>> apply(const Library& library, State& state,
                                        const Command& command, core::Time now);

// The variables that an activation can see, as one object.
core::Json visible_variables(const State& state, Key key);

}  // namespace workflow_runtime
