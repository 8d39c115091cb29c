#pragma once

#include <filesystem>

#include "core/db/connection.hpp"

namespace app {

// Publishes what has changed of a folder's BPMN files, catalog.json and templates.json. Running
// instances keep the versions that they started with. Call it inside a transaction; it throws if a
// file is bad.
void install_processes(core::Connection& db, core::Id tenant, const std::filesystem::path& folder);

}  // namespace app
