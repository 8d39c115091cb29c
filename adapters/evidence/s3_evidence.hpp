#pragma once

#include "core/http/client.hpp"
#include "core/ports/evidence_store.hpp"

namespace adapters {

struct S3Settings {
  // With the bucket, as in https://s3.example.com/evidence.
  std::string url{};
  std::string region = "us-east-1";
  std::string key{};
  std::string secret{};
};

// Keeps each file as the object TENANT/abcdef...
class S3Evidence : public core::EvidenceStore {
 public:
  explicit S3Evidence(S3Settings settings) : settings_(std::move(settings)) {}

  core::Result<std::string> put(core::Id tenant, std::string_view bytes) override;
  core::Result<std::string> get(core::Id tenant, const std::string& hash) const override;

 private:
  core::Result<std::string> call(const char* method, core::Id tenant, const std::string& hash,
                                 std::string_view body) const;

  S3Settings settings_;
};

}  // namespace adapters
