#include "workflow_runtime/store/jobs.hpp"

namespace workflow_runtime {
namespace {

const core::Writer insert_job(core::Writer::Stage::insert, R"(
  INSERT INTO jobs
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::text[], $5::bigint[],
                       $6::integer[], $7::text[]))");

const core::Writer delete_job(core::Writer::Stage::remove,
                              "DELETE FROM jobs WHERE id = ANY($1::bigint[])");

const core::Writer insert_failed_job(core::Writer::Stage::insert, R"(
  INSERT INTO failed_jobs SELECT *, 0 FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[]))");

const core::Writer delete_failed_job(core::Writer::Stage::remove, R"(
  DELETE FROM failed_jobs j USING unnest($1::bigint[], $2::bigint[]) AS old (unit_id, key)
  WHERE (j.unit_id, j.key) = (old.unit_id, old.key))");

// Takes (tenant_id, id, type, role, free_at, retries, job).
OutsideJob job_in(const core::Row& row) {
  auto stored = core::Json::parse(row.view(6));
  Job job{{row.integer(0), stored[0]}, stored[1], stored[2], stored[3], row.text(2), row.text(3)};
  job.failures = stored[4];
  job.headers = std::move(stored[5]);
  for (const auto& [name, value] : stored[6].items())
    job.variables[name] = std::make_shared<const core::Json>(std::move(value));
  return {row.integer(1),
          std::move(job),
          stored[7],
          stored[8],
          stored[9],
          stored[10],
          static_cast<int>(row.integer(5)),
          core::from_unix_ms(row.integer(4))};
}

std::optional<FailedJob> failed_job_where(core::Connection& db, const std::string& condition,
                                          const core::Parameters& parameters) {
  const auto rows =
      db.query("SELECT id, unit_id, key, retries FROM failed_jobs WHERE " + condition, parameters);
  if (rows.empty()) return std::nullopt;
  const auto& row = rows.front();
  return FailedJob{row.integer(0), row.integer(1), row.integer(2),
                   static_cast<int>(row.integer(3))};
}

}  // namespace

void add_job(core::Changes& changes, const OutsideJob& outside) {
  const auto& job = outside.job;
  auto variables = core::Json::object();
  for (const auto& [name, value] : job.variables) variables[name] = *value;
  const core::Json stored = {job.pin.revision,
                             job.unit,
                             job.key,
                             job.case_id,
                             job.failures,
                             job.headers,
                             std::move(variables),
                             outside.large_variables,
                             outside.process,
                             outside.element,
                             outside.is_in_catalog};
  changes.add(insert_job, {job.pin.tenant, outside.id, job.type, job.role,
                           core::unix_ms(changes.now()), outside.retries, stored.dump()});
}

void remove_job(core::Changes& changes, core::Id id) { changes.add(delete_job, {id}); }

std::set<core::Id> tenants_with_jobs(core::Connection& db, int at_least) {
  std::set<core::Id> tenants;
  for (const auto& row :
       db.query("SELECT tenant_id FROM jobs GROUP BY 1 HAVING count(*) >= $1", {at_least}))
    tenants.insert(row.integer(0));
  return tenants;
}

std::vector<OutsideJob> take_jobs(core::Connection& db, const JobFilter& filter, int limit,
                                  core::Time now, core::Time& from) {
  // A lock that a crash loses only lets a job be done twice, which a worker must expect anyway. So
  // this commit need not wait for the disk.
  const auto rows = db.query(R"(
    WITH free AS (
      SELECT ctid, free_at FROM jobs
      WHERE (type, tenant_id) = ($2, $1) AND free_at BETWEEN $4 AND $5
        AND ($3::text[] IS NULL OR role = ANY($3))
      ORDER BY free_at LIMIT $7 FOR UPDATE SKIP LOCKED)
    UPDATE jobs SET free_at = $6 WHERE ctid = ANY(ARRAY(SELECT ctid FROM free))
    RETURNING *, (SELECT max(free_at) FROM free), (SELECT set_config('synchronous_commit', 'off', true)))",
                             {filter.tenant, filter.type, filter.roles, core::unix_ms(from),
                              core::unix_ms(now), core::unix_ms(now + filter.lock), limit});
  std::vector<OutsideJob> jobs;
  jobs.reserve(rows.size());
  for (const auto& row : rows) jobs.push_back(job_in(row));
  // A job is dated when it is decided, a moment before it can be seen.
  if (!rows.empty()) from = core::from_unix_ms(rows.front().integer(7)) - core::Duration(50);
  return jobs;
}

std::optional<OutsideJob> find_job(core::Connection& db, core::Id tenant, core::Id id) {
  const auto rows = db.query("SELECT * FROM jobs WHERE id = $2 AND tenant_id = $1", {tenant, id});
  return rows.empty() ? std::nullopt : std::optional(job_in(rows.front()));
}

core::Json read_large_variable(core::Connection& db, const Job& job, Key part) {
  const auto rows =
      db.query("SELECT text FROM unit_parts WHERE (tenant_id, unit_id, number) = ($1, $2, $3)",
               {job.pin.tenant, job.unit, part});
  return rows.empty() ? core::Json() : core::Json::parse(rows.front().view(0));
}

bool set_job_deadline(core::Connection& db, core::Id tenant, core::Id id, core::Time deadline) {
  return !db.query("UPDATE jobs SET free_at = $3 WHERE id = $2 AND tenant_id = $1 RETURNING 1",
                   {tenant, id, core::unix_ms(deadline)})
              .empty();
}

bool set_job_retries(core::Connection& db, core::Id tenant, core::Id id, int retries) {
  return !db.query(R"(
    WITH waiting AS (UPDATE jobs SET retries = $3 WHERE id = $2 AND tenant_id = $1 RETURNING 1),
         failed AS (UPDATE failed_jobs SET retries = $3 WHERE id = $2 AND tenant_id = $1 RETURNING 1)
    TABLE waiting UNION ALL TABLE failed)",
                   {tenant, id, retries})
              .empty();
}

void add_failed_job(core::Changes& changes, const OutsideJob& job) {
  changes.add(insert_failed_job, {job.job.pin.tenant, job.id, job.job.unit, job.job.key});
}

std::optional<FailedJob> find_failed_job(core::Connection& db, core::Id unit, Key key) {
  return failed_job_where(db, "(unit_id, key) = ($1, $2)", {unit, key});
}

std::optional<FailedJob> failed_job_called(core::Connection& db, core::Id tenant, core::Id id) {
  return failed_job_where(db, "(tenant_id, id) = ($1, $2)", {tenant, id});
}

void remove_failed_job(core::Changes& changes, core::Id unit, Key key) {
  changes.add(delete_failed_job, {unit, key});
}

}  // namespace workflow_runtime
