#include "orchestrator/operations.hpp"

namespace orchestrator {
namespace {

const core::Writer insert_operation(core::Writer::Stage::insert, R"(
  INSERT INTO operations (tenant_id, id, kind, details, done_by, done_at)
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::jsonb[], $5::text[], $6::timestamptz[]))");

const core::Writer undo_operation(core::Writer::Stage::update, R"(
  UPDATE operations o SET undone_by = new.person, undone_at = new.now
  FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::timestamptz[]) AS new (tenant_id, id, person, now)
  WHERE (o.tenant_id, o.id) = (new.tenant_id, new.id) AND undone_at IS NULL)",
                                  core::Writer::Must::every_row);

}  // namespace

core::Id add_operation(core::Changes& changes, const Operator& who, const Operation& operation) {
  const auto id = changes.new_id();
  changes.add(insert_operation,
              {who.tenant, id, operation.kind, operation.details.dump(), who.user, changes.now()});
  return id;
}

core::Result<Operation> find_operation(core::Connection& db, core::Id tenant, core::Id id) {
  const auto rows =
      db.query("SELECT kind, details, undone_by FROM operations WHERE tenant_id = $1 AND id = $2",
               {tenant, id});
  if (rows.empty()) return core::fail(core::Fault::not_found, "There is no such operation.");
  const auto& row = rows.front();
  if (!row.view(2).empty())
    return core::fail(core::Fault::conflict, "It was already undone by " + row.text(2) + ".");
  return Operation{row.text(0), core::Json::parse(row.view(1)), id};
}

core::Result<void> mark_undone(core::Changes& changes, const Operator& who, core::Id id) {
  if (const auto found = find_operation(changes.db(), who.tenant, id); !found)
    return std::unexpected(found.error());
  changes.add(undo_operation, {who.tenant, id, who.user, changes.now()});
  return {};
}

}  // namespace orchestrator
