// The one contract of all four executor kinds: code, model, connector and human.
#pragma once

#include <functional>
#include <map>

#include "core/records/cases.hpp"
#include "core/records/documents.hpp"
#include "core/records/groups.hpp"
#include "executors/ports/connector.hpp"
#include "executors/proposal.hpp"
#include "executors/readings.hpp"
#include "executors/templates.hpp"
#include "roles/tool_broker.hpp"

namespace executors {

// What executors can reach, and only through Tools.
struct Toolbox {
  core::Database& db;
  Readings* readings = nullptr;
  std::map<std::string, Connector*> connectors{};
  core::Documents<roles::Catalog> catalogs{};
  core::Documents<Templates> templates{};
};

// One run's view of the toolbox. Each call first asks the tool broker.
class Tools {
 public:
  Tools(Toolbox& toolbox, const roles::ToolBroker& broker, core::Pin pin)
      : toolbox_(toolbox), broker_(broker), pin_(pin) {}

  // Needs `photos.read`.
  core::Result<std::vector<ReadPhoto>> read_photos(const std::vector<std::string>& hashes) const;

  // Needs `<connector>.read`.
  core::Result<core::Json> read(const std::string& connector, const core::Json& query) const;

  // Needs `customers.read`.
  core::Result<std::optional<core::Group>> group_of(core::Id customer) const;

  core::Result<const Templates*> templates() const;

  // That variable of each of the case's open human tasks that has it.
  std::vector<core::Json> open_tasks_variable(core::Id case_id, const std::string& name) const;

 private:
  Toolbox& toolbox_;
  const roles::ToolBroker& broker_;
  core::Pin pin_;
};

struct Answer {
  std::string user;
  // It has passed the task's form schema.
  core::Json form;
};

struct Call {
  // It has passed the task's input schema.
  const core::Json& input;
  // As committed a moment ago. It has no moves, and an id of 0, if the instance has no case.
  const core::Case& record;
  const Tools& tools;
  // Null unless the task is a human one.
  const Answer* answer = nullptr;
};

// Runs outside any transaction, perhaps more than once, and only reads. After `unavailable` or an
// exception the task is retried; any other failure is an incident.
using Executor = std::function<core::Result<Proposal>(const Call&)>;

// By task type.
using Executors = std::map<std::string, Executor>;

}  // namespace executors
