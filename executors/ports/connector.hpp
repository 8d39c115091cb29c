#pragma once

#include "core/base/id.hpp"
#include "core/base/json.hpp"
#include "core/base/result.hpp"
#include "core/ports/requester.hpp"

namespace executors {

// Reads from an outside system. It never writes: a write is an effect in a Proposal.
// Safe to share between threads.
class Connector {
 public:
  virtual ~Connector() = default;

  virtual core::Result<core::Json> read(const core::Requester& requester,
                                        const core::Json& query) = 0;
};

}  // namespace executors
