#include "core/records/documents.hpp"

namespace core {

Pin current_pin(Connection& db, Id tenant) {
  const auto rows = db.query("SELECT max(revision) FROM documents WHERE tenant_id = $1", {tenant});
  return {tenant, rows.front().integer(0)};
}

bool publish_document(Connection& db, const Publisher& publisher, std::string_view kind,
                      std::string_view name, std::string_view body) {
  // Publishers take turns, so that revisions become visible in order.
  db.query("SELECT FROM tenants WHERE id = $1 FOR NO KEY UPDATE", {publisher.tenant});
  const auto added = db.query(R"(
    WITH latest AS (
      SELECT * FROM documents WHERE (tenant_id, kind, name) = ($1, $2, $3) ORDER BY revision DESC LIMIT 1)
    INSERT INTO documents
    SELECT $1, coalesce((SELECT max(revision) FROM documents WHERE tenant_id = $1), 0) + 1, $2, $3,
           coalesce((SELECT version FROM latest), 0) + 1, $4, nullif($5, ''), $6
    WHERE NOT EXISTS (SELECT FROM latest WHERE body = $4 OR (published_by IS NOT NULL AND $5 = ''))
    RETURNING 1)",
                              {publisher.tenant, kind, name, body, publisher.user, publisher.now});
  return !added.empty();
}

std::optional<Document> find_document(Connection& db, Pin pin, std::string_view kind,
                                      std::string_view name) {
  const auto rows = db.query(R"(
    SELECT body, version FROM documents WHERE tenant_id = $1 AND revision <= $2 AND kind = $3 AND name = $4
    ORDER BY revision DESC LIMIT 1)",
                             {pin.tenant, pin.revision, kind, name});
  if (rows.empty()) return std::nullopt;
  return Document{rows.front().text(0), rows.front().integer(1)};
}

}  // namespace core
