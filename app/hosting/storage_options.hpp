#pragma once

#include <filesystem>
#include <string>

namespace app {

struct StorageOptions {
  std::filesystem::path data = "data";
  // Empty for a private PostgreSQL in the data folder.
  std::string database_url{};
};

}  // namespace app
