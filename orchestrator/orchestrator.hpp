#pragma once

#include <atomic>

#include "core/base/loop.hpp"
#include "orchestrator/context.hpp"
#include "workflow_runtime/runtime.hpp"

namespace orchestrator {

// Takes each Message Event to its case, and tells the case's Process Instance. The message's new
// state commits with the engine's step, so a message starts its workflows exactly once.
class Orchestrator {
 public:
  // It rings `bell` when another round may find something new.
  Orchestrator(core::Database& db, core::Committer& committer, workflow_runtime::Runtime& runtime,
               const core::Clock& clock, core::Bell& bell)
      : db_(db), committer_(committer), runtime_(runtime), clock_(clock), bell_(bell) {}

  // One round over the messages that are waiting. For one thread at a time.
  void route();

  // Has the next round look again at the unmatched messages.
  void bookings_changed();

  // What an operator can do with an unmatched message.
  core::Result<void> assign(core::Id tenant, core::Id message, std::string_view reference);
  core::Result<void> dismiss(core::Id tenant, core::Id message);

  core::Result<void> close_case(core::Id tenant, core::Id case_id);

 private:
  // False if the message is still waiting.
  bool advance(const intake::MessageEvent& message, bool its_turn);
  void retry_unmatched();
  core::Result<void> start_reading(const intake::MessageEvent& message);
  core::Result<void> route_message(const intake::MessageEvent& message, const Context& context);
  core::Result<void> hand_to_case(const intake::MessageEvent& message, const Context& context,
                                  const intake::Outcome& outcome);
  core::Result<void> set_aside(const intake::MessageEvent& message, const intake::Outcome& outcome);
  core::Result<intake::MessageEvent> unmatched_message(core::Id tenant, core::Id id);

  core::Database& db_;
  core::Committer& committer_;
  workflow_runtime::Runtime& runtime_;
  const core::Clock& clock_;
  core::Bell& bell_;
  std::atomic<bool> retry_wanted_ = true;
  core::Time retried_at_;
};

}  // namespace orchestrator
