// Validators are pure functions of a Proposal and its case, so they run again after a conflict.
#pragma once

#include "core/base/result.hpp"
#include "core/records/cases.hpp"
#include "executors/proposal.hpp"
#include "executors/validation/doubt.hpp"

namespace executors {

// Papers and people drop a seal's letter prefix, so 0123456 is ML-VN0123456. Takes compact text.
bool same_seal(std::string_view a, std::string_view b);

// The containers and seals whose claims `validate` needs.
std::vector<std::string> claimed_values(const Proposal& proposal);

// Those of the validators that look at a fact of this name.
std::vector<std::string> checks_of(const std::string& fact, std::vector<std::string> validators);

struct Verdict {
  // Empty if the Proposal is accepted.
  Doubts doubts;
  // Then, the id of the move that each proposed one goes to.
  std::vector<core::Id> moves;
};

// Finds a move for each proposed one, and runs the named validators:
//
//   check_digit    a container number passes its check digit
//   seal_shape     a seal has a digit in it
//   sources_agree  no sure source says something else, unless a person has decided
//   well_founded   a container has a sure source or two likely views; a seal a typed one or two
//   others not_questioned a new number's message is no question, denial or correction
//   seal_unchanged the move has no other seal, unless a person was shown it
//   not_elsewhere  neither container nor seal is on another open move
//
// Fails only for a name that is not listed.
core::Result<Verdict> validate(const Proposal& proposal, const core::Case& record,
                               const std::vector<core::Claim>& claims,
                               const std::vector<std::string>& validators);

}  // namespace executors
