// What the world does during a dry run. docs/modelling.md describes its JSON.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/clock.hpp"
#include "core/base/json.hpp"
#include "core/base/result.hpp"

namespace workflow_runtime {

struct Scenario {
  // What comes of a job or a human task. With nothing set, it completes at once.
  struct Result {
    core::Json variables{};
    // A business error's code, or a technical failure's cause.
    std::optional<std::string> error{};
    std::optional<std::string> failure{};
    core::Duration after{};
    bool never = false;
  };

  // A message, a signal or, with neither, a change of variables.
  struct Event {
    core::Duration at{};
    std::string message{};
    std::string signal{};
    core::Json correlation_key{};
    core::Json variables{};
    core::Duration time_to_live{};
  };

  static core::Result<Scenario> parse(std::string_view json, core::Time now);

  // "" for the file's first.
  std::string process{};
  core::Json variables{};
  core::Time start{};
  std::string time_zone{};
  core::Duration until = std::chrono::days(366);
  // By element id or job type, for each time that it runs. The last one stands for all later.
  std::map<std::string, std::vector<Result>> results{};
  std::vector<Event> events{};
};

}  // namespace workflow_runtime
