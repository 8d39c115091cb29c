#include "core/mail/rate_limit.hpp"

#include <algorithm>

namespace core {

Duration take_turn(Connection& db, Id tenant, std::string_view key, Duration spacing, Time now) {
  if (spacing == Duration::zero()) return {};
  const auto taken = db.query(R"(
    INSERT INTO rate_limits VALUES ($1, $2, $3)
    ON CONFLICT (tenant_id, key) DO UPDATE SET free_at = $3 WHERE rate_limits.free_at <= $4
    RETURNING 1)",
                              {tenant, key, now + spacing, now});
  if (!taken.empty()) return {};
  const auto next = db.query(
      "SELECT unix_ms(free_at) FROM rate_limits WHERE (tenant_id, key) = ($1, $2)", {tenant, key});
  return std::max(from_unix_ms(next.front().integer(0)) - now, Duration(1));
}

void give_back_turn(Connection& db, Id tenant, std::string_view key) {
  db.query("DELETE FROM rate_limits WHERE (tenant_id, key) = ($1, $2)", {tenant, key});
}

}  // namespace core
