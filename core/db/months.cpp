#include "core/db/months.hpp"

#include <fmt/format.h>

namespace core {

void prepare_months(Connection& db, Time now) {
  // One at a time, so that no commit can wait on one table while this waits on the other.
  for (const auto* table : {"history", "events", "connector_calls"}) {
    db.query("SELECT add_month($1, $2), add_month($1, $2 + interval '1 month')", {table, now});
  }
}

void drop_months(Connection& db, const std::string& table, Time before, const std::string& needed) {
  const auto months = db.query(R"(
    SELECT name FROM pg_inherits, LATERAL (SELECT inhrelid::regclass::text AS name) month
    WHERE inhparent = $1::text::regclass
      AND to_date(substring(name FROM '\d{4}_\d\d$'), 'YYYY_MM') + interval '1 month' <= $2::timestamptz)",
                               {table, before});
  for (const auto& month : months) {
    // Commits queue behind a drop that waits for its lock, so it does not wait long.
    db.script(fmt::format(R"(DO $$ BEGIN
      IF NOT pg_try_advisory_xact_lock(7002, 0) THEN RETURN; END IF;
      CREATE TEMPORARY TABLE kept ON COMMIT DROP AS SELECT * FROM {0} old WHERE {1};
      SET LOCAL lock_timeout = '500ms';
      DROP TABLE {0};
      INSERT INTO {2} TABLE kept;
      EXCEPTION WHEN lock_not_available OR undefined_table THEN NULL; END $$)",
                          month.view(0), needed, table));
  }
}

}  // namespace core
