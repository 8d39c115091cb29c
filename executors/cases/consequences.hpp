#pragma once

#include "core/records/cases.hpp"
#include "executors/settings.hpp"

namespace executors {

// What must follow from one commit's changes to a case.
struct Consequences {
  // The moves that the sheet and the customer may have to hear of.
  std::vector<core::Id> moves{};
  // Who else must know, each with what it is about: "amend_papers", "storage_costs" and
  // "return_depot".
  std::map<std::string, std::vector<std::string>> alerts{};

  bool empty() const { return moves.empty() && alerts.empty(); }
};
QUAYSIDE_JSON(Consequences, moves, alerts)

Consequences consequences_of(const core::Case& before, const core::Case& after,
                             const Settings& settings);

}  // namespace executors
