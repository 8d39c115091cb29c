// How messages reach an MCP server: a program's standard input, or HTTP.
#pragma once

#include "adapters/connectors/caller.hpp"

namespace adapters {

class McpTransport {
 public:
  virtual ~McpTransport() = default;

  // Sends a JSON-RPC message and, unless it is a notification, returns the one that answers it.
  // Only HTTP uses the headers.
  virtual Called<core::Json> send(const core::Json& message, const core::Fields& headers,
                                  core::Duration patience) = 0;
};

// It lasts for one session, and must not outlive the caller.
Called<std::unique_ptr<McpTransport>> open_mcp_transport(const Caller& caller);

}  // namespace adapters
