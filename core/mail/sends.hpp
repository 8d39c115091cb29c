#pragma once

#include <optional>
#include <string>

#include "core/db/connection.hpp"
#include "core/ports/destination.hpp"

namespace core {

struct Send {
  Time created_at;
  // It has gone out, or may have.
  bool is_out;
};

// What has become of the effect with this key; nothing if there is none.
std::optional<Send> find_send(Connection& db, Id tenant, const std::string& key);

// Whether any effect for that destination and address is yet to be delivered.
bool is_waiting(Connection& db, Id tenant, const Effect& effect);

// Whether a later effect for the same destination and address has been sent.
bool is_overtaken(Connection& db, Id tenant, const Effect& effect);

// Whether an effect whose address begins so has been tried in vain, and waits for another try.
bool is_held_up(Connection& db, Id tenant, std::string_view destination,
                std::string_view address_prefix);

}  // namespace core
