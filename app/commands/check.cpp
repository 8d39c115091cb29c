#include <fmt/core.h>

#include "app/commands/commands.hpp"
#include "app/hosting/home.hpp"
#include "core/base/files.hpp"
#include "workflow_runtime/model/reader.hpp"

namespace app {

int check_files(const std::vector<std::filesystem::path>& files) {
  using workflow_runtime::Diagnostic;
  int code = 0;
  for (const auto& file : files) {
    workflow_runtime::Diagnostics found;
    const auto definition = workflow_runtime::read_bpmn(or_throw(core::read_file(file)), found);
    for (const auto& [severity, line, element, message] : found) {
      fmt::print("{}:{}: {}: {}{}{}\n", file.string(), line,
                 severity == Diagnostic::Severity::error ? "error" : "warning", element,
                 element.empty() ? "" : " ", message);
    }
    if (definition) fmt::print("{}: {} can run\n", file.string(), definition->id);
    if (!definition) code = 1;
  }
  return code;
}

}  // namespace app
