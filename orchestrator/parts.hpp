#pragma once

#include "executors/runner.hpp"

namespace orchestrator {

// What the orchestrator works with.
struct Parts {
  core::Database& db;
  const core::Clock& clock;
  core::Committer& committer;
  workflow_runtime::Runtime& runtime;
  executors::CaseKeeper& keeper;
  executors::Runner& runner;
  executors::TenantDocuments& documents;
};

}  // namespace orchestrator
