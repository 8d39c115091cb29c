// The engine is a pure function: no I/O, no clock, no threads.
#pragma once

#include "workflow_runtime/engine/commands.hpp"
#include "workflow_runtime/engine/state.hpp"

namespace workflow_runtime {

// All that a command is applied in, besides the state.
struct Setting {
  Library library;
  core::Time now{};
  std::string time_zone{};
  // After this much work a command stops, so that other units get their turn. Wake goes on.
  int items_max = 2000;
  // Whether jobs of a type are for outside workers. None are if it is not given.
  std::function<bool(const std::string& type)> is_for_workers{};
};

// One line of history.
struct Record {
  enum class What {
    entered,
    completed,
    terminated,
    merged,  // into another token, at a join
    job_ready,
    job_failed,       // the cause
    task_opened,      // {due}
    task_assigned,    // the assignee
    task_refused,     // the reason
    task_closed,      // "completed" or "cancelled"
    incident_raised,  // the cause
    incident_resolved,
    subscribed,    // the Subscription
    unsubscribed,  // its id
    published,     // {type, name, correlation_key, variables, expires_at, hops}
    migrated,      // the element that it was in
    job_closed,    // no worker is waited for any more: the token's note "job". Not for history
    ended,         // {status, variables}
  };

  What what;
  Key key;
  const Definition* definition;
  const Element* element;
  // As noted above.
  core::Json detail{};
  // Not the element's own token, but a loop around it or a listener of it.
  bool is_auxiliary = false;
};

std::string_view name_of(Record::What what);

// Runs the unit until every token waits, or `items_max` is reached. A command that does not apply
// fails, and the state must then be dropped if it was a Migrate; any other has left it as it was.
core::Result<std::vector<Record>> apply(const Setting& setting, State& state,
                                        const Command& command);

// Fails unless they are an object or null, within the limits. `apply` does this itself.
core::Result<void> check_variables(const core::Json& variables);

// Whether it is in a multi-instance that is being ended, and so may do nothing more.
bool is_doomed(State& state, const Activation& token);

// The variables that a token can see.
Variables visible_variables(State& state, const Activation& token);

// What a token that waits for a job or a person wants done.
const std::string& job_type_of(const Activation& token, const Element& element);

// What starts an instance of the process: its message, signal and timer start events.
core::Result<std::vector<Subscription>> start_subscriptions(const Setting& setting,
                                                            const Definition& definition);

// A correlation key as text, so that 7 and "7" are one key. Nothing unless it is text or a number.
std::optional<std::string> key_text(const core::Json& correlation_key);

}  // namespace workflow_runtime
