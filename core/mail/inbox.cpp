#include "core/mail/inbox.hpp"

namespace core {

void add_to_inbox(Connection& db, const InboxItem& item) {
  db.query("INSERT INTO inbox (tenant_id, channel, envelope, received_at) VALUES ($1, $2, $3, $4)",
           {item.tenant, item.channel, Json(item.envelope).dump(), item.received_at});
}

std::vector<InboxItem> take_from_inbox(Connection& db, int limit) {
  const auto rows = db.query(R"(
    WITH taken AS (
      DELETE FROM inbox
      WHERE id = ANY(ARRAY(SELECT id FROM inbox ORDER BY id LIMIT $1 FOR UPDATE SKIP LOCKED))
      RETURNING *)
    SELECT tenant_id, channel, envelope, unix_ms(received_at) FROM taken ORDER BY id)",
                             {limit});
  std::vector<InboxItem> items;
  items.reserve(rows.size());
  for (const auto& row : rows) {
    items.push_back({row.integer(0), row.text(1), Json::parse(row.view(2)).get<Envelope>(),
                     from_unix_ms(row.integer(3))});
  }
  return items;
}

}  // namespace core
