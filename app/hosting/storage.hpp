#pragma once

#include <optional>

#include "app/hosting/private_postgres.hpp"
#include "app/hosting/storage_options.hpp"
#include "core/db/database.hpp"

namespace app {

// The data folder and its database, migrated and ready. Throws if they cannot be had.
class Storage {
 public:
  // A server must have the folder to itself. A command uses the running server's database, and
  // starts one only if there is none.
  enum class Use { server, command };

  Storage(const StorageOptions& options, Use use);

  const std::filesystem::path& folder() const { return folder_; }
  core::Database& db() { return *db_; }

  // Starts the private PostgreSQL again if it has died. For the main thread.
  void revive();

 private:
  std::filesystem::path folder_;
  core::Descriptor lock_;
  std::optional<PrivatePostgres> postgres_;
  std::optional<core::Database> db_;
};

}  // namespace app
