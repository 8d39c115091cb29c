// Booking files, in and out.
#include <ranges>

#include <fmt/core.h>

#include "app/api/api.hpp"
#include "app/api/rights.hpp"
#include "core/records/size_type.hpp"
#include "orchestrator/bookings/export.hpp"
#include "orchestrator/bookings/report.hpp"

namespace app {
namespace {

constexpr std::size_t booking_file_bytes_max = std::size_t{32} << 20;
core::Result<std::optional<std::chrono::local_days>> since_in(const core::Request& request) {
  const std::string text(request.parameter("since"));
  if (text.empty()) return std::nullopt;
  const core::Zone utc;
  if (const auto time = utc.parse(text + " 00:00")) return utc.day_of(*time);
  return core::fail(core::Fault::invalid, "since must be a day such as 2027-03-20.");
}

// A misspelt option is refused, since a preview that is taken for an import cannot be undone.
core::Result<orchestrator::ImportOptions> import_options(const core::Request& request) {
  using orchestrator::DateOrder;
  orchestrator::ImportOptions options{.user = request.user};
  for (const auto& [name, value] : request.parameters) {
    if ((name == "dry_run" || name == "force") && (value == "true" || value == "false")) {
      (name == "force" ? options.force : options.dry_run) = value == "true";
    } else if (name == "dates" && (value == "day_first" || value == "month_first")) {
      options.reading.dates = value == "day_first" ? DateOrder::day_first : DateOrder::month_first;
    } else if (name == "tabs") {
      // A tab's name may have a comma, but never a slash.
      for (const auto tab : std::views::split(value, '/'))
        options.reading.tabs.emplace_back(tab.begin(), tab.end());
    } else if (name != "since" && name != "columns") {
      return core::fail(
          core::Fault::invalid,
          fmt::format("{}={} is not an option. There are dry_run=true, force=true, since, "
                      "columns, tabs, and dates=day_first or month_first.",
                      name, value));
    }
  }
  const auto since = since_in(request);
  if (!since) return std::unexpected(since.error());
  options.since = *since;
  const auto columns = orchestrator::parse_column_choices(request.parameter("columns"));
  if (!columns) return std::unexpected(columns.error());
  options.reading.columns = *columns;
  return options;
}

core::Result<core::Response> import_bookings(Services& services, const core::Request& request) {
  auto options = import_options(request);
  if (!options) return std::unexpected(options.error());
  options->reading.with_freight = sees_money(services, request);
  const auto report = services.import_bookings(request.tenant, request.body, *options);
  if (!report) return std::unexpected(report.error());
  const auto json = orchestrator::report_json(*report);
  if (options->dry_run || !report->counts.empty() || report->problems.empty())
    return core::json_response(json);
  const auto& [place, message] = report->problems.front();
  return core::problem(422,
                       fmt::format("No row could be imported. Row {}{}: {}", place.row,
                                   place.tab.empty() ? "" : " of " + place.tab, message),
                       {{"problems", json["problems"]}});
}

core::Result<orchestrator::BookingExport> export_of(Services& services,
                                                    const core::Request& request) {
  const auto since = since_in(request);
  if (!since) return std::unexpected(since.error());
  const auto zone = services.importer.zone_of(request.tenant);
  const auto rows = services.db.query(
      R"(
    SELECT c.reference, (SELECT name FROM customers
                         WHERE (tenant_id, id) = ($1, true_customer($1, c.customer_id))),
           c.direction = 'import', c.open, m.booked_type,
           (SELECT coalesce(json_object_agg(name, value ORDER BY id), '{}') FROM facts
            WHERE (tenant_id, case_id, move_id) = ($1, c.id, 0)),
           (SELECT coalesce(json_object_agg(name, value ORDER BY id), '{}') FROM facts
            WHERE (tenant_id, case_id, move_id) = ($1, c.id, m.id))
    FROM cases c, LATERAL (SELECT * FROM moves WHERE (tenant_id, case_id) = ($1, c.id) OFFSET 0) m
    WHERE c.tenant_id = $1 AND (c.open OR c.opened_at >= $2::timestamptz)
    ORDER BY c.id, m.id LIMIT $3)",
      {request.tenant, orchestrator::start_of(since->value_or(std::chrono::local_days()), zone),
       core::file_rows_max});
  if (rows.size() == core::file_rows_max) {
    return core::fail(
        core::Fault::too_large,
        fmt::format("A file has at most {} rows. Give a later `since`.", core::file_rows_max));
  }
  orchestrator::BookingExport file(zone, sees_money(services, request));
  for (const auto& row : rows) {
    // Of two members with one name, the parser keeps the later.
    const auto facts = [&](int column) {
      return core::Json::parse(row.view(column)).get<core::Fields>();
    };
    file.add({.reference = row.text(0),
              .customer_name = row.text(1),
              .open = row.boolean(3),
              .is_import = row.boolean(2),
              .whole = {.facts = facts(5)}},
             {.booked_type = row.text(4), .facts = facts(6)});
  }
  return file;
}

core::Result<core::Response> export_bookings(Services& services, bool as_workbook,
                                             const core::Request& request) {
  const auto file = export_of(services, request);
  if (!file) return std::unexpected(file.error());
  auto body = as_workbook ? file->workbook() : file->csv();
  if (!body) return std::unexpected(body.error());
  return core::Response{
      200,
      as_workbook ? "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
                  : "text/csv; charset=utf-8",
      std::move(*body),
      {{"content-disposition",
        fmt::format("attachment; filename=\"bookings.{}\"", as_workbook ? "xlsx" : "csv")}}};
}

}  // namespace

void add_booking_routes(Routes& routes, Services& services) {
  routes.push_back({"POST", "/api/v1/bookings/import",
                    for_roles(services.db, {"customer_service", "fleet_dispatch", "documentation"},
                              std::bind_front(import_bookings, std::ref(services))),
                    Route::For::user, booking_file_bytes_max});
  routes.push_back(
      {"GET", "/api/v1/bookings.csv", std::bind_front(export_bookings, std::ref(services), false)});
  routes.push_back(
      {"GET", "/api/v1/bookings.xlsx", std::bind_front(export_bookings, std::ref(services), true)});
}

}  // namespace app
