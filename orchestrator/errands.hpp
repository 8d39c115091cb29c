#pragma once

#include "core/ports/destination.hpp"
#include "orchestrator/desk.hpp"

namespace orchestrator {

// A task changes only its own case. For anything beyond it, its Proposal has an effect with this
// destination, and so the outbox makes sure that it is done:
//
//   assign, dismiss, link, route   settle the message that is the `subject`
//   open                           opens the case of an order
//   note_entry                     has the case that is the `subject` learn of a ledger entry
class Errands : public core::Destination {
 public:
  static constexpr const char* destination = "orchestrator";

  Errands(const Parts& parts, Orchestrator& orchestrator, Desk& desk)
      : parts_(parts), orchestrator_(orchestrator), desk_(desk) {}

  core::Receipt deliver(core::Id tenant, const core::Effect& effect) override;
  bool is_idempotent() const override { return true; }

 private:
  core::Result<void> settle_message(const Operator& who, const core::Json& errand);
  core::Result<void> open_order(const Operator& who, const core::Json& errand);

  Parts parts_;
  Orchestrator& orchestrator_;
  Desk& desk_;
};

}  // namespace orchestrator
