#include "core/mail/sends.hpp"

namespace core {

std::optional<Send> find_send(Connection& db, Id tenant, const std::string& key) {
  const auto rows = db.query(R"(
    SELECT unix_ms(created_at), state IN ('sending', 'sent', 'unknown') FROM outbox
    WHERE tenant_id = $1 AND key = $2)",
                             {tenant, key});
  if (rows.empty()) return std::nullopt;
  return Send{from_unix_ms(rows.front().integer(0)), rows.front().boolean(1)};
}

bool is_waiting(Connection& db, Id tenant, const Effect& effect) {
  return !db.query(R"(
    SELECT FROM outbox WHERE (destination, tenant_id, address) = ($2, $1, $3)
      AND state IN ('pending', 'sending', 'failed') LIMIT 1)",
                   {tenant, effect.destination, effect.address})
              .empty();
}

bool is_overtaken(Connection& db, Id tenant, const Effect& effect) {
  return !db.query(R"(
    SELECT FROM outbox
    WHERE tenant_id = $1 AND id > (SELECT id FROM outbox WHERE (tenant_id, key) = ($1, $2))
      AND (destination, address, state) = ($3, $4, 'sent') LIMIT 1)",
                   {tenant, effect.key, effect.destination, effect.address})
              .empty();
}

bool is_held_up(Connection& db, Id tenant, std::string_view destination,
                std::string_view address_prefix) {
  return !db.query(R"(
    SELECT FROM outbox WHERE (destination, tenant_id) = ($2, $1) AND starts_with(address, $3)
      AND state IN ('pending', 'sending', 'failed') AND problem IS NOT NULL LIMIT 1)",
                   {tenant, destination, address_prefix})
              .empty();
}

}  // namespace core
