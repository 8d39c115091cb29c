// Validators are pure functions of a Proposal and its case, so they run again after a conflict.
#pragma once

#include <set>

#include "core/base/result.hpp"
#include "core/records/case_search.hpp"
#include "core/records/cases.hpp"
#include "executors/proposal.hpp"
#include "executors/validation/doubt.hpp"

namespace executors {

// Papers and people drop a seal's letter prefix, so 0123456 is ML-VN0123456. Takes compact text.
bool same_seal(std::string_view a, std::string_view b);

// The containers and seals whose claims `validate` needs.
std::vector<std::string> claimed_values(const Proposal& proposal);

bool is_validator(const std::string& name);

// Those of the validators that an accepted fact has passed.
std::vector<std::string> checks_of(const std::string& name, const ProposedFact& fact,
                                   std::vector<std::string> validators);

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
//   well_founded   a container has a sure source or two likely views; a seal is typed, or has two
//   not_questioned a new number's message is no question, denial or correction
//   seal_on_bill   an import's seal is the one on its B/L
//   seal_unchanged the move has no other seal, unless a person was shown it
//   not_elsewhere  neither container nor seal is on another open move
//
// Fails only for a name that is not listed.
core::Result<Verdict> validate(const Proposal& proposal, const core::Case& record,
                               const std::vector<core::Claim>& claims,
                               const std::vector<std::string>& validators);

// Doubts each new value of a fact that the role wants a person to see.
void add_policy_doubts(const Proposal& proposal, const core::Case& record,
                       const std::set<std::string>& reviewed, Verdict& verdict);

}  // namespace executors
