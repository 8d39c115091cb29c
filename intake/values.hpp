// Reading the things whose form says what they are: plates, amounts, weights, quantities and dates,
// and numbers that are none of our business.
#pragma once

#include <optional>

#include "intake/mentions.hpp"

namespace intake {

// The one that starts at word `at`, if any.
std::optional<Mention> value_at(const Words& words, std::size_t at);

}  // namespace intake
