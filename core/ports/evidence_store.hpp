#pragma once

#include <string>
#include <string_view>

#include "core/base/id.hpp"
#include "core/base/result.hpp"

namespace core {

// Files by content hash, apart for each tenant. Nothing is ever changed. Safe to share.
class EvidenceStore {
 public:
  virtual ~EvidenceStore() = default;

  // Returns the file's SHA-256 in hex, once a power cut can no longer lose the file.
  virtual Result<std::string> put(Id tenant, std::string_view bytes) = 0;

  // `hash` must have come from `put`.
  virtual Result<std::string> get(Id tenant, const std::string& hash) const = 0;
};

}  // namespace core
