// All that the engine knows of one unit: a root instance with everything that it has called.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/clock.hpp"
#include "core/base/json.hpp"

namespace workflow_runtime {

// Unique within a unit, and never used twice.
using Key = std::int64_t;

enum class Waiting { nothing, job, person, retry, incident };

struct Subscription {
  std::string message;
  core::Json correlation_key;
  // The catch event itself, or an event sub-process of the subscribing scope.
  std::string element;
};

// A token inside an element, from entering it until leaving. Scopes are parents of their tokens,
// and a call activity is the parent of the process that it started.
struct Activation {
  Key key = 0;
  Key parent = 0;
  std::string process{};
  std::string element{};
  // The flow that it came by; kept only where a join needs it.
  std::string flow{};
  core::Json variables{};
  std::vector<Subscription> subscriptions{};
  Waiting waiting = Waiting::nothing;
  // A job's failed attempts so far, and when its next is due.
  int failures = 0;
  core::Time retry_at{};
};

struct State {
  Key last_key = 0;
  std::map<Key, Activation> active{};

  bool has_ended() const { return last_key != 0 && active.empty(); }
};

// The stored form: JSON, leaving out each member that has its default value.
std::string save_state(const State& state);
State load_state(std::string_view text);

}  // namespace workflow_runtime
