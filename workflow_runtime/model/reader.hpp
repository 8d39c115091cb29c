#pragma once

#include <string_view>

#include "workflow_runtime/model/definition.hpp"
#include "workflow_runtime/model/diagnostic.hpp"

namespace workflow_runtime {

// A BPMN 2.0 file, read as far as it could be. Being read and being able to run are apart.
struct Model {
  // Those marked as not executable are only drawn, unless all are.
  std::vector<Definition> processes;
  std::vector<Definition> drawn_only;
  // In line order.
  Diagnostics findings;
  // The file in UTF-8, with its roles written in: what a deployment stores.
  std::string xml;

  // Fails with the first error.
  core::Result<void> runnable() const;
};

// `role` owns each process that has tasks and names no role, as in a file from another tool.
Model read_bpmn(std::string_view xml, const std::string& role = "");

}  // namespace workflow_runtime
