#include "executors/executor.hpp"

#include "workflow_runtime/store/human_tasks.hpp"

namespace executors {

core::Result<std::vector<ReadPhoto>> Tools::read_photos(
    const std::vector<std::string>& hashes) const {
  if (const auto granted = broker_.grant("photos.read"); !granted) {
    return std::unexpected(granted.error());
  }
  if (toolbox_.readings == nullptr) {
    return core::fail(core::Fault::unavailable, "This node has no photo reader.");
  }
  return toolbox_.readings->of(pin_.tenant, hashes);
}

core::Result<core::Json> Tools::read(const std::string& connector, const core::Json& query) const {
  if (const auto granted = broker_.grant(connector + ".read"); !granted) {
    return std::unexpected(granted.error());
  }
  const auto found = toolbox_.connectors.find(connector);
  if (found == toolbox_.connectors.end()) {
    return core::fail(core::Fault::not_found, "There is no connector " + connector + ".");
  }
  return found->second->read(pin_.tenant, query);
}

core::Result<std::optional<core::Group>> Tools::group_of(core::Id customer) const {
  if (const auto granted = broker_.grant("customers.read"); !granted) {
    return std::unexpected(granted.error());
  }
  return core::find_customer_group(*toolbox_.db.borrow(), pin_.tenant, customer);
}

std::vector<core::Json> Tools::open_tasks_variable(core::Id case_id,
                                                   const std::string& name) const {
  return workflow_runtime::open_tasks_variable(*toolbox_.db.borrow(), {pin_.tenant, case_id}, name);
}

core::Result<const Templates*> Tools::templates() const {
  const auto* found = toolbox_.templates.find([&] { return toolbox_.db.borrow(); }, pin_);
  if (found == nullptr) return core::fail(core::Fault::not_found, "No templates are published.");
  return found;
}

}  // namespace executors
