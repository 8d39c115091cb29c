#pragma once

#include "gateway/shared.hpp"

namespace gateway {

// The outbox's destination for every real channel. An effect's address is a group's name, and its
// payload has a text, and maybe a quote and photos.
class Sender : public core::Destination {
 public:
  explicit Sender(Shared& shared) : shared_(shared) {}

  core::Receipt deliver(core::Id tenant, const core::Effect& effect) override;
  std::vector<core::Json> split(const core::Effect& effect) const override;

  // No channel takes a key to drop a repeat by.
  bool is_idempotent() const override { return false; }

 private:
  core::Receipt send(const Session& session, const core::Effect& effect, bool& was_tried);
  core::Duration wait_for_turn(const Session& session, const std::string& group);
  core::Receipt receipt_for(const Session& session, const std::string& chat,
                            const Trouble& trouble);

  Shared& shared_;
};

}  // namespace gateway
