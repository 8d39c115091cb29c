#include "app/processes.hpp"

#include "app/hosting/home.hpp"
#include "core/base/files.hpp"
#include "executors/templates.hpp"
#include "roles/catalog.hpp"
#include "workflow_runtime/deployment.hpp"

namespace app {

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
    } else if (file.filename() == "catalog.json") {
      require(core::Documents<roles::Catalog>::publish(db, publisher, body));
    } else if (file.filename() == "templates.json") {
      require(core::Documents<executors::Templates>::publish(db, publisher, body));
    }
  }
}

}  // namespace app
