// A tenant's roles and task definitions. It is a versioned document, pinned by each instance.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "roles/schema.hpp"

namespace roles {

// A real responsibility, such as Field Operations. Never a model.
struct Role {
  std::set<std::string> capabilities;
  // Its context profile: the topics of the facts that its tasks and its members may see.
  std::set<std::string, std::less<>> context{};
  // Its policy: the facts that it lets no machine record without a person.
  std::set<std::string> reviews{};

  bool sees_fact(std::string_view name) const;
};

enum class ExecutorKind { code, model, connector, human, worker };

struct TaskDefinition {
  ExecutorKind kind;
  // The task sees only the variables that `input` names.
  Schema input;
  Schema output;
  // What a person must answer, for a human task.
  Schema form;
  // What the role must have for the task to run at all.
  std::vector<std::string> capabilities;
  std::vector<std::string> validators;
  int attempts;
  // What it may use if the role has it.
  std::vector<std::string> optional_capabilities;
};

struct Catalog {
  static constexpr const char* kind = "catalog";
  static core::Result<Catalog> parse(std::string_view json);

  std::map<std::string, Role> roles;
  std::map<std::string, TaskDefinition> tasks;
};

}  // namespace roles
