#pragma once

#include "core/db/database.hpp"
#include "core/http/http.hpp"
#include "core/ports/destination.hpp"
#include "executors/ports/connector.hpp"

namespace adapters {

// The sheet that needs no account. An effect's address is a row's id and its payload the cells to
// set; other cells stay as they are. A query {"booking": B} gives the cells of that booking's rows.
class BuiltInSheet : public core::Destination, public executors::Connector {
 public:
  BuiltInSheet(core::Database& db, const core::Clock& clock) : db_(db), clock_(clock) {}

  core::Receipt deliver(core::Id tenant, const core::Effect& effect) override;
  bool is_idempotent() const override { return true; }

  core::Result<core::Json> read(const core::Requester& requester, const core::Json& query) override;

  core::Result<core::Response> handle_csv(const core::Request& request);

  // A person types {"seal": S} into the row {id}.
  core::Result<core::Response> handle_typed_seal(const core::Request& request);

 private:
  core::Database& db_;
  const core::Clock& clock_;
};

}  // namespace adapters
