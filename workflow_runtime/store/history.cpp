#include "workflow_runtime/store/history.hpp"

namespace workflow_runtime {
namespace {

const core::Writer insert_history(core::Writer::Stage::insert, R"(
  INSERT INTO history
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::integer[], $4::timestamptz[], $5::text[]))");

}  // namespace

void append_history(core::Changes& changes, const Unit& unit, const Operation& operation,
                    const std::vector<Record>& records) {
  auto lines = core::Json::array();
  const auto add = [&](std::string_view what, Key key, std::string_view element,
                       const core::Json& detail) {
    auto& line = lines.emplace_back();
    line.push_back(what);
    line.push_back(key);
    line.push_back(element);
    if (!detail.is_null()) line.push_back(detail);
  };
  if (!operation.is_null()) add("operated", root_key, unit.process, operation);
  for (const auto& record : records) {
    if (record.what != Record::What::job_closed)
      add(name_of(record.what), record.key, record.element->id, record.detail);
  }
  if (lines.empty()) return;
  changes.add(insert_history,
              {unit.pin.tenant, unit.id, unit.version + 1, changes.now(), lines.dump()});
}

core::Json last_variables(core::Connection& db, UnitId unit) {
  const auto rows = db.query(R"(
    SELECT line -> 3 -> 'variables' FROM history, json_array_elements(records::json) AS line
    WHERE tenant_id = $1 AND unit_id = $2 AND line ->> 0 = 'ended' ORDER BY version DESC LIMIT 1)",
                             {unit.tenant, unit.id});
  return rows.empty() ? core::Json::object() : core::Json::parse(rows.front().view(0));
}

}  // namespace workflow_runtime
