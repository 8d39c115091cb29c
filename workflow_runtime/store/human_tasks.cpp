#include "workflow_runtime/store/human_tasks.hpp"

namespace workflow_runtime {
namespace {

const core::Writer insert_task(core::Writer::Stage::insert, R"(
  INSERT INTO human_tasks (tenant_id, unit_id, key, case_id, type, role, variables, opened_at)
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[], $5::text[],
                       $6::text[], $7::jsonb[], $8::timestamptz[]))");

const core::Writer close_task(core::Writer::Stage::update, R"(
  UPDATE human_tasks t SET state = new.state, closed_at = new.closed_at
  FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[], $5::timestamptz[])
    AS new (tenant_id, unit_id, key, state, closed_at)
  WHERE (t.tenant_id, t.unit_id, t.key) = (new.tenant_id, new.unit_id, new.key)
    AND t.closed_at IS NULL)");

const core::Writer answer_task(core::Writer::Stage::update, R"(
  UPDATE human_tasks t SET completed_by = new.person, answer = new.answer
  FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::jsonb[])
    AS new (tenant_id, id, person, answer)
  WHERE (t.tenant_id, t.id) = (new.tenant_id, new.id))");

}  // namespace

void add_human_task(core::Changes& changes, const Job& job) {
  changes.add(insert_task, {job.pin.tenant, job.unit, job.key, core::id_or_null(job.case_id),
                            job.type, job.role, job.variables.dump(), changes.now()});
}

void close_human_task(core::Changes& changes, const Unit& unit, Key key, std::string_view state) {
  changes.add(close_task, {unit.pin.tenant, unit.id, key, state, changes.now()});
}

void keep_answer(core::Changes& changes, core::Id tenant, core::Id task, std::string_view user,
                 const core::Json& answer) {
  changes.add(answer_task, {tenant, task, user, answer.dump()});
}

core::Result<Job> find_human_task(core::Connection& db, core::Id tenant, core::Id task) {
  const auto rows = db.query(R"(
    SELECT u.revision, t.unit_id, t.key, t.case_id, t.type, t.role, t.variables, t.state,
           t.completed_by
    FROM human_tasks t JOIN units u ON (u.tenant_id, u.id) = (t.tenant_id, t.unit_id)
    WHERE t.tenant_id = $1 AND t.id = $2)",
                             {tenant, task});
  if (rows.empty()) return core::fail(core::Fault::not_found, "There is no such task.");
  const auto& row = rows.front();
  if (row.view(7) != "open") {
    const auto by = row.view(8).empty() ? "" : " by " + row.text(8);
    return core::fail(core::Fault::conflict, "The task was already " + row.text(7) + by + ".");
  }
  return Job{{tenant, row.integer(0)},
             row.integer(1),
             row.integer(2),
             row.integer(3),
             row.text(4),
             row.text(5),
             core::Json::parse(row.view(6))};
}

}  // namespace workflow_runtime
