#pragma once

#include <map>

#include "core/base/clock.hpp"
#include "core/http/addresses.hpp"

namespace adapters {

// For the server's owner to set, never a tenant. docs/connectors.md describes each.
struct ConnectorSettings {
  core::Network network{};
  std::string sheets_url = "https://sheets.googleapis.com";
  std::string google_token_url = "https://oauth2.googleapis.com/token";
  // The programs that may be run as MCP servers, by name.
  std::map<std::string, std::vector<std::string>> mcp_commands{};
  core::Duration call_timeout = std::chrono::seconds(30);
  core::Duration sheet_poll = std::chrono::minutes(1);
  core::Duration sheet_spacing = std::chrono::seconds(10);
  core::Duration sheet_reconcile = std::chrono::minutes(15);
  core::Duration dead_after = std::chrono::minutes(10);

  // A write whose answer never came may still land for this long.
  core::Duration in_doubt() const { return 2 * call_timeout; }
};

}  // namespace adapters
