#include "core/records/incidents.hpp"

#include "app/api/workers/workers.hpp"
#include "core/base/crypto.hpp"
#include "core/base/text.hpp"

namespace app::workers {

core::Response search_incidents(Gate& gate, const core::Request& request) {
  const Body body(request);
  const Body filter(body.object("filter"));
  const Body page(body.object("page"));
  body.refuse_any({"sort"});
  filter.refuse_all_but({"processInstanceKey", "state", "tenantId"});
  page.refuse_all_but({"limit", "after"});
  const auto key_in = [](const Body& from, const char* name) {
    return from.has(name) ? std::optional(core::parse_integer(from.text(name)).value_or(0))
                          : std::nullopt;
  };
  // A cause begins "ELEMENT in PROCESS: ". The cursor is an id, in base64.
  const auto rows = gate.services.db.query(
      R"(
    SELECT * FROM (
      SELECT i.id, u.revision, said[2], json_build_object(
        'incidentKey', i.id::text, 'elementId', said[1], 'errorMessage', said[3],
        'errorType', CASE WHEN j.id IS NOT NULL THEN 'JOB_NO_RETRIES'
                          WHEN said[3] LIKE 'Nothing catches the error %' THEN 'UNHANDLED_ERROR_EVENT'
                          ELSE 'UNKNOWN' END,
        'state', CASE WHEN resolved_at IS NULL THEN 'ACTIVE' ELSE 'RESOLVED' END,
        'creationTime', to_char(raised_at, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'), 'jobKey', j.id::text,
        'elementInstanceKey', coalesce(j.id, u.id)::text, 'processInstanceKey', u.id::text,
        'rootProcessInstanceKey', u.id::text), count(*) OVER ()
      FROM incidents i JOIN units u ON (u.tenant_id, u.id) = (i.tenant_id, i.unit_id)
      CROSS JOIN regexp_match(cause, '^(.*?) in (.*?): (.*)$') AS said
      LEFT JOIN failed_jobs j ON (j.unit_id, j.key) = (i.unit_id, i.subject) AND resolved_at IS NULL
      WHERE i.tenant_id = $1 AND ($2::bigint IS NULL OR i.unit_id = $2) AND ($3::text[] IS NULL OR role = ANY($3))
        AND ($4 = '' OR $4 = CASE WHEN resolved_at IS NULL THEN 'ACTIVE' ELSE 'RESOLVED' END)) one
    WHERE id > $5 ORDER BY id LIMIT $6)",
      {request.tenant, key_in(filter, "processInstanceKey"), gate.worker(request).roles,
       filter.text("state", ""),
       core::parse_integer(core::from_base64(page.text("after", "")).value_or("")).value_or(0),
       page.number("limit", 1, 1000, 100)});
  auto items = core::Json::array();
  for (const auto& row : rows) {
    auto& item = items.emplace_back(core::Json::parse(row.view(3)));
    gate.describe_process(item, {request.tenant, row.integer(1)}, row.text(2));
    item.erase("processDefinitionVersion");
  }
  const auto cursor = [&](std::size_t at) {
    return rows.empty() ? core::Json() : core::Json(core::to_base64(rows[at].view(0)));
  };
  return core::json_response({{"items", items},
                              {"page",
                               {{"totalItems", rows.empty() ? 0 : rows.front().integer(4)},
                                {"hasMoreTotalItems", false},
                                {"startCursor", cursor(0)},
                                {"endCursor", cursor(rows.size() - 1)}}}});
}

core::Response resolve_incident(Gate& gate, const core::Request& request) {
  const auto incident =
      core::find_open_incident(*gate.services.db.borrow(), request.tenant, request.id());
  if (!incident || incident->subject.unit == 0)
    refuse(core::Fault::not_found, "There is no such open incident.");
  gate.worker(request).require_role(incident->role);
  const auto [tenant, unit, key] = incident->subject;
  const auto job = workflow_runtime::find_failed_job(*gate.services.db.borrow(), unit, key);
  if (job && job->retries == 0)
    refuse(core::Fault::conflict, "The job has no retries left. Give it some first.");
  require(gate.services.workflows.runtime
              .send({tenant, unit},
                    workflow_runtime::command::RetryIncident{key, nullptr, job ? job->retries : 0},
                    operation_of(request, "retry", core::Json::object()))
              .get());
  return {};
}

}  // namespace app::workers
