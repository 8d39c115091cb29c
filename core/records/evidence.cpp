#include "core/records/evidence.hpp"

namespace core {

void add_evidence(Connection& db, Id tenant, std::string_view hash, std::size_t bytes) {
  db.query("INSERT INTO evidence VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
           {tenant, hash, bytes});
}

std::map<std::string, Evidence> find_evidence(Connection& db, Id tenant,
                                              const std::vector<std::string>& hashes) {
  std::map<std::string, Evidence> found;
  if (hashes.empty()) return found;
  const auto rows = db.query(
      "SELECT hash, reading, problem FROM evidence WHERE tenant_id = $1 AND hash = ANY($2)",
      {tenant, hashes});
  for (const auto& row : rows) found[row.text(0)] = {row.text(1), row.text(2)};
  return found;
}

bool want_readings(Connection& db, Id tenant, const std::vector<std::string>& hashes) {
  return !db.query(R"(
    WITH unread AS (
      SELECT hash FROM evidence WHERE tenant_id = $1 AND hash = ANY($2) AND reading IS NULL AND problem IS NULL),
    wanted AS (
      UPDATE evidence SET wanted_from = now()
      WHERE tenant_id = $1 AND hash IN (TABLE unread) AND wanted_from IS NULL
        AND reading IS NULL AND problem IS NULL)
    TABLE unread)",
                   {tenant, hashes})
              .empty();
}

std::vector<std::pair<Id, std::string>> take_wanted_evidence(Connection& db, int limit) {
  std::vector<std::pair<Id, std::string>> wanted;
  for (const auto& row : db.query(R"(
         UPDATE evidence SET wanted_from = now() + interval '30 s'
         WHERE ctid = ANY(ARRAY(SELECT ctid FROM evidence WHERE wanted_from <= now()
                                ORDER BY wanted_from LIMIT $1 FOR UPDATE SKIP LOCKED))
         RETURNING tenant_id, hash)",
                                  {limit})) {
    wanted.emplace_back(row.integer(0), row.text(1));
  }
  return wanted;
}

void save_reading(Connection& db, Id tenant, std::string_view hash, const Evidence& evidence) {
  db.query(R"(
    UPDATE evidence SET reading = nullif($3, ''), problem = nullif($4, ''), wanted_from = NULL
    WHERE tenant_id = $1 AND hash = $2 AND reading IS NULL AND problem IS NULL)",
           {tenant, hash, evidence.reading, evidence.problem});
}

}  // namespace core
