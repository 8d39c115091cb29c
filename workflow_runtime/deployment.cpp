#include "workflow_runtime/deployment.hpp"

#include "workflow_runtime/store/subscriptions.hpp"

namespace workflow_runtime {
namespace {

core::Result<void> arm_start_events(core::Connection& db, const core::Publisher& publisher,
                                    const Definition& definition) {
  const Setting setting{[&](const std::string&) { return &definition; }, publisher.now,
                        current_settings(db, publisher.tenant).time_zone};
  const auto subscriptions = start_subscriptions(setting, definition);
  if (!subscriptions) return std::unexpected(subscriptions.error());
  set_start_subscriptions(db, publisher.tenant, definition.id, *subscriptions, publisher.now);
  return {};
}

}  // namespace

core::Result<Settings> Settings::parse(std::string_view json) {
  const auto source = core::Json::parse(json, nullptr, false);
  const auto zone = source.contains("time_zone") ? source["time_zone"] : core::Json();
  if (!zone.is_string() || !is_time_zone(zone)) {
    return core::fail(core::Fault::invalid,
                      "time_zone must name a zone, such as Asia/Ho_Chi_Minh.");
  }
  return Settings{zone};
}

Settings current_settings(core::Connection& db, core::Id tenant) {
  const auto document = core::find_document(db, core::current_pin(db, tenant), Settings::kind, "");
  return document ? Settings::parse(document->body).value() : Settings();
}

core::Result<void> change_settings(core::Connection& db, const core::Publisher& publisher,
                                   std::string_view json) {
  if (auto published = core::Documents<Settings>::publish(db, publisher, json); !published)
    return published;
  move_start_timers(db, publisher.tenant, current_settings(db, publisher.tenant).time_zone,
                    publisher.now);
  return {};
}

core::Result<std::vector<Deployed>> deploy(core::Connection& db, const core::Publisher& publisher,
                                           const Model& model) {
  if (const auto runs = model.runnable(); !runs) return std::unexpected(runs.error());
  // Each process stores the whole file.
  if (model.processes.size() > 50)
    return core::fail(core::Fault::too_large, "A file has at most 50 processes.");
  std::vector<Deployed> deployed;
  for (const auto& definition : model.processes) {
    const bool is_new =
        core::publish_document(db, publisher, Definition::kind, definition.id, model.xml);
    if (const auto armed =
            is_new ? arm_start_events(db, publisher, definition) : core::Result<void>();
        !armed) {
      return std::unexpected(armed.error());
    }
    const auto pin = core::current_pin(db, publisher.tenant);
    deployed.push_back({definition.id,
                        core::find_document(db, pin, Definition::kind, definition.id)->version,
                        is_new});
  }
  return deployed;
}

}  // namespace workflow_runtime
