#include "executors/cases/consequences.hpp"

#include <algorithm>

namespace executors {
namespace {

// Recording what the customer was told must not set off another notice.
bool has_news(const core::Move& before, const core::Move& after) {
  return std::ranges::any_of(after.facts, [&](const auto& one) {
    const auto topic = core::topic_of(one.first);
    return before.fact(one.first) != one.second &&
           (topic == "boxes" || topic == "trucks" || topic == "progress" ||
            one.first == core::fact::seal_overdue);
  });
}

}  // namespace

Consequences consequences_of(const core::Case& before, const core::Case& after,
                             const Settings& settings) {
  using namespace core::fact;  // NOLINT(google-build-using-namespace): all of this is about them
  Consequences result;
  const bool renamed = before.reference != after.reference || before.customer != after.customer;
  for (const auto& move : after.moves) {
    const auto* known = before.move(move.id);
    const auto was = known == nullptr ? core::Move() : *known;
    const auto old_value = [&](const char* name) { return before.holder(was, name).fact(name); };
    const auto new_value = [&](const char* name) { return after.holder(move, name).fact(name); };
    const auto replaced = [&](const char* name) {
      return !old_value(name).empty() && old_value(name) != new_value(name);
    };

    if (move.facts.contains(container) && (renamed || has_news(was, move))) {
      result.moves.push_back(move.id);
    }
    if ((replaced(container) || replaced(seal)) && !(old_value(si) + old_value(vgm)).empty()) {
      result.alerts["amend_papers"].push_back(was.numbers() + " → " + move.numbers());
    }
    // Times in this form compare as text.
    if (settings.has("costs") && move.has(gated_in) &&
        (replaced(vessel) || (replaced(cut_off) && new_value(cut_off) > old_value(cut_off)) ||
         before.reference != after.reference)) {
      result.alerts["storage_costs"].push_back(move.fact(container));
    }
    if (settings.has("transport") && replaced(return_depot) && !move.is_finished()) {
      auto about = move.fact(container) + ": " + new_value(return_depot);
      if (const auto deadline = after.holder(move, detention_from).time(detention_from))
        about += ", " + settings.zone().show(*deadline);
      result.alerts["return_depot"].push_back(std::move(about));
    }
  }
  return result;
}

}  // namespace executors
