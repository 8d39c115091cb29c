#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace orchestrator {

using MatchingCost = std::function<std::int64_t(std::size_t item, std::size_t place)>;

// Gives each item a place of its own, at the least total cost. There must be enough places.
std::vector<std::size_t> cheapest_matching(std::size_t items, std::size_t places,
                                           const MatchingCost& cost);

}  // namespace orchestrator
