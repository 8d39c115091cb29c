#include "workflow_runtime/store/history.hpp"

#include <array>
#include <utility>

namespace workflow_runtime {
namespace {

const core::Writer insert_history(core::Writer::Stage::insert, R"(
  INSERT INTO history
  SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::integer[], $4::timestamptz[], $5::text[]))");

}  // namespace

std::string_view name_of(Record::What what) {
  constexpr auto names = std::to_array<std::string_view>(
      {"entered", "completed", "terminated", "job_ready", "job_failed", "task_opened",
       "task_closed", "incident_raised", "incident_resolved"});
  return names.at(std::to_underlying(what));
}

void append_history(core::Changes& changes, const Unit& unit, const std::vector<Record>& records) {
  if (records.empty()) return;
  auto lines = core::Json::array();
  for (const auto& record : records) {
    auto& line = lines.emplace_back();
    line.push_back(name_of(record.what));
    line.push_back(record.key);
    line.push_back(record.element->id);
    if (!record.detail.is_null()) line.push_back(record.detail);
  }
  changes.add(insert_history,
              {unit.pin.tenant, unit.id, unit.version + 1, changes.now(), lines.dump()});
}

void prepare_history(core::Connection& db, core::Time now) {
  db.query("SELECT add_history_month($1), add_history_month($1 + interval '1 month')", {now});
}

}  // namespace workflow_runtime
