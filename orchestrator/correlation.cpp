#include "orchestrator/correlation.hpp"

#include <algorithm>

namespace orchestrator {
namespace {

using intake::Outcome;
using intake::State;

constexpr std::chrono::minutes seal_follows_within(30);

// `found` must not be empty.
Outcome one_of(const std::vector<core::CaseMatch>& found, const char* reason) {
  const auto& first = found.front();
  if (std::ranges::count(found, first.case_id, &core::CaseMatch::case_id) != std::ssize(found)) {
    return {State::unmatched, "several_bookings"};
  }
  if (!first.open) return {State::unmatched, "closed_booking"};
  return {State::matched, reason, first.case_id};
}

Outcome by_typed_booking(const Context& context) {
  std::vector<core::CaseMatch> found;
  for (const auto& spellings : context.content.typed.bookings) {
    const auto known =
        std::ranges::find_first_of(spellings, context.cases, {}, {}, &core::CaseMatch::key);
    if (known == spellings.end()) return {State::unmatched, "unknown_booking", 0, spellings};
    found.push_back(*std::ranges::find(context.cases, *known, &core::CaseMatch::key));
  }
  return one_of(found, "typed_booking");
}

}  // namespace

Outcome correlate(const Context& context) {
  const auto& content = context.content;
  const bool has_number = content.mentions_container() || content.mentions_seal();
  if (!has_number && content.photos.empty()) return {State::ignored, "no_report"};
  if (!content.typed.bookings.empty()) return by_typed_booking(context);
  if (!context.cases.empty()) return one_of(context.cases, "typed_booking");

  std::vector<core::CaseMatch> holders;
  for (const auto& claim : context.claims) {
    if (claim.name == core::fact::container) holders.push_back({claim.value, claim.case_id});
  }
  if (!holders.empty()) return one_of(holders, "known_container");

  if (has_number && context.previous && context.previous->age <= seal_follows_within) {
    const auto& earlier = context.previous->outcome;
    if (earlier.state == State::matched) return {State::matched, "same_sender", earlier.case_id};
    if (!earlier.awaits.empty()) return earlier;
  }
  return {State::unmatched, has_number ? "no_booking" : "nothing_read", 0, content.typed.others};
}

}  // namespace orchestrator
