#include <fmt/core.h>

#include "app/api/api.hpp"
#include "app/api/rights.hpp"
#include "app/api/views.hpp"
#include "core/base/text.hpp"

namespace app {
namespace {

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

core::Result<core::Response> show_case(Services& services, const core::Request& request) {
  auto& db = services.db;
  const auto found = Listing(db, views::business_case, request.tenant).one(request.id(), "case");
  if (!found) return std::unexpected(found.error());
  const auto its = [&](const View& view, const char* condition) {
    return Listing(db, view, request.tenant).where(condition, request.id());
  };
  const bool with_money = sees_money(services, request);
  auto facts = its(views::fact, "fact.case_id = ? AND fact.name <> 'reported_in'");
  facts.where("? OR fact.name NOT IN ('freight', 'payment_due')", with_money);
  auto messages = its(views::message, R"(message.id = ANY(ARRAY(
    SELECT id FROM messages WHERE tenant_id = $1 AND case_id = ? UNION ALL
    SELECT id FROM messages WHERE jsonb_array_length(decisions) > 1
      AND decisions @> jsonb_build_array(jsonb_build_object('case_id', ?::bigint)))))");
  auto tasks = its(views::task, "task.unit_id = ?");
  return json_text_response(
      fmt::format(R"({{"case":{},"facts":{},"messages":{},"tasks":{},"sends":{},"ledger":{}}})",
                  *found, facts.all(), messages.all(), without_money(tasks, with_money).all(),
                  its(views::send, "send.case_id = ? AND send.destination <> 'orchestrator'").all(),
                  with_money ? its(views::entry, "entry.case_id = ?").all() : "null"));
}

core::Result<core::Response> list_ledger(Services& services, const core::Request& request) {
  if (!sees_money(services, request))
    return core::fail(core::Fault::forbidden, "None of your roles sees money.");
  Listing entries(services.db, views::entry, request.tenant);
  if (const auto name = request.parameter("customer"); !name.empty()) {
    entries.where("true_customer($1, entry.customer_id) = ?",
                  core::find_customer(*services.db.borrow(), request.tenant, name));
  }
  return entries.filter(request, "kind", "entry.kind = ?").page(request);
}

}  // namespace

void add_case_routes(Routes& routes, Services& services) {
  routes.push_back({"GET", "/api/v1/cases", std::bind_front(list_cases, std::ref(services.db))});
  routes.push_back({"GET", "/api/v1/cases/{id}", std::bind_front(show_case, std::ref(services))});
  routes.push_back({"GET", "/api/v1/ledger", std::bind_front(list_ledger, std::ref(services))});
}

}  // namespace app
