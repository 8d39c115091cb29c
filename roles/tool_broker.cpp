#include "roles/tool_broker.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace roles {

core::Result<ToolBroker> ToolBroker::admit(const Catalog& catalog, const std::string& role,
                                           const std::string& task_type) {
  const auto task = catalog.tasks.find(task_type);
  if (task == catalog.tasks.end()) {
    return core::fail(core::Fault::not_found, "The catalog has no task " + task_type + ".");
  }
  const auto owner = catalog.roles.find(role);
  if (owner == catalog.roles.end()) {
    return core::fail(core::Fault::not_found, "The catalog has no role " + role + ".");
  }
  for (const auto& capability : task->second.capabilities) {
    if (!owner->second.capabilities.contains(capability)) {
      return core::fail(core::Fault::forbidden,
                        fmt::format("The role {} lacks the capability {}, which {} needs.", role,
                                    capability, task_type));
    }
  }
  return ToolBroker(task->second, owner->second);
}

core::Result<void> ToolBroker::grant(const std::string& capability) const {
  if (std::ranges::count(task_->capabilities, capability) != 0) return {};
  if (std::ranges::count(task_->optional_capabilities, capability) != 0) {
    if (role_->capabilities.contains(capability)) return {};
    return core::fail(core::Fault::forbidden,
                      "The task's role lacks the capability " + capability + ".");
  }
  return core::fail(core::Fault::forbidden,
                    "The task does not declare the capability " + capability + ".");
}

}  // namespace roles
