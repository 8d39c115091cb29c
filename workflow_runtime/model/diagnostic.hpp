#pragma once

#include <string>
#include <vector>

namespace workflow_runtime {

struct Diagnostic {
  enum class Severity { error, warning };

  Severity severity;
  int line;
  // Its id, or "" for a finding about the whole file.
  std::string element;
  // Reads on from the element's id, as in "has no default flow".
  std::string message;

  bool is_error() const { return severity == Severity::error; }
  std::string text() const { return element.empty() ? message : element + " " + message; }
};

using Diagnostics = std::vector<Diagnostic>;

}  // namespace workflow_runtime
