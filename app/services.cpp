#include "app/services.hpp"

#include "app/documents.hpp"
#include "app/hosting/home.hpp"
#include "core/records/tenants.hpp"
#include "executors/logistics/tasks.hpp"

namespace app {

Services::Services(Storage& storage, const executors::PhotoReader& photo_reader,
                   const core::Clock& time, const ServerSettings& settings)
    : clock(time),
      db(storage.db()),
      reader(photo_reader),
      access(db, clock),
      evidence(storage.folder() / "evidence"),
      sheet(db, clock),
      chat(db, evidence, clock, inbox_bell),
      readings(db, evidence, reader, work_threads(), [this] { routing_bell.ring(); }),
      toolbox{db, &readings, {{"sheet", &sheet}}},
      workflows(toolbox, executors::logistics_tasks(), clock),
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
      errands(parts, orchestrator, desk) {
  const auto connection = db.borrow();
  for (const auto tenant : core::all_tenants(*connection)) {
    connection->transaction([&] { install_processes(*connection, tenant, shipped("processes")); });
  }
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
