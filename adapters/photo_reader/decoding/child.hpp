#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"

namespace adapters::photo {

struct ChildLimits {
  std::chrono::milliseconds time;
  std::size_t output_bytes;
};

struct ChildOutcome {
  enum class End { exited, signalled, overran };
  End end = End::exited;
  // The exit code or the signal.
  int code = 0;
  std::string output{};
};

// Runs `command` on `input`, with no environment and none of our open files. A child that passes
// a limit is killed. Fails, as `unavailable`, only if it could not be started.
core::Result<ChildOutcome> run_child(std::vector<std::string> command, std::string_view input,
                                     ChildLimits limits);

}  // namespace adapters::photo
