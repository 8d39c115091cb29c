// The record of what operators have rearranged, so that each can be undone.
#pragma once

#include "core/base/json.hpp"
#include "core/db/changes.hpp"

namespace orchestrator {

struct Operator {
  core::Id tenant;
  std::string user;

  // What an instance's history keeps of it.
  core::Json did(std::string_view action) const { return {{"user", user}, {"action", action}}; }
};

struct Operation {
  // "assign", "dismiss", "move" or "merge".
  std::string kind;
  core::Json details;
  core::Id id = 0;
};

core::Id add_operation(core::Changes& changes, const Operator& who, const Operation& operation);

// Fails as not found, or as a conflict if it has been undone.
core::Result<Operation> find_operation(core::Connection& db, core::Id tenant, core::Id id);

// Conflicts if someone else has.
core::Result<void> mark_undone(core::Changes& changes, const Operator& who, core::Id id);

}  // namespace orchestrator
