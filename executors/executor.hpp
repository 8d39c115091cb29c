// The one contract of all four executor kinds: code, model, connector and human.
#pragma once

#include <functional>
#include <map>

#include "core/ports/model.hpp"
#include "core/records/case_search.hpp"
#include "core/records/cases.hpp"
#include "core/records/customers.hpp"
#include "core/records/fleet.hpp"
#include "executors/ports/connector.hpp"
#include "executors/proposal.hpp"
#include "executors/readings.hpp"
#include "executors/tenant_documents.hpp"
#include "roles/tool_broker.hpp"
#include "workflow_runtime/store/human_tasks.hpp"

namespace executors {

// What executors can reach, and only through Tools.
struct Toolbox {
  core::Database& db;
  Readings* readings = nullptr;
  std::map<std::string, Connector*> connectors{};
  core::Model* model = nullptr;
  TenantDocuments documents{};
};

struct Customer {
  core::Preferences preferences;
  std::optional<core::Group> group;
};

// Ends a run as if its executor had returned this error.
struct Refusal : std::runtime_error {
  explicit Refusal(const core::Error& cause)
      : std::runtime_error(cause.message), fault(cause.fault) {}

  core::Fault fault;
};

template <class T>
T or_refuse(core::Result<T> result) {
  if (!result) throw Refusal(result.error());
  return std::move(*result);
}

// One run's view of the toolbox. A call that names a capability first asks the tool broker, and
// throws Refusal if that says no.
class Tools {
 public:
  Tools(Toolbox& toolbox, const roles::ToolBroker& broker, core::Pin pin, core::Requester requester)
      : toolbox_(toolbox), broker_(broker), pin_(pin), requester_(std::move(requester)) {}

  // `photos.read`
  core::Result<std::vector<ReadPhoto>> read_photos(const std::vector<std::string>& hashes) const;

  // `<connector>.read`
  core::Result<core::Json> read(const std::string& connector, const core::Json& query) const;

  const std::string& task() const { return requester_.task; }

  // The names of the tenant's connectors of a kind.
  std::vector<std::string> links(std::string_view kind) const;

  // `model.ask`. Fails as not found if the role or the tenant has no model for it.
  core::Result<core::Json> ask_model(const core::Prompt& prompt) const;

  // `customers.read`. The id is 0 for a name that is unknown.
  Customer customer(core::Id id) const;
  core::Id customer_called(std::string_view name) const;

  // `cases.read`: any case, as far as the role's context profile shows it.
  std::optional<core::Case> load_case(core::Id id) const;
  std::optional<core::CaseMatch> find_case(std::string_view reference) const;
  std::vector<core::Fact> fact_history(core::Id case_id, core::Id move) const;

  // `ledger.read`
  std::vector<core::Debt> debts_of(core::Id customer) const;
  core::Credit credit_of(core::Id customer) const;
  std::optional<core::Entry> debit_note(core::Id id) const;

  // `fleet.read`
  core::Fleet fleet() const;

  // Nothing if it is not bound.
  std::optional<core::Group> group(const std::string& channel, const std::string& name) const;
  std::vector<workflow_runtime::OpenTask> open_tasks(core::Id case_id) const;

  // The catalog, Templates, Policy or Settings that the instance has pinned.
  template <class T>
  const T& pinned() const {
    return toolbox_.documents.at<T>([&] { return toolbox_.db.borrow(); }, pin_);
  }

 private:
  void require(const std::string& capability) const;
  core::Database::Borrowed db_for(const std::string& capability) const;

  Toolbox& toolbox_;
  const roles::ToolBroker& broker_;
  core::Pin pin_;
  core::Requester requester_;
};

// Leaves out the facts, and the money, that the role's context profile does not name.
core::Case visible_to(const roles::Role& role, core::Case record);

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
  core::Time now;
  // The role that owns the workflow.
  const std::string& role;
  // Null unless the task is a human one.
  const Answer* answer = nullptr;
};

// Runs outside any transaction, perhaps more than once, and only reads. After `unavailable`, or an
// exception that is no Refusal, the task is retried; any other failure is an incident.
using Executor = std::function<core::Result<Proposal>(const Call&)>;

// By task type.
using Executors = std::map<std::string, Executor>;

}  // namespace executors
