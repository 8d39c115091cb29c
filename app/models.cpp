#include "app/models.hpp"

namespace app {

core::Json findings_json(const workflow_runtime::Diagnostics& findings) {
  auto list = core::Json::array();
  for (const auto& one : findings) {
    list.push_back({{"severity", one.is_error() ? "error" : "warning"},
                    {"line", one.line},
                    {"element", one.element},
                    {"message", one.text()}});
  }
  return list;
}

core::Json trace_json(const workflow_runtime::Trace& trace) {
  auto lines = core::Json::array();
  for (const auto& [at, record] : trace.lines) {
    lines.push_back({{"at_ms", at.count()},
                     {"what", name_of(record.what)},
                     {"key", record.key},
                     {"process", record.definition->id},
                     {"element", record.element->id},
                     {"auxiliary", record.is_auxiliary},
                     {"detail", record.detail}});
  }
  return {{"status", trace.status},
          {"variables", trace.variables},
          {"waiting", trace.waiting},
          {"trace", lines}};
}

}  // namespace app
