#include "core/db/migrations.hpp"

#include <map>

#include <fmt/core.h>

#include "core/base/crypto.hpp"
#include "core/base/files.hpp"

namespace core {

Result<void> migrate(Connection& db, const std::filesystem::path& folder) {
  std::map<std::string, std::string> scripts;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    auto sql = read_file(file);
    if (!sql) return std::unexpected(sql.error());
    scripts[file.path().filename()] = std::move(*sql);
  }

  return db.attempt([&]() -> Result<void> {
    db.script(R"(
      SELECT pg_advisory_xact_lock(hashtext('quayside migrations'));
      CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY, checksum text NOT NULL))");
    for (const auto& applied : db.query("SELECT name, checksum FROM migrations")) {
      const auto script = scripts.extract(applied.text(0));
      if (!script || sha256(script.mapped()) != applied.view(1)) {
        return fail(Fault::conflict,
                    fmt::format("The database was made by another version of Quayside: its "
                                "migration {} is not this program's. Run that version.",
                                applied.view(0)));
      }
    }
    for (const auto& [name, sql] : scripts) {
      db.script(sql);
      db.query("INSERT INTO migrations VALUES ($1, $2)", {name, sha256(sql)});
    }
    return {};
  });
}

}  // namespace core
