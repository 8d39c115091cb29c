#pragma once

#include <string>
#include <vector>

namespace workflow_runtime {

struct Diagnostic {
  enum class Severity { error, warning };

  Severity severity;
  int line;
  std::string element;
  std::string message;
};

using Diagnostics = std::vector<Diagnostic>;

}  // namespace workflow_runtime
