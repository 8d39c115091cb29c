#pragma once

#include "adapters/connectors/erp.hpp"
#include "adapters/connectors/google_sheets.hpp"
#include "adapters/connectors/mcp.hpp"
#include "adapters/connectors/models.hpp"
#include "orchestrator/sheets/sheet_sync.hpp"
#include "roles/schema.hpp"

namespace app {

// Every kind of connector, wired together, and the background work of each link.
class Connectors {
 public:
  struct Surroundings {
    const orchestrator::Parts& parts;
    orchestrator::Importer& importer;
    core::Outbox& outbox;
    const core::SecretBox& box;
    const core::EvidenceStore& evidence;
    const executors::PhotoReader& reader;
  };

  struct Kind {
    // Of its settings. A member with the format "password" is never shown.
    roles::Schema schema;
    // What a schema cannot say.
    std::function<core::Result<void>(const core::Link&)> check;
    // Says what works, or fails with what is wrong.
    std::function<core::Result<std::string>(const core::Link&)> test;
  };

  Connectors(const Surroundings& with, adapters::ConnectorSettings settings);
  ~Connectors() { stop(); }

  // The outbox's workers, and a thread for each link that needs one.
  void start();
  void stop();

  const std::map<std::string, Kind>& kinds() const { return kinds_; }

  // A secret that `settings` leaves out stays as it was, if the link still leads to the same place.
  core::Result<core::Link> put(core::Id tenant, const std::string& name, const std::string& kind,
                               core::Json settings);

  core::Json shown_settings(const core::Link& link) const;

 private:
  Surroundings with_;
  adapters::ConnectorSettings settings_;
  std::stop_source stopping_;

 public:
  core::Links links;
  adapters::Outside outside;
  adapters::GoogleSheets google_sheets{outside};
  orchestrator::SheetSync sheets;
  adapters::Erp erp;
  adapters::Mcp mcp{outside};
  adapters::Models models;

 private:
  std::map<std::string, Kind> make_kinds();
  std::vector<std::string> secrets_of(const std::string& kind) const;
  void tend();
  void attend(const std::stop_token& stop, const core::Link& link);

  std::map<std::string, Kind> kinds_ = make_kinds();
  core::Bell bell_;
  // By link and version. For the tending thread only.
  std::map<std::pair<core::Id, core::Id>, std::jthread> attendants_;
  std::vector<std::jthread> loops_;
};

}  // namespace app
