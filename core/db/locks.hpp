// Locks by name, across nodes. Each is held until the transaction ends or its process dies.
#pragma once

#include <string_view>

#include "core/db/connection.hpp"

namespace core {

inline void lock(Connection& db, std::string_view name) {
  db.query("SELECT pg_advisory_xact_lock(hashtextextended($1, 0))", {name});
}

inline bool try_lock(Connection& db, std::string_view name) {
  return db.query("SELECT pg_try_advisory_xact_lock(hashtextextended($1, 0))", {name})
      .front()
      .boolean(0);
}

}  // namespace core
