#include "core/records/documents.hpp"

namespace core {

Pin current_pin(Connection& db, Id tenant) {
  const auto rows = db.query("SELECT max(revision) FROM documents WHERE tenant_id = $1", {tenant});
  return {tenant, rows.front().integer(0)};
}

void publish_document(Connection& db, Id tenant, std::string_view kind, std::string_view name,
                      std::string_view body) {
  // Publishers take turns, so that revisions become visible in order.
  db.query("SELECT FROM tenants WHERE id = $1 FOR NO KEY UPDATE", {tenant});
  const auto pin = current_pin(db, tenant);
  if (find_document(db, pin, kind, name) == body) return;
  db.query("INSERT INTO documents VALUES ($1, $2, $3, $4, $5)",
           {tenant, pin.revision + 1, kind, name, body});
}

std::optional<std::string> find_document(Connection& db, Pin pin, std::string_view kind,
                                         std::string_view name) {
  const auto rows = db.query(R"(
    SELECT body FROM documents WHERE tenant_id = $1 AND revision <= $2 AND kind = $3 AND name = $4
    ORDER BY revision DESC LIMIT 1)",
                             {pin.tenant, pin.revision, kind, name});
  if (rows.empty()) return std::nullopt;
  return rows.front().text(0);
}

}  // namespace core
