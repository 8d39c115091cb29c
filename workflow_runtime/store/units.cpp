#include "workflow_runtime/store/units.hpp"

#include <utility>

#include "workflow_runtime/engine/stored_form.hpp"

namespace workflow_runtime {
namespace {

using core::Writer;

constexpr std::size_t recent_max = 10'000;

const Writer insert_unit(Writer::Stage::lock, R"(
  INSERT INTO units
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::boolean[], $4::text[], $5::text[], $6::text[],
                       $7::timestamptz[], $8::bigint[], $9::integer[], $10::text[], $11::text[],
                       $12::integer[]))");

// In key order, so that two nodes cannot deadlock.
const Writer update_unit(Writer::Stage::lock, R"(
  UPDATE units SET revision = new.revision, version = new.version, status = new.status,
                   state = new.state, node = new.node,
                   start_key = CASE WHEN new.status IN ('active', 'suspended') THEN start_key END
  FROM (SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::integer[], $5::text[],
                             $6::text[], $7::integer[]) ORDER BY 1, 2)
    AS new (tenant_id, id, revision, version, status, state, node)
  WHERE (units.tenant_id, units.id) = (new.tenant_id, new.id) AND units.version = new.version - 1)",
                         Writer::Must::every_row);

const Writer put_part(Writer::Stage::insert, R"(
  INSERT INTO unit_parts
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[], $5::text[])
  ON CONFLICT (tenant_id, unit_id, number) DO UPDATE SET text = excluded.text)");

const Writer delete_parts(Writer::Stage::remove, R"(
  DELETE FROM unit_parts p USING unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[])
    AS old (tenant_id, unit_id, first, last)
  WHERE (p.tenant_id, p.unit_id) = (old.tenant_id, old.unit_id) AND p.number BETWEEN old.first AND old.last)");

class StoredParts : public PartSource {
 public:
  StoredParts(core::Connection& db, UnitId unit) : db_(db), unit_(unit) {}

  // It is gone only if another node has just ended the unit.
  std::string value(Key number) override {
    const auto found = where("number = $3", {number});
    return found.empty() ? "null" : found.front().text;
  }

  std::optional<std::string> iteration(Key number) override {
    auto found = where("number = $3 AND loop <> 0", {number});
    return found.empty() ? std::nullopt : std::optional(std::move(found.front().text));
  }

  std::vector<Stored> iterations(Key loop, Key after, std::size_t limit) override {
    return where(std::string(loop == 0 ? "loop <> $3" : "loop = $3") +
                     " AND number > $4 ORDER BY number LIMIT $5",
                 {loop, after, limit});
  }

  std::vector<Stored> subscribers(Trigger::Type type, const std::string& name) override {
    return where(R"(number = ANY(ARRAY(
      SELECT id >> $5 FROM subscriptions WHERE (tenant_id, unit_id, type, name) = ($1, $2, $3, $4))))",
                 {name_of(type), name, key_sequence_bits});
  }

 private:
  std::vector<Stored> where(const std::string& condition, core::Parameters parameters) {
    parameters.insert(parameters.begin(), {unit_.tenant, unit_.id});
    std::vector<Stored> found;
    for (const auto& row : db_.query(
             "SELECT number, text FROM unit_parts WHERE tenant_id = $1 AND unit_id = $2 AND " +
                 condition,
             parameters)) {
      found.push_back({row.integer(0), row.text(1)});
    }
    return found;
  }

  core::Connection& db_;
  UnitId unit_;
};

core::Parameter text_or_null(const std::string& text) {
  return text.empty() ? core::Parameter(std::nullopt) : core::Parameter(text);
}

void save_parts(core::Changes& changes, const Unit& unit, const std::vector<SavedPart>& parts) {
  if (unit.state.has_ended()) {
    const auto last = unit.state.header.last_part;
    if (last != 0) changes.add(delete_parts, {unit.pin.tenant, unit.id, 1, last});
    return;
  }
  for (const auto& [number, loop, text] : parts) {
    if (text) {
      changes.add(put_part, {unit.pin.tenant, unit.id, number, loop, *text});
    } else {
      changes.add(delete_parts, {unit.pin.tenant, unit.id, number, number});
    }
  }
}

