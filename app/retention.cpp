#include "app/retention.hpp"

#include <fmt/format.h>

#include "core/db/months.hpp"

namespace app {
namespace {

struct GrowingTable {
  const char* name;
  const char* time;
  // Whether the row `old` must stay.
  const char* needed;
};

constexpr auto growing_tables = std::to_array<GrowingTable>({
    {"history", "written_at", R"(EXISTS (
       SELECT FROM units u WHERE (u.tenant_id, u.id) = (old.tenant_id, old.unit_id)
         AND u.status IN ('active', 'suspended')))"},
    // A case numbers its events from its last one, and a closed one can still get a payment.
    {"events", "happened_at", R"(
       EXISTS (SELECT FROM cases c WHERE (c.tenant_id, c.id) = (old.tenant_id, old.case_id) AND c.open)
       OR NOT EXISTS (SELECT FROM events later
                      WHERE (later.tenant_id, later.case_id) = (old.tenant_id, old.case_id)
                        AND later.sequence > old.sequence))"},
    {"connector_calls", "called_at", "false"},
});

}  // namespace

void drop_old_records(core::Connection& db, core::Time before) {
  for (const auto& [name, time, needed] : growing_tables) {
    core::drop_months(db, name, before, needed);
    db.query(fmt::format("DELETE FROM {}_other old WHERE {} < $1 AND NOT ({})", name, time, needed),
             {before});
  }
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
