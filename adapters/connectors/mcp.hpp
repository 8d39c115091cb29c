#pragma once

#include "adapters/connectors/caller.hpp"
#include "executors/ports/connector.hpp"

namespace adapters {

// Tools on MCP servers. A query is {link, tool, arguments}, and so is an effect's payload, with the
// role and the task. A role may use only the tools that the link gives it; one that is not marked
// read-only runs only as an effect, and never twice by itself.
class Mcp : public executors::Connector, public core::Destination {
 public:
  static constexpr const char* kind = "mcp";

  explicit Mcp(const Outside& outside) : outside_(outside) {}

  core::Result<void> check(const core::Link& link) const;
  core::Result<std::string> test(const core::Link& link) const;

  // Gives {text, data}.
  core::Result<core::Json> read(const core::Requester& requester, const core::Json& query) override;

  core::Receipt deliver(core::Id tenant, const core::Effect& effect) override;
  bool is_idempotent() const override { return false; }

 private:
  Called<core::Json> use(const core::Requester& requester, const core::Json& request,
                         bool may_write) const;

  const Outside& outside_;
};

}  // namespace adapters
