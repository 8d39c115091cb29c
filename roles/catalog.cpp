#include "roles/catalog.hpp"

#include "core/records/facts.hpp"

namespace roles {
namespace {

constexpr int default_attempts = 8;

// These throw, with the cause.
Schema schema_at(const core::Json& task, const char* name) {
  auto schema = Schema::parse(task.value(name, core::Json::object()));
  if (!schema) throw std::invalid_argument(schema.error().message);
  return std::move(*schema);
}

TaskDefinition task_from(const core::Json& task) {
  static const std::map<std::string, ExecutorKind> kinds = {{"code", ExecutorKind::code},
                                                            {"model", ExecutorKind::model},
                                                            {"connector", ExecutorKind::connector},
                                                            {"human", ExecutorKind::human},
                                                            {"worker", ExecutorKind::worker}};
  const auto kind = kinds.find(task.at("executor"));
  if (kind == kinds.end()) {
    throw std::invalid_argument("The executor must be code, model, connector, human or worker.");
  }
  return {kind->second,
          schema_at(task, "input"),
          schema_at(task, "output"),
          schema_at(task, "form"),
          task.value("capabilities", std::vector<std::string>()),
          task.value("validators", std::vector<std::string>()),
          task.value("attempts", default_attempts),
          task.value("optional_capabilities", std::vector<std::string>())};
}

}  // namespace

bool Role::sees_fact(std::string_view name) const { return context.contains(core::topic_of(name)); }

core::Result<Catalog> Catalog::parse(std::string_view json) {
  std::string place = "the catalog";
  try {
    const auto source = core::Json::parse(json);
    Catalog catalog;
    for (const auto& [name, role] : source.at("roles").items()) {
      place = "the role " + name;
      catalog.roles[name] = {role.at("capabilities"), role.value("context", core::Json::array()),
                             role.value("reviews", core::Json::array())};
    }
    for (const auto& [type, task] : source.at("tasks").items()) {
      place = "the task " + type;
      catalog.tasks.emplace(type, task_from(task));
    }
    return catalog;
  } catch (const std::exception& refusal) {
    return core::fail(core::Fault::invalid, "In " + place + ": " + refusal.what());
  }
}

}  // namespace roles
