#pragma once

#include "core/base/id.hpp"
#include "core/base/json.hpp"
#include "core/base/result.hpp"

namespace executors {

// Reads from an outside system. It never writes: a write is an effect in a Proposal.
// Safe to share between threads.
class Connector {
 public:
  virtual ~Connector() = default;

  virtual core::Result<core::Json> read(core::Id tenant, const core::Json& query) = 0;
};

}  // namespace executors
