#include "workflow_runtime/store/history.hpp"

#include "core/base/json_text.hpp"

namespace workflow_runtime {
namespace {

const core::Writer insert_history(core::Writer::Stage::insert, R"(
  INSERT INTO history
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::integer[], $4::timestamptz[], $5::text[]))");

}  // namespace

void append_history(core::Changes& changes, const Unit& unit, const Operation& operation,
                    const std::vector<Record>& records) {
  std::string lines = "[";
  lines.reserve(256);
  const auto add = [&](std::string_view what, Key key, std::string_view element,
                       const core::Json& detail) {
    core::append_separator(lines);
    lines.append(R"([")").append(what).append(R"(",)").append(std::to_string(key)).append(",");
    core::append_json_text(lines, element);
    if (!detail.is_null()) core::append_json(lines += ',', detail);
    lines += ']';
  };
  if (!operation.is_null()) add("operated", root_key, unit.process, operation);
  for (const auto& record : records) {
    if (record.what != Record::What::job_closed)
      add(name_of(record.what), record.key, record.element->id, record.detail);
  }
  if (lines.size() == 1) return;
  lines += ']';
  changes.add(insert_history,
              {unit.pin.tenant, unit.id, unit.version + 1, changes.now(), std::move(lines)});
}

core::Json last_variables(core::Connection& db, UnitId unit) {
  const auto rows = db.query(R"(
    SELECT line -> 3 -> 'variables' FROM history, json_array_elements(records::json) AS line
    WHERE tenant_id = $1 AND unit_id = $2 AND line ->> 0 = 'ended' ORDER BY version DESC LIMIT 1)",
                             {unit.tenant, unit.id});
  return rows.empty() ? core::Json::object() : core::Json::parse(rows.front().view(0));
}

}  // namespace workflow_runtime
