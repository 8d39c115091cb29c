// Call these inside a transaction, and roll it back if one fails.
#pragma once

#include "core/records/documents.hpp"
#include "workflow_runtime/model/reader.hpp"

namespace workflow_runtime {

// A tenant's settings that the engine needs. They are pinned like its definitions.
struct Settings {
  static constexpr const char* kind = "settings";
  static core::Result<Settings> parse(std::string_view json);

  std::string time_zone = "Asia/Ho_Chi_Minh";
};

Settings current_settings(core::Connection& db, core::Id tenant);

// Timer start events move to the new zone. Running instances keep the old one.
core::Result<void> change_settings(core::Connection& db, const core::Publisher& publisher,
                                   std::string_view json);

struct Deployed {
  std::string process;
  core::Id version;
  // False if that version was there already.
  bool is_new;
};

// Makes a version of each of the file's processes, which then starts on its own start events.
core::Result<std::vector<Deployed>> deploy(core::Connection& db, const core::Publisher& publisher,
                                           const Model& model);

}  // namespace workflow_runtime
