#include "app/retention.hpp"

#include "core/db/months.hpp"

namespace app {

void drop_old_records(core::Connection& db, core::Time before) {
  core::drop_months(db, "history", before, R"(EXISTS (
    SELECT FROM units u WHERE (u.tenant_id, u.id) = (old.tenant_id, old.unit_id)
      AND u.status IN ('active', 'suspended')))");
  // An open case counts its events from its last one.
  core::drop_months(db, "events", before,
                    "EXISTS (SELECT FROM cases c WHERE (c.tenant_id, c.id) = (old.tenant_id, "
                    "old.case_id) AND c.open)");
  core::drop_months(db, "connector_calls", before, "false");
  // One with a business id stays, since that id must start nothing again.
  while (!db.query(R"(
    DELETE FROM units WHERE ctid = ANY(ARRAY(
      SELECT ctid FROM units u
      WHERE started_at < $1 AND status IN ('completed', 'cancelled') AND NOT is_case AND business_id IS NULL
        AND NOT EXISTS (SELECT FROM history h WHERE (h.tenant_id, h.unit_id) = (u.tenant_id, u.id))
      LIMIT 50000))
    RETURNING 1)",
                   {before})
              .empty()) {
  }
}

}  // namespace app
