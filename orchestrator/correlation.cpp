#include "orchestrator/correlation.hpp"

#include <algorithm>

namespace orchestrator {
namespace {

using intake::Outcome;
using intake::State;

// `found` must not be empty.
Outcome one_of(const std::vector<core::CaseMatch>& found, const char* reason) {
  const auto& first = found.front();
  if (std::ranges::count(found, first.case_id, &core::CaseMatch::case_id) != std::ssize(found)) {
    return {State::unmatched, "several_bookings"};
  }
  if (!first.open) return {State::unmatched, "closed_booking"};
  return {State::matched, reason, first.case_id};
}

const core::CaseMatch* first_known(const Context& context, const std::vector<std::string>& keys) {
  const auto key = std::ranges::find_first_of(keys, context.cases, {}, {}, &core::CaseMatch::key);
  return key == keys.end() ? nullptr
                           : &*std::ranges::find(context.cases, *key, &core::CaseMatch::key);
}

// Nothing if none of them is known, or sure to be a booking.
std::optional<Outcome> by_bookings(const Context& context,
                                   const std::vector<intake::TypedBooking>& bookings,
                                   const char* reason) {
  std::vector<core::CaseMatch> found;
  for (const auto& [spellings, sure] : bookings) {
    const auto* known = first_known(context, spellings);
    if (known == nullptr && sure) return Outcome{State::unmatched, "unknown_booking", 0, spellings};
    if (known != nullptr) found.push_back(*known);
  }
  return found.empty() ? std::nullopt : std::optional(one_of(found, reason));
}

}  // namespace

Outcome correlate(const Context& context) {
  const auto& content = context.content;
  const bool has_number = content.mentions_container() || content.mentions_seal();
  if (!has_number && content.photos.empty()) return {State::ignored, "no_report"};
  std::vector<intake::TypedBooking> others;
  others.reserve(content.typed.others.size());
  for (const auto& other : content.typed.others) others.push_back({{other}, false});
  if (auto outcome = by_bookings(context, content.typed.bookings, "typed_booking")) return *outcome;
  if (auto outcome = by_bookings(context, others, "typed_booking")) return *outcome;
  // Any of these may yet turn out to be a booking.
  auto unknown = content.typed.others;
  for (const auto& booking : content.typed.bookings)
    std::ranges::copy(booking.spellings, std::back_inserter(unknown));

  std::vector<core::CaseMatch> holders;
  for (const auto& claim : context.claims) {
    if (claim.name == core::fact::container) holders.push_back({claim.value, claim.case_id});
  }
  if (!holders.empty()) return one_of(holders, "known_container");

  const auto& earlier = context.earlier;
  if (unknown.empty() && earlier.outcome) {
    if (auto outcome = by_bookings(context, earlier.bookings, "follows_booking")) return *outcome;
    const bool follows = has_number && !content.mentions_container() && !earlier.spans_cases;
    if (follows && earlier.outcome->state == State::matched)
      return {State::matched, "same_sender", earlier.outcome->case_id};
    if (follows && !earlier.outcome->awaits.empty()) return *earlier.outcome;
  }
  return {State::unmatched, has_number ? "no_booking" : "nothing_read", 0, unknown};
}

}  // namespace orchestrator
