#pragma once

#include <string>

#include "core/records/documents.hpp"
#include "workflow_runtime/engine/state.hpp"

namespace workflow_runtime {

// A Task Instance, as its executor gets it.
struct Job {
  core::Pin pin;
  core::Id unit = 0;
  Key key = 0;
  // 0 if the unit is no case.
  core::Id case_id = 0;
  std::string type;
  // The owner of the workflow that the task is in.
  std::string role;
  core::Json variables;
  int failures = 0;
};

}  // namespace workflow_runtime
