#pragma once

#include "adapters/sheet/built_in_sheet.hpp"
#include "app/access.hpp"
#include "app/alerts.hpp"
#include "app/hosting/storage.hpp"
#include "app/workflows.hpp"
#include "gateway/built_in_chat.hpp"
#include "orchestrator/bookings/importer.hpp"
#include "orchestrator/errands.hpp"
#include "orchestrator/sheets/lookup.hpp"

namespace app {

class Connectors;

// Every part of a server, wired together. Background work runs for as long as this lives.
struct Services {
  Services(Storage& storage, const executors::PhotoReader& photo_reader, const core::Clock& time,
           const ServerSettings& settings, executors::Executors own_tasks = {});
  ~Services();

  core::Result<orchestrator::ImportReport> import_bookings(
      core::Id tenant, std::string_view file, const orchestrator::ImportOptions& options = {});

  // The tenant's latest catalog, Templates, Policy or Settings.
  template <class T>
  const T& current(core::Id tenant) {
    const auto connection = db.borrow();
    return toolbox.documents.at<T>(*connection, core::current_pin(*connection, tenant));
  }

  // Sets those that `changed` names.
  core::Result<void> change_settings(const core::Publisher& publisher, const core::Json& changed);

  // Each part stands after those that it uses.
  const core::Clock& clock;
  core::Database& db;
  const executors::PhotoReader& reader;
  core::Bell inbox_bell;
  core::Bell routing_bell;
  core::Bell alert_bell;
  Access access;
  std::unique_ptr<core::EvidenceStore> evidence_store;
  core::EvidenceStore& evidence = *evidence_store;
  adapters::BuiltInSheet sheet;
  orchestrator::SheetLookup sheet_lookup{db, sheet};
  gateway::BuiltInChat chat;
  executors::Readings readings;
  executors::Toolbox toolbox;
  Workflows workflows;
  core::SecretBox secret_box;
  gateway::Gateway gateway;
  Alerts alerts;
  orchestrator::Parts parts;
  orchestrator::Importer importer{parts};
  orchestrator::Orchestrator orchestrator;
  orchestrator::Desk desk;
  orchestrator::Errands errands;
  std::unique_ptr<Connectors> connectors;
  std::string public_url;
  std::vector<std::jthread> loops;

 private:
  void start_workflow_duties(int retention_days);
};

}  // namespace app
