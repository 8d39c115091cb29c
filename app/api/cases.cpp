#include "app/api/cases.hpp"

#include <fmt/core.h>

#include "app/api/rights.hpp"
#include "app/api/views.hpp"
#include "core/base/text.hpp"

namespace app {
namespace {

core::Result<core::Response> list_cases(core::Database& db, const core::Request& request) {
  if (const auto known = require_choice(request, "open", {"true"}); !known)
    return std::unexpected(known.error());
  Listing cases(db, views::business_case, request.tenant);
  if (const auto reference = request.parameter("reference"); !reference.empty()) {
    cases.where(
        "c.id = (SELECT case_id FROM case_references WHERE tenant_id = $1 AND reference = ?)",
        core::compact(reference));
  }
  const bool only_open = request.parameter("open") == "true";
  if (const auto text = core::trim(request.parameter("q")); !text.empty()) {
    const auto page = page_asked(request);
    if (!page) return std::unexpected(page.error());
    cases.where("c.id = ANY(?)",
                search_cases(db, {request.tenant, text, only_open, page->before, page->size + 1}));
  }
  if (only_open) cases.where("c.open = ?", true);
  return cases.page(request);
}

}  // namespace

core::Result<std::string> case_detail(Services& services, const core::Request& request) {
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
  const bool has_instance = !db.query("SELECT FROM units WHERE (tenant_id, id) = ($1, $2)",
                                      {request.tenant, request.id()})
                                 .empty();
  return fmt::format(
      R"({{"case":{},"facts":{},"messages":{},"tasks":{},"sends":{},"ledger":{},"instance_id":{}}})",
      *found, facts.all(), messages.all(), without_money(tasks, with_money).all(),
      its(views::send, "send.case_id = ? AND send.destination <> 'orchestrator'").all(),
      with_money ? its(views::entry, "entry.case_id = ?").all() : "null",
      has_instance ? std::to_string(request.id()) : "null");
}

void add_case_routes(Routes& routes, Services& services) {
  routes.push_back({"GET", "/api/v1/cases", std::bind_front(list_cases, std::ref(services.db))});
  routes.push_back({"GET", "/api/v1/cases/{id}", [&services](const core::Request& request) {
                      return json_text_response(case_detail(services, request));
                    }});
}

}  // namespace app
