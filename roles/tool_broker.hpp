#pragma once

#include <string>

#include "roles/catalog.hpp"

namespace roles {

// Grants or refuses capabilities to one run of a task. A capability is granted only if the task
// declares it and the role that owns the workflow has it.
class ToolBroker {
 public:
  // Fails as forbidden if the role lacks anything that the task declares.
  static core::Result<ToolBroker> admit(const Catalog& catalog, const std::string& role,
                                        const std::string& task_type);

  const TaskDefinition& task() const { return *task_; }
  const Role& role() const { return *role_; }

  core::Result<void> grant(const std::string& capability) const;

 private:
  ToolBroker(const TaskDefinition& task, const Role& role) : task_(&task), role_(&role) {}

  const TaskDefinition* task_;
  const Role* role_;
};

}  // namespace roles
