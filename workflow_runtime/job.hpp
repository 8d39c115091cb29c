#pragma once

#include <string>

#include "core/records/documents.hpp"
#include "workflow_runtime/engine/activation.hpp"

namespace workflow_runtime {

// A Task Instance, as its executor gets it.
struct Job {
  core::Pin pin;
  core::Id unit = 0;
  Key key = 0;
  // 0 if the unit is no case.
  core::Id case_id = 0;
  std::string type{};
  // The owner of the workflow that the task is in.
  std::string role{};
  // Shared, since a thousand jobs may all see one large list.
  std::map<std::string, std::shared_ptr<const core::Json>> variables{};
  // What the model says of the task: its headers and, for a person, its form's schema. Or null.
  core::Json headers{};
  core::Json form{};
  int failures = 0;
};

}  // namespace workflow_runtime
