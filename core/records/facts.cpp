#include "core/records/facts.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/zone.hpp"

namespace core {

bool is_claimed_fact(std::string_view name) {
  return name == fact::container || name == fact::seal;
}

std::string_view topic_of(std::string_view name) {
  using namespace fact;  // NOLINT(google-build-using-namespace): a table of them
  const auto is_in = [&](const auto& names) { return std::ranges::count(names, name) != 0; };
  if (is_in(std::array{container, seal, size_type, bill_seal})) return "boxes";
  if (is_in(std::array{driver, plate, trailer})) return "trucks";
  if (is_in(milestones)) return "progress";
  if (is_in(papers)) return "papers";
  if (name == freight || name == payment_due) return "money";
  if (is_in(std::array{customer_told, milestone_told, seal_overdue, untold, reported_in}))
    return "notices";
  return "order";
}

int rank_of(std::string_view milestone) {
  const auto* found = std::ranges::find(fact::milestones, milestone);
  return found == fact::milestones.end() ? 0
                                         : static_cast<int>(found - fact::milestones.begin()) + 1;
}

std::string Move::fact(std::string_view name) const {
  const auto found = facts.find(name);
  return found == facts.end() ? "" : found->second;
}

std::optional<Time> Move::recorded_at(std::string_view name) const {
  const auto found = recorded.find(name);
  return found != recorded.end() && has(name) ? std::optional(found->second.at) : std::nullopt;
}

std::optional<Time> Move::time(std::string_view name) const {
  return has(name) ? Zone().parse(fact(name)) : std::nullopt;
}

std::string Move::stage() const {
  std::string furthest;
  for (const auto* milestone : fact::milestones) {
    if (has(milestone)) furthest = milestone;
  }
  return furthest;
}

Time Move::last_news() const {
  return std::max(recorded_at(fact::container), recorded_at(stage())).value_or(Time());
}

std::string Move::size_type() const {
  return has(fact::size_type) ? fact(fact::size_type) : booked_type;
}

std::string Move::numbers() const {
  return fact(fact::container) + (has(fact::seal) ? " / " + fact(fact::seal) : "");
}

}  // namespace core
