#pragma once

#include "executors/logistics/assignments.hpp"
#include "orchestrator/operations.hpp"
#include "orchestrator/orchestrator.hpp"

namespace orchestrator {

// What operators do to messages and cases, outside any task. Those that return an id can be undone
// by it. Safe to share.
class Desk {
 public:
  Desk(const Parts& parts, Orchestrator& orchestrator)
      : parts_(parts), orchestrator_(orchestrator) {}

  // Fails unless it is open.
  core::Result<core::Id> case_called(core::Id tenant, std::string_view reference);

  // A message that has a case is first taken back from it.
  core::Result<core::Id> assign(const Operator& who, core::Id message, core::Id case_id);
  core::Result<core::Id> dismiss(const Operator& who, core::Id message);
  core::Result<core::Id> move_box(const Operator& who, core::Id from, core::Id move, core::Id to);
  core::Result<core::Id> merge(const Operator& who, core::Id from, core::Id to);
  core::Result<void> undo(const Operator& who, core::Id operation);

  // With neither driver nor plate, it takes the truck off the move.
  core::Result<void> assign_truck(const Operator& who, core::Id case_id,
                                  const executors::Assignment& assignment);
  // Opens the task that a message with this intent would, with nothing filled in.
  core::Result<void> open_task(const Operator& who, core::Id case_id, const std::string& intent,
                               const std::string& detail);
  // Fails unless that is still the text that the customer has not been told.
  core::Result<void> mark_told(const Operator& who, core::Id case_id, const std::string& text);
  core::Result<void> close_case(const Operator& who, core::Id case_id);

  using Change = std::function<core::Result<void>(core::Changes&, executors::HeldCase&)>;
  core::Result<void> change_case(const Operator& who, std::string_view action, core::Id case_id,
                                 const Change& change);

 private:
  using Rearrange =
      std::function<core::Result<void>(core::Changes&, core::Case& from, core::Case& to)>;

  core::Result<intake::MessageEvent> message_of(core::Id tenant, core::Id id);
  core::Result<void> take_back(core::Changes& changes, const Operator& who,
                               const intake::MessageEvent& message);
  core::Result<void> rearrange(const Operator& who, std::string_view action, core::Id from,
                               core::Id to, const Rearrange& change);

  Parts parts_;
  Orchestrator& orchestrator_;
};

}  // namespace orchestrator
