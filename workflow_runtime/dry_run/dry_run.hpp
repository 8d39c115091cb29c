#pragma once

#include "workflow_runtime/dry_run/scenario.hpp"
#include "workflow_runtime/engine/engine.hpp"

namespace workflow_runtime {

struct Trace {
  struct Line {
    // Since the start.
    core::Duration at;
    Record record;
  };

  std::vector<Line> lines;
  // completed, incident, waiting, or endless if it was stopped after 100,000 commands.
  std::string status;
  core::Json variables;
  // The elements in which tokens are left.
  std::vector<std::string> waiting;
};

// Runs one instance of `scenario.process` on the real engine, with a virtual clock and no database.
core::Result<Trace> dry_run(const Library& library, const Scenario& scenario);

}  // namespace workflow_runtime
