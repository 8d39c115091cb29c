#include <fmt/core.h>

#include "app/api/api.hpp"
#include "app/api/views.hpp"
#include "core/base/text.hpp"

namespace app {
namespace {

constexpr std::size_t booking_file_bytes_max = std::size_t{32} << 20;

core::Result<core::Response> import_bookings(Services& services, const core::Request& request) {
  const auto report = services.import_bookings(request.tenant, request.body);
  if (!report) return std::unexpected(report.error());
  auto problems = core::Json::array();
  for (const auto& [row, message] : report->problems) {
    problems.push_back({{"row", row}, {"message", message}});
  }
  if (report->created + report->changed + report->unchanged == 0 && !problems.empty()) {
    const auto& first = report->problems.front();
    return core::problem(
        422, fmt::format("No row could be imported. Row {}: {}", first.row, first.message),
        {{"problems", problems}});
  }
  return core::json_response({{"created", report->created},
                              {"changed", report->changed},
                              {"unchanged", report->unchanged},
                              {"problems", problems},
                              {"ignored_columns", report->ignored_columns}});
}

core::Result<core::Response> list_cases(core::Database& db, const core::Request& request) {
  Listing cases(db, views::business_case, request.tenant);
  if (const auto reference = request.parameter("reference"); !reference.empty()) {
    cases.where(
        "c.id = (SELECT case_id FROM case_references WHERE tenant_id = $1 AND reference = ?)",
        core::compact(reference));
  }
  if (const auto part = request.parameter("q"); !part.empty()) {
    cases.where(R"(? <> '' AND c.id IN (
      SELECT case_id FROM case_references WHERE tenant_id = $1 AND strpos(reference, ?) > 0
      UNION ALL
      SELECT case_id FROM facts
      WHERE tenant_id = $1 AND name IN ('container', 'seal') AND strpos(value, ?) > 0))",
                core::compact(part));
  }
  return cases.page(request);
}

core::Result<core::Response> show_case(core::Database& db, const core::Request& request) {
  const auto found = Listing(db, views::business_case, request.tenant).one(request.id(), "case");
  if (!found) return std::unexpected(found.error());
  const auto its = [&](const View& view, const char* column) {
    return Listing(db, view, request.tenant)
        .where(fmt::format("{}.{} = ?", view.alias, column), request.id())
        .all();
  };
  return json_text_response(
      fmt::format(R"({{"case":{},"facts":{},"messages":{},"tasks":{},"sends":{}}})", *found,
                  its(views::fact, "case_id"), its(views::message, "case_id"),
                  its(views::task, "unit_id"), its(views::send, "case_id")));
}

}  // namespace

void add_case_routes(Routes& routes, Services& services) {
  routes.push_back({"POST", "/api/v1/bookings/import",
                    std::bind_front(import_bookings, std::ref(services)), Route::For::user,
                    booking_file_bytes_max});
  routes.push_back({"GET", "/api/v1/cases", std::bind_front(list_cases, std::ref(services.db))});
  routes.push_back(
      {"GET", "/api/v1/cases/{id}", std::bind_front(show_case, std::ref(services.db))});
  routes.push_back({"POST", "/api/v1/cases/{id}/close", [&](const core::Request& request) {
                      return core::no_content(
                          services.orchestrator.close_case(request.tenant, request.id()));
                    }});
}

}  // namespace app
