#include "workflow_runtime/store/units.hpp"

namespace workflow_runtime {
namespace {

using core::Writer;

const Writer insert_unit(Writer::Stage::lock, R"(
  INSERT INTO units
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::boolean[], $4::bigint[], $5::integer[],
                       $6::text[], $7::integer[], $8::timestamptz[]))");

// In key order, so that two nodes cannot deadlock.
const Writer update_unit(Writer::Stage::lock, R"(
  UPDATE units SET version = new.version, state = new.state, node = new.node, wake_at = new.wake_at
  FROM (SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::integer[], $4::text[], $5::integer[],
                             $6::timestamptz[]) ORDER BY 1, 2)
    AS new (tenant_id, id, version, state, node, wake_at)
  WHERE (units.tenant_id, units.id) = (new.tenant_id, new.id) AND units.version = new.version - 1)",
                         Writer::Must::every_row);

}  // namespace

core::Result<Unit> Units::load(core::Changes& changes, UnitId unit, Freshness freshness) {
  if (std::exchange(recent_node_, changes.node()) != changes.node()) recent_.clear();
  // Taken out, so that a command which fails leaves nothing half-changed behind.
  auto kept = recent_.extract(unit.id);
  if (kept && freshness == Freshness::recent) return std::move(kept.mapped());

  const auto rows = changes.db().query(
      "SELECT revision, is_case, version, node, state FROM units WHERE tenant_id = $1 AND id = $2",
      {unit.tenant, unit.id});
  if (rows.empty()) return core::fail(core::Fault::not_found, "There is no such instance.");
  const auto& row = rows.front();
  return Unit{unit.id,        {unit.tenant, row.integer(0)},
              row.boolean(1), static_cast<int>(row.integer(2)),
              row.integer(3), load_state(row.view(4))};
}

void Units::save(core::Changes& changes, Unit unit) {
  std::optional<core::Time> wake_at;
  unit.node = 0;
  for (const auto& [key, token] : unit.state.active) {
    if (token.waiting == Waiting::job) unit.node = changes.node();
    if (token.waiting == Waiting::retry) {
      wake_at = std::min(token.retry_at, wake_at.value_or(token.retry_at));
    }
  }
  const auto node = core::id_or_null(unit.node);
  if (++unit.version == 1) {
    changes.add(insert_unit, {unit.pin.tenant, unit.id, unit.is_case, unit.pin.revision,
                              unit.version, save_state(unit.state), node, wake_at});
  } else {
    changes.add(update_unit,
                {unit.pin.tenant, unit.id, unit.version, save_state(unit.state), node, wake_at});
  }
  if (unit.node == 0) return;
  changes.after_commit([this, unit = std::move(unit)]() mutable {
    if (std::exchange(recent_node_, unit.node) != unit.node) recent_.clear();
    recent_.insert_or_assign(unit.id, std::move(unit));
  });
}

std::vector<UnitId> find_units_to_wake(core::Connection& db, core::Time now, int limit) {
  const auto rows = db.query(R"(
    (SELECT tenant_id, id FROM units WHERE wake_at <= $1 ORDER BY wake_at LIMIT $2)
    UNION
    (SELECT tenant_id, id FROM units WHERE node IS NOT NULL AND node NOT IN (SELECT live_nodes())
     ORDER BY node LIMIT $2)
    ORDER BY id)",
                             {now, limit});
  std::vector<UnitId> units;
  units.reserve(rows.size());
  for (const auto& row : rows) units.push_back({row.integer(0), row.integer(1)});
  return units;
}

}  // namespace workflow_runtime
