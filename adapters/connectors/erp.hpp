#pragma once

#include <filesystem>

#include "adapters/connectors/caller.hpp"

namespace adapters {

// Any ERP with an HTTP API. An effect's payload is {link, record, values}, where `values` has our
// `id` for the record. It is looked up by that, and then made or brought up to date.
class Erp : public core::Destination {
 public:
  static constexpr const char* kind = "erp";

  // `mappings` holds the shipped ones, as NAME.json.
  Erp(const Outside& outside, std::filesystem::path mappings)
      : outside_(outside), mappings_(std::move(mappings)) {}

  core::Result<void> check(const core::Link& link) const;
  core::Result<std::string> test(const core::Link& link) const;

  core::Receipt deliver(core::Id tenant, const core::Effect& effect) override;
  bool is_idempotent() const override { return true; }
  int batch_size() const override { return 1; }

 private:
  core::Result<core::Json> mapping_of(const core::Link& link) const;

  const Outside& outside_;
  std::filesystem::path mappings_;
};

}  // namespace adapters
