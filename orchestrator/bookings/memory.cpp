#include "orchestrator/bookings/memory.hpp"

#include <limits>

namespace orchestrator {
namespace {

const core::Writer insert_memory(core::Writer::Stage::insert, R"(
  INSERT INTO imported_cases
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[]))");

const core::Writer update_memory(core::Writer::Stage::update, R"(
  UPDATE imported_cases old SET version = new.version, memory = new.memory
  FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[])
    AS new (tenant_id, case_id, version, memory)
  WHERE (old.case_id, old.tenant_id, old.version) = (new.case_id, new.tenant_id, new.version - 1))",
                                 core::Writer::Must::every_row);

}  // namespace

CaseMemory load_memory(core::Connection& db, core::Id tenant, core::Id case_id) {
  const auto rows =
      db.query("SELECT version, memory FROM imported_cases WHERE case_id = $2 AND tenant_id = $1",
               {tenant, case_id});
  if (rows.empty()) return {};
  CaseMemory memory = core::Json::parse(rows.front().view(1));
  memory.version = rows.front().integer(0);
  return memory;
}

void save_memory(core::Changes& changes, core::Id tenant, core::Id case_id,
                 const CaseMemory& memory) {
  changes.add(memory.version == 0 ? insert_memory : update_memory,
              {tenant, case_id, memory.version + 1, core::Json(memory).dump()});
}

core::Id file_number(core::Connection& db, core::Id tenant, const std::string& digest) {
  const auto rows = db.query("SELECT id FROM booking_files WHERE tenant_id = $1 AND digest = $2",
                             {tenant, digest});
  return rows.empty() ? std::numeric_limits<core::Id>::max() : rows.front().integer(0);
}

core::Id number_file(core::Connection& db, core::Id tenant, const std::string& digest,
                     bool as_new) {
  db.query(R"(
    INSERT INTO booking_files (tenant_id, digest) VALUES ($1, $2)
    ON CONFLICT (tenant_id, digest) DO UPDATE SET id = DEFAULT WHERE $3::boolean)",
           {tenant, digest, as_new});
  return file_number(db, tenant, digest);
}

}  // namespace orchestrator
