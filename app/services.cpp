#include "app/services.hpp"

#include "adapters/evidence/disk_evidence.hpp"
#include "app/connectors.hpp"
#include "app/documents.hpp"
#include "app/hosting/home.hpp"
#include "app/hung_nodes.hpp"
#include "app/retention.hpp"
#include "core/records/tenants.hpp"
#include "executors/logistics/tasks.hpp"

namespace app {

namespace {

std::unique_ptr<core::EvidenceStore> open_evidence(const Storage& storage,
                                                   const ServerSettings& settings) {
  if (!settings.s3.url.empty()) return std::make_unique<adapters::S3Evidence>(settings.s3);
  return std::make_unique<adapters::DiskEvidence>(storage.folder() / "evidence");
}

executors::Executors with_logistics(executors::Executors own) {
  own.merge(executors::logistics_tasks());
  return own;
}

}  // namespace

Services::Services(Storage& storage, const executors::PhotoReader& photo_reader,
                   const core::Clock& time, const ServerSettings& settings,
                   executors::Executors own_tasks)
    : clock(time),
      db(storage.db()),
      reader(photo_reader),
      access(db, clock),
      evidence_store(open_evidence(storage, settings)),
      sheet(db, clock),
      chat(db, evidence, clock, inbox_bell),
      readings(db, evidence, reader, settings.duties.contains("photos") ? work_threads() : 0,
               [this] { routing_bell.ring(); }),
      toolbox{db, &readings, {{"sheet", &sheet_lookup}}},
      workflows(toolbox, with_logistics(std::move(own_tasks)), clock),
      secret_box(open_secret_box(storage.folder())),
      gateway({db, workflows.committer, workflows.outbox, evidence, clock, inbox_bell,
               [this](std::string_view file) { return reader.preview(file, 1280); }},
              settings.channels, secret_box),
      alerts(db, workflows.outbox, gateway, clock, settings.alerts),
      parts{db,
            clock,
            workflows.committer,
            workflows.runtime,
            workflows.keeper,
            workflows.runner,
            toolbox.documents},
      orchestrator(parts, routing_bell),
      desk(parts, orchestrator),
      errands(parts, orchestrator, desk),
      connectors(std::make_unique<Connectors>(
          Connectors::Surroundings{parts, importer, workflows.outbox, secret_box, evidence, reader},
          settings.connectors)),
      public_url(settings.channels.public_url) {
  toolbox.connectors[adapters::Mcp::kind] = &connectors->mcp;
  toolbox.model = &connectors->models;
  const auto connection = db.borrow();
  for (const auto tenant : core::all_tenants(*connection)) {
    connection->transaction([&] { install_processes(*connection, tenant, shipped("processes")); });
  }
  if (settings.duties.contains("workflows")) start_workflow_duties(settings.retention_days);
  if (settings.duties.contains("connectors")) connectors->start();
  if (settings.duties.contains("photos"))
    loops.push_back(
        core::start_loop("photos", alert_bell, [this] { return readings.read_for_others(); }));
}

// Tasks in hand may be using the connectors.
Services::~Services() {
  loops.clear();
  connectors->stop();
  workflows.runner.stop();
}

void Services::start_workflow_duties(int retention_days) {
  workflows.start_dispatching();
  loops.push_back(core::start_loop(
      "retention", alert_bell, [this, retention_days, next = core::Time()]() mutable {
        if (retention_days == 0 || clock.now() < next) return false;
        drop_old_records(*db.borrow(), clock.now() - std::chrono::days(retention_days));
        next = clock.now() + std::chrono::hours(6);
        return false;
      }));
  loops.push_back(core::start_loop("nodes", alert_bell, [this, passes = 0U]() mutable {
    if (++passes % 5 == 0) end_hung_sessions(*db.borrow());
    return false;
  }));
  loops.push_back(core::start_loop("intake", inbox_bell, [this] {
    const bool took = intake::take_in(*db.borrow(), clock.now()) != 0;
    if (took) routing_bell.ring();
    return took;
  }));
  loops.push_back(
      core::start_loop("orchestrator", routing_bell, [this] { return orchestrator.route(); }));
  loops.push_back(core::start_loop("alerts", alert_bell, [this] {
    alerts.send_due();
    return false;
  }));
  const std::map<std::string, core::Destination*> destinations = {
      {gateway::BuiltInChat::channel, &chat},
      {"sheet", &sheet},
      {orchestrator::Errands::destination, &errands}};
  for (const auto& entry : destinations) {
    loops.push_back(core::start_loop("outbox", workflows.outbox.bell(), [this, entry] {
      return workflows.outbox.deliver(entry.first, *entry.second);
    }));
  }
}

core::Result<orchestrator::ImportReport> Services::import_bookings(
    core::Id tenant, std::string_view file, const orchestrator::ImportOptions& options) {
  auto report = importer.import(tenant, file, options);
  if (!options.dry_run) orchestrator.look_again();
  return report;
}

core::Result<void> Services::change_settings(const core::Publisher& publisher,
                                             const core::Json& changed) {
  core::Json settings = current<executors::Settings>(publisher.tenant);
  settings.update(changed);
  if (const auto parsed = executors::Settings::parse(settings.dump()); !parsed)
    return std::unexpected(parsed.error());
  const auto connection = db.borrow();
  return connection->attempt(
      [&] { return workflow_runtime::change_settings(*connection, publisher, settings.dump()); });
}

}  // namespace app
