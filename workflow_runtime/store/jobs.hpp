// Jobs for outside workers. Each has a row, so that a worker finds it through any node.
#pragma once

#include <set>

#include "core/db/changes.hpp"
#include "workflow_runtime/job.hpp"

namespace workflow_runtime {

struct OutsideJob {
  // The same through all of its retries.
  core::Id id = 0;
  // With the small variables that the worker may see.
  Job job{};
  // The large ones, by the number of their part. They are read only for a worker that wants them.
  std::map<std::string, Key> large_variables{};
  std::string process{};
  std::string element{};
  bool is_in_catalog = false;
  int retries = 0;
  // Until then it is its worker's alone.
  core::Time deadline{};
};

void add_job(core::Changes& changes, const OutsideJob& outside);
void remove_job(core::Changes& changes, core::Id id);

std::set<core::Id> tenants_with_jobs(core::Connection& db, int at_least);

struct JobFilter {
  core::Id tenant = 0;
  std::string type{};
  // Nothing for any role.
  std::optional<std::vector<std::string>> roles{};
  // How long each job is then locked.
  core::Duration lock{};

  auto operator<=>(const JobFilter&) const = default;
};

// Locks and returns the jobs that have been free longest, looking only at those since `from`, which
// it moves on. Starting there spares the index entries of jobs that are long gone.
std::vector<OutsideJob> take_jobs(core::Connection& db, const JobFilter& filter, int limit,
                                  core::Time now, core::Time& from);

std::optional<OutsideJob> find_job(core::Connection& db, core::Id tenant, core::Id id);

core::Json read_large_variable(core::Connection& db, const Job& job, Key part);

// These return whether there is such a job. Retries can also be given to one that has failed.
bool set_job_deadline(core::Connection& db, core::Id tenant, core::Id id, core::Time deadline);
bool set_job_retries(core::Connection& db, core::Id tenant, core::Id id, int retries);

// A job that has no retry left has no row of its own, but can be given more until its incident is
// resolved.
struct FailedJob {
  core::Id id = 0;
  core::Id unit = 0;
  Key key = 0;
  int retries = 0;
};

void add_failed_job(core::Changes& changes, const OutsideJob& job);
std::optional<FailedJob> find_failed_job(core::Connection& db, core::Id unit, Key key);
std::optional<FailedJob> failed_job_called(core::Connection& db, core::Id tenant, core::Id id);
void remove_failed_job(core::Changes& changes, core::Id unit, Key key);

}  // namespace workflow_runtime
