#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "workflow_runtime/model/definition.hpp"
#include "workflow_runtime/timers/schedule.hpp"

namespace workflow_runtime {

// Names an activation or a subscription within its unit, and is never used twice. Its upper bits
// are the number of the part that holds it.
using Key = std::int64_t;

inline constexpr int key_sequence_bits = 27;
inline Key part_of(Key key) { return key >> key_sequence_bits; }
// The root instance's own activation.
inline constexpr Key root_key = 1;

inline constexpr std::size_t value_bytes_max = std::size_t{1} << 20;

struct Variable {
  // Null until a large value is read.
  std::shared_ptr<const core::Json> value{};
  // A large value is a part of its own, so that steps which do not change it do not write it.
  Key part = 0;
  // Passed in by the calling process and not changed since, so it need not go back.
  bool inherited = false;
};

using Variables = std::map<std::string, Variable>;

struct Subscription {
  Key id = 0;
  Trigger::Type type = Trigger::Type::message;
  // The event that catches, and which of its triggers. No event for the retry of a job.
  std::string event{};
  std::size_t trigger = 0;
  std::string name{};
  std::string correlation_key{};
  Schedule schedule{};
  core::Time due{};
  // A condition that held when last tested; a timer that has rung and is waiting its turn.
  bool met = false;
};

// A piece of work that the engine has yet to do for a token. Each either does all of its work or,
// as an incident, none; so retrying an incident is doing the item again.
struct Item {
  enum class Action {
    arrive,    // wait at a join, or go on
    activate,  // map inputs, arm boundary events, run start listeners
    run,       // what is particular to the element
    finish,    // take the result in `payload`, map outputs, run end listeners
    leave,     // take the outgoing flows
    settle,    // see what follows from a change among its children
    spawn,     // start more iterations
    publish,   // its messages and signals
    ring,      // the timer in `payload`
    test_conditions,
    open_task,
    reap,  // end more iterations, after the part in `payload`
  };

  Action action = Action::run;
  Key key = 0;
  core::Json payload{};
};

enum class Waiting { nothing, job, person, event, join, children, worker };

// A token inside an element, from entering it until leaving. A scope is the parent of its tokens, a
// call activity of the process that it started, and a loop of its iterations.
struct Activation {
  enum class Form {
    element,
    loop,  // these two are around their iterations
    multi_instance,
    listener,  // one listener's job
  };

  Key key = 0;
  Key parent = 0;
  std::string process{};
  std::string element{};
  Form form = Form::element;
  Waiting waiting = Waiting::nothing;
  // It has left its element, and is kept only for its output or to be compensated.
  bool finished = false;
  Variables variables{};
  std::vector<Subscription> subscriptions{};
  // The work that failed, while it has an incident.
  std::optional<Item> stuck{};
  // A job's failed attempts so far.
  int failures = 0;
  // What its element remembers. Each file in elements/ says which members it keeps.
  core::Json notes{};
  // A list that it works through: a multi-instance's collection, or what there is to compensate.
  Variable items{};

  bool is_loop() const { return form == Form::loop || form == Form::multi_instance; }

  template <class T>
  T note(const char* name, const T& otherwise) const {
    return notes.contains(name) ? notes[name].get<T>() : otherwise;
  }
};

}  // namespace workflow_runtime
