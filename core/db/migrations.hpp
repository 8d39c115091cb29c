#pragma once

#include <filesystem>

#include "core/base/result.hpp"
#include "core/db/connection.hpp"

namespace core {

// Applies the folder's new SQL files in name order, all or none. Nodes may call it at once.
// Refuses a database that has had a migration which the folder lacks or holds in another form.
Result<void> migrate(Connection& db, const std::filesystem::path& folder);

}  // namespace core
