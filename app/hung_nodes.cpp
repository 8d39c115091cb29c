#include "app/hung_nodes.hpp"

#include "core/base/log.hpp"

namespace app {

void end_hung_sessions(core::Connection& db) {
  // A node that is alive may keep a transaction open for longer, as during a download.
  const auto ended = db.query(R"(
    WITH sessions AS MATERIALIZED (
      SELECT pid, application_name AS process,
        coalesce(state <> 'idle' AND wait_event_type = 'Client' AND state_change < now() - interval '30 s', false) AS is_stalled
      FROM pg_stat_activity
      WHERE (datname, usename) = (current_database(), session_user) AND application_name LIKE 'quayside %')
    SELECT pid, pg_terminate_backend(pid) FROM sessions
    WHERE is_stalled AND process NOT IN (
      SELECT process FROM sessions JOIN pg_locks USING (pid)
      WHERE locktype = 'advisory' AND classid = 7001 AND NOT is_stalled))");
  for (const auto& session : ended)
    core::log("nodes", "Ended the database session " + session.text(0) + ", whose node has hung.");
}

}  // namespace app
