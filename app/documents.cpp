#include "app/documents.hpp"

#include <fmt/core.h>

#include "app/hosting/home.hpp"
#include "core/base/files.hpp"
#include "executors/tenant_documents.hpp"
#include "executors/validation/validators.hpp"
#include "orchestrator/routing/rules.hpp"
#include "workflow_runtime/deployment.hpp"

namespace app {
namespace {

// A validator that does not exist would fail only when the task first runs.
core::Result<void> publish_catalog(core::Connection& db, const core::Publisher& publisher,
                                   std::string_view body) {
  const auto catalog = roles::Catalog::parse(body);
  if (!catalog) return std::unexpected(catalog.error());
  for (const auto& [type, task] : catalog->tasks) {
    for (const auto& name : task.validators) {
      if (!executors::is_validator(name))
        return core::fail(core::Fault::invalid,
                          fmt::format("In the task {}: there is no validator {}.", type, name));
    }
  }
  core::publish_document(db, publisher, roles::Catalog::kind, "", body);
  return {};
}

}  // namespace

const std::map<std::string, Publish, std::less<>>& document_kinds() {
  static const std::map<std::string, Publish, std::less<>> kinds = {
      {roles::Catalog::kind, publish_catalog},
      {executors::Policy::kind, core::Documents<executors::Policy>::publish},
      {orchestrator::Rules::kind, core::Documents<orchestrator::Rules>::publish},
      {executors::Templates::kind, core::Documents<executors::Templates>::publish}};
  return kinds;
}

void install_processes(core::Connection& db, core::Id tenant, const std::filesystem::path& folder) {
  const core::Publisher publisher{tenant, core::Publisher::shipped, core::Clock().now()};
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const auto& file = entry.path();
    const auto body = or_throw(core::read_file(file));
    const auto require = [&](const auto& published) {
      if (!published) throw std::runtime_error(file.string() + ": " + published.error().message);
    };
    if (file.extension() == ".bpmn") {
      require(workflow_runtime::deploy(db, publisher, workflow_runtime::read_bpmn(body)));
    } else if (const auto kind = document_kinds().find(file.stem().string());
               kind != document_kinds().end()) {
      require(kind->second(db, publisher, body));
    }
  }
}

}  // namespace app
