#pragma once

#include <atomic>

#include "core/base/loop.hpp"
#include "orchestrator/parts.hpp"
#include "orchestrator/plan.hpp"

namespace orchestrator {

// Takes each Message Event to its cases and workflows. The message's new state commits with the
// engine's steps, so a message starts each of them exactly once.
class Orchestrator {
 public:
  // It rings `bell` when another round may find something new.
  Orchestrator(const Parts& parts, core::Bell& bell) : parts_(parts), bell_(bell) {}

  // One round over the messages that are waiting. True if another should follow at once. For one
  // thread at a time.
  bool route();

  // Has the next round look again at the unmatched messages.
  void look_again();

  // Routes an unmatched message again: to this case, if that is not 0. `also` commits with it.
  core::Result<void> reroute(const intake::MessageEvent& message, core::Id case_id,
                             const core::Committer::Decide& also = {}, bool confirms_shown = false);

  // Gives the message that outcome and starts nothing. It ends what was asking people about it.
  core::Result<void> set_aside(core::Changes& changes, const intake::MessageEvent& message,
                               const intake::Outcome& outcome);

 private:
  using Moment = std::chrono::steady_clock::time_point;
  using SenderKey = std::tuple<core::Id, std::string, std::string>;
  using HeldCases = std::map<core::Id, executors::HeldCase>;

  // False if the message is still waiting.
  bool advance(const intake::MessageEvent& message, bool its_turn);
  bool is_settling(const intake::MessageEvent& message);
  core::Result<void> start_reading(const intake::MessageEvent& message);
  std::optional<Context> context_of(const intake::MessageEvent& message, Sender sender);
  core::Result<void> decide(const Context& context);
  core::Result<void> start_workflows(const Context& context,
                                     const core::Committer::Decide& also = {});
  std::optional<HeldCases> hold_cases(core::Changes& changes, core::Pin pin, const Plan& plan,
                                      core::Id own_customer);
  core::Result<void> hand_out_reports(core::Changes& changes, core::Pin pin,
                                      const intake::MessageEvent& message, const Plan& plan,
                                      HeldCases& cases);
  core::Result<void> carry_out(core::Changes& changes, const intake::MessageEvent& message,
                               Plan plan, core::Id own_customer);

  Parts parts_;
  core::Bell& bell_;
  core::Documents<Rules> rules_;
  std::atomic<bool> retry_wanted_ = true;
  Moment retried_at_;

  // The cases that messages have just gone to, and until when later ones wait for them.
  std::mutex mutex_;
  std::multimap<SenderKey, std::pair<core::Id, Moment>> settling_;
  bool held_back_ = false;
};

}  // namespace orchestrator
