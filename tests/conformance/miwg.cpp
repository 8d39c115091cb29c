// A file passes if every flow node and sequence flow of the manifest is in the model that we read,
// or is the subject of an error; and if each error names its element.
#include <fmt/format.h>

#include "app/hosting/home.hpp"
#include "core/base/files.hpp"
#include "tests/conformance/suites.hpp"
#include "workflow_runtime/model/reader.hpp"

namespace conformance {
namespace {

using workflow_runtime::Diagnostic;
using workflow_runtime::Model;

std::map<std::string, int> counts_in(const Model& model) {
  std::map<std::string, int> counts;
  for (const auto* group : {&model.processes, &model.drawn_only}) {
    for (const auto& process : *group) {
      counts["sequenceFlow"] += static_cast<int>(process.flows.size());
      for (const auto& [id, element] : process.elements) ++counts[element.tag];
    }
  }
  return counts;
}

std::vector<std::string> faults_of(const Model& model, const core::Json& entry) {
  std::vector<std::string> faults;
  auto counts = counts_in(model);
  for (const auto& finding : model.findings) {
    if (finding.is_error() && finding.element.empty())
      faults.push_back("names no element: " + finding.message);
    if (finding.message.contains("does not join two elements")) ++counts["sequenceFlow"];
  }
  for (const auto& [tag, wanted] : entry["counts"].items()) {
    // These take no token, so the model has no place for them.
    if (tag == "participant" || tag == "lane" || tag == "messageFlow" || counts[tag] == wanted)
      continue;
    faults.push_back(fmt::format("has {} of {} {}", counts[tag], wanted.dump(), tag));
  }
  for (const auto* list : {"dangling", "duplicate_ids"}) {
    for (const auto& id : entry[list]) {
      if (std::ranges::count(model.findings, id.get<std::string>(), &Diagnostic::element) == 0) {
        faults.push_back("says nothing of " + id.dump());
      }
    }
  }
  return faults;
}

}  // namespace

Tally run_miwg(const std::filesystem::path& folder) {
  Tally read;
  Tally runnable;
  for (const auto& entry :
       core::Json::parse(app::or_throw(core::read_file(folder / "manifest.json")))) {
    const std::string file = entry["file"];
    const auto model =
        workflow_runtime::read_bpmn(app::or_throw(core::read_file(folder / file)), "anyone");
    const auto faults = faults_of(model, entry);
    if (!faults.empty()) fmt::print("{}: {}\n", file, fmt::join(faults, "; "));
    read.count(faults.empty());
    runnable.count(model.runnable().has_value());
  }
  fmt::print("can run as drawn: {} of {}\n", runnable.passed, runnable.total);
  return read;
}

}  // namespace conformance
