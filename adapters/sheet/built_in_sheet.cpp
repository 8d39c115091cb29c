#include "adapters/sheet/built_in_sheet.hpp"

#include "core/base/csv.hpp"

namespace adapters {

core::Receipt BuiltInSheet::deliver(core::Id tenant, const core::Effect& effect) {
  db_.query(R"(
    INSERT INTO sheet_rows VALUES ($1, $2, $3, $4)
    ON CONFLICT (tenant_id, id) DO UPDATE SET cells = sheet_rows.cells || $3, updated_at = $4)",
            {tenant, effect.address, effect.payload.dump(), clock_.now()});
  return {};
}

core::Result<core::Json> BuiltInSheet::read(const core::Requester& requester,
                                            const core::Json& query) {
  const auto rows = db_.query(R"(
    SELECT coalesce(jsonb_agg(cells ORDER BY id), '[]') FROM sheet_rows
    WHERE tenant_id = $1 AND cells ->> 'booking' = $2)",
                              {requester.tenant, query.value("booking", "")});
  return core::Json::parse(rows.front().view(0));
}

core::Result<core::Response> BuiltInSheet::handle_csv(const core::Request& request) {
  const core::Cells header = {"Booking", "Customer", "Container", "Seal",
                              "Type",    "Driver",   "Plate",     "Status"};
  const auto rows = db_.query(R"(
    SELECT cells ->> 'booking', cells ->> 'customer', cells ->> 'container', cells ->> 'seal',
           cells ->> 'size_type', cells ->> 'driver', cells ->> 'plate', cells ->> 'status'
    FROM sheet_rows WHERE tenant_id = $1 ORDER BY id)",
                              {request.tenant});
  auto text = core::csv_line(header);
  for (const auto& row : rows) {
    core::Cells cells;
    for (int i = 0; i < std::ssize(header); ++i) cells.push_back(row.text(i));
    text += core::csv_line(cells);
  }
  return core::Response{200, "text/csv; charset=utf-8", std::move(text)};
}

core::Result<core::Response> BuiltInSheet::handle_typed_seal(const core::Request& request) {
  const auto seal = request.json_text("seal", 40);
  if (!seal) return std::unexpected(seal.error());
  const auto changed = db_.query(R"(
    UPDATE sheet_rows SET cells = cells || jsonb_build_object('seal', $3::text), updated_at = $4
    WHERE tenant_id = $1 AND id = $2 RETURNING id)",
                                 {request.tenant, request.id(), *seal, clock_.now()});
  if (changed.empty()) return core::fail(core::Fault::not_found, "There is no such row.");
  return core::Response();
}

}  // namespace adapters
