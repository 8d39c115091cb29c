#pragma once

#include <optional>
#include <set>
#include <string_view>

#include "core/base/json.hpp"
#include "core/base/result.hpp"
#include "core/db/connection.hpp"

namespace core {

inline constexpr std::size_t customer_letters_max = 200;

// How a customer wants to be told.
struct Preferences {
  // "cont_seal", and the names of milestones.
  std::set<std::string> milestones = {"cont_seal"};
  // "" for the group's.
  std::string language{};
  bool photos = false;
  // One message for a whole booking, and not for each box.
  bool per_booking = false;
  // Times of day such as "21:00", or both "".
  std::string quiet_from{};
  std::string quiet_until{};
  int credit_days = 30;
};
QUAYSIDE_JSON(Preferences, milestones, language, photos, per_booking, quiet_from, quiet_until,
              credit_days)

// Nothing unless the text is like "21:00".
std::optional<std::chrono::minutes> parse_time_of_day(std::string_view text);

// By the rules of core/base/names.hpp. An alias gives the customer that it stands for. 0 if there
// is none.
Id find_customer(Connection& db, Id tenant, std::string_view name);

// Finds or makes the customer.
Id ensure_customer(Connection& db, Id tenant, std::string_view name);

std::string customer_name(Connection& db, Id tenant, Id customer);

Preferences preferences_of(Connection& db, Id tenant, Id customer);
void set_preferences(Connection& db, Id tenant, Id customer, const Preferences& preferences);

// From now on that spelling, and the cases opened under it, belong to the customer. Fails if the
// spelling has a group or aliases of its own.
Result<void> add_alias(Connection& db, Id tenant, Id customer, std::string_view alias);

// The spelling is a customer of its own again.
Result<void> remove_alias(Connection& db, Id tenant, Id customer, std::string_view alias);

}  // namespace core
