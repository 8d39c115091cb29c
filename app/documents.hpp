#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "core/records/documents.hpp"

namespace app {

// Checks a JSON document, and adds a version of it. Call it inside a transaction.
using Publish = std::function<core::Result<void>(core::Connection&, const core::Publisher&,
                                                 std::string_view body)>;

// The documents that a tenant has one of, by kind: catalog, policy, routing and templates.
const std::map<std::string, Publish, std::less<>>& document_kinds();

// Publishes what has changed of a folder's BPMN files and JSON documents. Running instances keep
// the versions that they started with. Call it inside a transaction; it throws if a file is bad.
void install_processes(core::Connection& db, core::Id tenant, const std::filesystem::path& folder);

}  // namespace app
