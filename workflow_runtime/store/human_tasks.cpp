#include "workflow_runtime/store/human_tasks.hpp"

#include <fmt/core.h>

namespace workflow_runtime {
namespace {

const core::Writer insert_task(core::Writer::Stage::insert, R"(
  INSERT INTO human_tasks
    (tenant_id, unit_id, key, case_id, type, name, role, variables, form, due_at, opened_at)
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[], $5::text[], $6::text[],
                       $7::text[], $8::jsonb[], $9::jsonb[], $10::timestamptz[], $11::timestamptz[]))");

// Takes a unit, a key, a text and the time.
core::Writer task_update(std::string_view change) {
  return {core::Writer::Stage::update, fmt::format(R"(
    UPDATE human_tasks t SET {}
    FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::timestamptz[]) AS new (unit_id, key, text, now)
    WHERE (t.unit_id, t.key) = (new.unit_id, new.key))",
                                                   change)};
}

const core::Writer assign_task = task_update("assignee = nullif(new.text, '')");
const core::Writer refuse_task = task_update("refusal = new.text");
const core::Writer close_task = task_update("state = new.text, closed_at = new.now");

const core::Writer answer_task(core::Writer::Stage::update, R"(
  UPDATE human_tasks t SET answered_by = new.person, answer = new.answer, refusal = NULL
  FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::jsonb[])
    AS new (tenant_id, id, person, answer)
  WHERE (t.tenant_id, t.id) = (new.tenant_id, new.id))");

}  // namespace

void add_human_task(core::Changes& changes, const Job& job, const Record& opened) {
  auto variables = core::Json::object();
  for (const auto& [name, value] : job.variables) variables[name] = *value;
  const auto& due = opened.detail["due"];
  changes.add(
      insert_task,
      {job.pin.tenant, job.unit, job.key, core::id_or_null(job.case_id), job.type,
       opened.element->name, job.role, variables.dump(), job.form.dump(),
       due.is_null() ? std::nullopt : std::optional(core::from_unix_ms(due)), changes.now()});
}

void update_human_task(core::Changes& changes, const Unit& unit, const Record& record) {
  const auto* writer = &close_task;
  if (record.what == Record::What::task_assigned) writer = &assign_task;
  if (record.what == Record::What::task_refused) writer = &refuse_task;
  changes.add(*writer, {unit.id, record.key, record.detail.get<std::string>(), changes.now()});
}

void keep_answer(core::Changes& changes, core::Id tenant, core::Id task, std::string_view user,
                 const core::Json& answer) {
  changes.add(answer_task, {tenant, task, user, answer.dump()});
}

core::Result<Job> find_human_task(core::Connection& db, core::Id tenant, core::Id task) {
  const auto rows = db.query(R"(
    SELECT u.revision, t.unit_id, t.key, t.case_id, t.type, t.role, t.variables, t.form, t.state, t.answered_by
    FROM human_tasks t JOIN units u ON (u.tenant_id, u.id) = (t.tenant_id, t.unit_id)
    WHERE t.tenant_id = $1 AND t.id = $2)",
                             {tenant, task});
  if (rows.empty()) return core::fail(core::Fault::not_found, "There is no such task.");
  const auto& row = rows.front();
  if (row.view(8) != "open") {
    const auto by = row.view(8) == "completed" && !row.view(9).empty() ? " by " + row.text(9) : "";
    return core::fail(core::Fault::conflict, "The task was already " + row.text(8) + by + ".");
  }
  Job job{{tenant, row.integer(0)}, row.integer(1), row.integer(2),
          row.integer(3),           row.text(4),    row.text(5)};
  auto variables = core::Json::parse(row.view(6));
  for (const auto& [name, value] : variables.items())
    job.variables[name] = std::make_shared<const core::Json>(std::move(value));
  job.form = core::Json::parse(row.view(7));
  return job;
}

std::vector<OpenTask> open_tasks(core::Connection& db, UnitId unit) {
  std::vector<OpenTask> tasks;
  for (const auto& row : db.query(R"(
         SELECT id, type, role, variables FROM human_tasks
         WHERE unit_id = $2 AND tenant_id = $1 AND closed_at IS NULL ORDER BY key)",
                                  {unit.tenant, unit.id})) {
    tasks.push_back({row.integer(0), row.text(1), row.text(2), core::Json::parse(row.view(3))});
  }
  return tasks;
}

int count_open_tasks(core::Connection& db, core::Id tenant, const std::string& assignee) {
  const auto rows = db.query(
      "SELECT count(*) FROM human_tasks WHERE assignee = $2 AND tenant_id = $1 AND closed_at IS "
      "NULL",
      {tenant, assignee});
  return static_cast<int>(rows.front().integer(0));
}

}  // namespace workflow_runtime
