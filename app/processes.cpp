#include "app/processes.hpp"

#include "app/hosting/home.hpp"
#include "core/base/files.hpp"
#include "executors/templates.hpp"
#include "roles/catalog.hpp"
#include "workflow_runtime/runtime.hpp"

namespace app {

void install_processes(core::Connection& db, core::Id tenant, const std::filesystem::path& folder) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const auto& file = entry.path();
    const auto body = or_throw(core::read_file(file));
    core::Result<void> published;
    if (file.extension() == ".bpmn") {
      published = workflow_runtime::deploy(db, tenant, body);
    } else if (file.filename() == "catalog.json") {
      published = core::Documents<roles::Catalog>::publish(db, tenant, body);
    } else if (file.filename() == "templates.json") {
      published = core::Documents<executors::Templates>::publish(db, tenant, body);
    }
    if (!published) throw std::runtime_error(file.string() + ": " + published.error().message);
  }
}

}  // namespace app
