#pragma once

#include <filesystem>

#include "core/ports/evidence_store.hpp"

namespace adapters {

// Keeps each file as FOLDER/TENANT/ab/abcdef...
class DiskEvidence : public core::EvidenceStore {
 public:
  explicit DiskEvidence(std::filesystem::path folder) : folder_(std::move(folder)) {}

  core::Result<std::string> put(core::Id tenant, std::string_view bytes) override;
  core::Result<std::string> get(core::Id tenant, const std::string& hash) const override;

 private:
  std::filesystem::path path_of(core::Id tenant, const std::string& hash) const;

  std::filesystem::path folder_;
};

}  // namespace adapters
