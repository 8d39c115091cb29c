#pragma once

#include <string_view>

#include "core/db/connection.hpp"

namespace core {

inline constexpr std::size_t customer_letters_max = 200;

// Finds or makes the customer. Letter case, diacritics and spacing do not tell two names apart.
Id ensure_customer(Connection& db, Id tenant, std::string_view name);

}  // namespace core
