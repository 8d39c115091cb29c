#pragma once

#include "core/db/database.hpp"
#include "executors/ports/connector.hpp"

namespace orchestrator {

// A query {"booking": B} gives that booking's rows in the built-in sheet, and then its boxes in the
// firm's own sheets as they were last read. So a sheet that is away holds up no album.
class SheetLookup : public executors::Connector {
 public:
  SheetLookup(core::Database& db, executors::Connector& built_in) : db_(db), built_in_(built_in) {}

  core::Result<core::Json> read(const core::Requester& requester, const core::Json& query) override;

 private:
  core::Database& db_;
  executors::Connector& built_in_;
};

}  // namespace orchestrator
