// Taking boxes from one case to another, and back. Facts are only ever superseded, so both cases
// keep their history, and the sheet and the customers hear of it as of any correction.
#pragma once

#include "core/records/cases.hpp"
#include "orchestrator/operations.hpp"

namespace orchestrator {

class Rearranging {
 public:
  // The caller holds both cases, and commits them afterwards.
  Rearranging(core::Changes& changes, Operator who, core::Case& from, core::Case& to)
      : changes_(changes), who_(std::move(who)), from_(from), to_(to) {}

  // Each gives the details that `undo` takes. The box goes to a free move of its size.
  core::Result<core::Json> move(core::Id move);
  // The boxes fill free moves first, and get new ones if there are none. The old numbers find the
  // other case from now on.
  core::Result<core::Json> merge();

  // Fails as a conflict if one of the moves has changed since.
  core::Result<void> undo(const core::Json& details);

 private:
  core::Result<void> carry(const core::Move& move, bool merges);
  void carry_costs(core::Case& from, core::Id move, core::Case& to, core::Id target);

  core::Changes& changes_;
  Operator who_;
  core::Case& from_;
  core::Case& to_;
  core::Json carried_ = core::Json::array();
};

// Takes back the facts that a message brought, restoring what they superseded.
core::Result<void> withdraw_message(core::Changes& changes, const Operator& who, core::Case& record,
                                    core::Id message);

}  // namespace orchestrator