core::Id unit_with(core::Connection& db, const std::string& column,
                   const core::Parameters& parameters) {
  const auto rows =
      db.query("SELECT id FROM units WHERE tenant_id = $1 AND process = $2 AND " + column + " = $3",
               parameters);
  return rows.empty() ? 0 : rows.front().integer(0);
}

}  // namespace

void Unit::read_through(core::Connection& db) {
  parts = std::make_unique<StoredParts>(db, UnitId{pin.tenant, id});
  state.read_parts_from(parts.get());
}

core::Result<Unit> read_unit(core::Connection& db, UnitId unit) {
  const auto rows = db.query(R"(
    SELECT revision, is_case, business_id, start_key, process,
           CASE WHEN status IN ('completed', 'cancelled') THEN status END, version, node, state
    FROM units WHERE tenant_id = $1 AND id = $2)",
                             {unit.tenant, unit.id});
  if (rows.empty()) return core::fail(core::Fault::not_found, "There is no such instance.");
  const auto& row = rows.front();
  Unit loaded{unit.id,        {unit.tenant, row.integer(0)},
              row.boolean(1), row.text(2),
              row.text(3),    row.text(4),
              row.text(5),    static_cast<int>(row.integer(6)),
              row.integer(7), State::load(row.view(8))};
  loaded.read_through(db);
  return loaded;
}

core::Result<Unit> Units::load(core::Changes& changes, UnitId unit, Freshness freshness) {
  if (std::exchange(recent_node_, changes.node()) != changes.node()) recent_.clear();
  // Taken out, so that a command which fails leaves nothing half-changed behind.
  auto kept = recent_.extract(unit.id);
  if (kept && freshness == Freshness::recent && kept.mapped().pin.tenant == unit.tenant)
    return std::move(kept.mapped());
  return read_unit(changes.db(), unit);
}

void Units::save(core::Changes& changes, Unit unit) {
  unit.node = unit.state.header.jobs != 0 || unit.state.has_work() ? changes.node() : 0;
  const auto node = core::id_or_null(unit.node);
  auto status = unit.outcome;
  if (status.empty()) status = unit.state.header.suspended ? "suspended" : "active";
  auto saved = unit.state.save();
  if (++unit.version == 1) {
    changes.add(
        insert_unit,
        {unit.pin.tenant, unit.id, unit.is_case, unit.process, text_or_null(unit.business_id),
         text_or_null(unit.outcome.empty() ? unit.start_key : ""), changes.now(), unit.pin.revision,
         unit.version, status, std::move(saved.main), node});
  } else {
    changes.add(update_unit, {unit.pin.tenant, unit.id, unit.pin.revision, unit.version, status,
                              std::move(saved.main), node});
  }
  save_parts(changes, unit, saved.changed);
  if (unit.node == 0 && !std::exchange(unit.awaits_worker, false)) return;
  changes.after_commit([this, node = changes.node(), unit = std::move(unit)]() mutable {
    if (std::exchange(recent_node_, node) != node || recent_.size() > recent_max) recent_.clear();
    recent_.insert_or_assign(unit.id, std::move(unit));
  });
}

std::vector<UnitId> find_orphans(core::Connection& db, int limit) {
  const auto rows = db.query(R"(
    SELECT tenant_id, id FROM units WHERE node IS NOT NULL AND node NOT IN (SELECT live_nodes())
    ORDER BY node LIMIT $1)",
                             {limit});
  std::vector<UnitId> units;
  units.reserve(rows.size());
  for (const auto& row : rows) units.push_back({row.integer(0), row.integer(1)});
  return units;
}

bool is_busy(core::Connection& db, UnitId unit) {
  const auto rows =
      db.query("SELECT node FROM units WHERE tenant_id = $1 AND id = $2", {unit.tenant, unit.id});
  return !rows.empty() && rows.front().integer(0) != 0;
}

core::Id find_by_business_id(core::Connection& db, core::Id tenant, const std::string& process,
                             const std::string& business_id) {
  return unit_with(db, "business_id", {tenant, process, business_id});
}

core::Id find_by_start_key(core::Connection& db, core::Id tenant, const std::string& process,
                           const std::string& key) {
  return unit_with(db, "start_key", {tenant, process, key});
}

}  // namespace workflow_runtime
