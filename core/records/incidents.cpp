#include "core/records/incidents.hpp"

#include "core/base/log.hpp"

namespace core {
namespace {

const Writer insert_incident(Writer::Stage::insert, R"(
  INSERT INTO incidents (tenant_id, unit_id, subject, case_id, role, cause, raised_at)
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[], $5::text[],
                       $6::text[], $7::timestamptz[]))");

// Before the inserts, so that a retry which fails at once leaves its new incident open.
const Writer close_incident(Writer::Stage::remove, R"(
  UPDATE incidents i SET resolved_at = old.moment
  FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::timestamptz[])
    AS old (tenant_id, unit_id, subject, moment)
  WHERE (i.tenant_id, i.subject) = (old.tenant_id, old.subject) AND i.resolved_at IS NULL
    AND i.unit_id IS NOT DISTINCT FROM old.unit_id)");

}  // namespace

void raise_incident(Changes& changes, const IncidentSubject& subject, Id case_id,
                    std::string_view role, std::string_view cause) {
  changes.add(insert_incident,
              {subject.tenant, id_or_null(subject.unit), subject.key, id_or_null(case_id),
               role.empty() ? supervisor : role, cause, changes.now()});
  changes.after_commit([subject, case_id, cause = std::string(cause)] {
    log("incident", cause, {subject.tenant, case_id, subject.unit != 0 ? subject.unit : case_id});
  });
}

void resolve_incident(Changes& changes, const IncidentSubject& subject) {
  changes.add(close_incident,
              {subject.tenant, id_or_null(subject.unit), subject.key, changes.now()});
}

std::optional<Incident> find_open_incident(Connection& db, Id tenant, Id incident) {
  const auto rows = db.query(R"(
    SELECT unit_id, subject, role FROM incidents
    WHERE tenant_id = $1 AND id = $2 AND resolved_at IS NULL)",
                             {tenant, incident});
  if (rows.empty()) return std::nullopt;
  return Incident{{tenant, rows.front().integer(0), rows.front().integer(1)}, rows.front().text(2)};
}

}  // namespace core
