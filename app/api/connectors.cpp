// Setting connectors up, and what they have done.
#include "app/connectors.hpp"

#include "adapters/connectors/sepay.hpp"
#include "adapters/connectors/subscribers.hpp"
#include "app/api/api.hpp"
#include "app/api/connectors.hpp"
#include "app/api/listing.hpp"
#include "app/api/rights.hpp"
#include "orchestrator/sheets/store.hpp"

namespace app {
namespace {

const View connector_call_view = {"connector_calls", "call", R"(json_build_object(
  'id', call.id, 'connector', call.connector, 'action', call.action, 'role', call.role,
  'task', call.task, 'at', call.called_at, 'took_ms', call.took_ms, 'problem', call.problem))"};

core::Json describe_link(Services& services, const core::Link& link) {
  auto described = core::Json::parse(services.db
                                         .query(R"(
    SELECT json_build_object('problem', problem, 'failing_since', failing_since, 'backlog', (
      SELECT count(*) FROM outbox o
      WHERE (destination, o.tenant_id) = (kind, l.tenant_id) AND state IN ('pending', 'sending', 'failed')
        AND payload ->> 'link' = name))
    FROM links l WHERE id = $1)",
                                                {link.id})
                                         .at(0)
                                         .view(0));
  if (link.settings.is_null())
    described["problem"] = services.connectors->links.find(link.tenant, link.name).error().message;
  const bool has_feed = adapters::is_subscription(link) && !link.settings.is_null();
  described.update(
      {{"name", link.name},
       {"kind", link.kind},
       {"settings", services.connectors->shown_settings(link)},
       {"webhook_url", link.kind == adapters::sepay_kind
                           ? core::Json(services.public_url + "/hooks/sepay/" + link.hook)
                           : core::Json()},
       {"feed",
        has_feed ? core::Feed(services.db, services.clock, link).standing() : core::Json()}});
  return described;
}

core::Response list_kinds(Services& services, const core::Request&) {
  auto items = core::Json::array();
  for (const auto& [name, kind] : services.connectors->kinds())
    items.push_back({{"kind", name}, {"settings", kind.schema.source()}});
  return core::json_response({{"items", items}, {"next", nullptr}});
}

core::Response list_links(Services& services, const core::Request& request) {
  auto items = core::Json::array();
  for (const auto& link : services.connectors->links.all(request.tenant))
    items.push_back(describe_link(services, link));
  return core::json_response({{"items", items}, {"next", nullptr}});
}

core::Result<core::Response> put_link(Services& services, const core::Request& request) {
  const auto body =
      json_body(request, R"({"required": ["kind", "settings"], "additionalProperties": false,
    "properties": {"kind": {"type": "string"}, "settings": {"type": "object"}}})");
  // The parser's own message may quote a secret.
  if (!body)
    return core::fail(core::Fault::invalid, "The body must be a JSON object of kind and settings.");
  const auto link =
      services.connectors->put(request.tenant, std::string(request.parameter("connector")),
                               body->at("kind"), body->at("settings"));
  if (!link) return std::unexpected(link.error());
  return core::json_response(describe_link(services, *link));
}

// Even one whose settings can no longer be opened.
core::Result<core::Response> remove_link(Services& services, const core::Request& request) {
  const auto all = services.connectors->links.all(request.tenant);
  const auto link = std::ranges::find(all, request.parameter("connector"), &core::Link::name);
  if (link == all.end()) return core::fail(core::Fault::not_found, "There is no such connector.");
  services.connectors->links.remove(*link);
  return core::Response();
}

core::Result<core::Response> show_link(Services& services, const core::Link& link,
                                       const core::Request&) {
  return core::json_response(describe_link(services, link));
}

core::Result<core::Response> test_link(Services& services, const core::Link& link,
                                       const core::Request&) {
  const auto tested = services.connectors->kinds().at(link.kind).test(link);
  return core::json_response(
      {{"works", tested.has_value()}, {"detail", tested ? *tested : tested.error().message}});
}

core::Result<core::Response> show_sheet(Services& services, const core::Link& link,
                                        const core::Request& request) {
  if (link.kind != orchestrator::SheetSync::kind)
    return core::fail(core::Fault::not_found, "That connector is no sheet.");
  if (const auto polled = request.method == "POST" ? services.connectors->sheets.poll(link, true)
                                                   : core::Result<void>();
      !polled) {
    const bool is_early = polled.error().fault == core::Fault::conflict;
    return core::fail(core::Fault::unavailable,
                      is_early ? "The sheet was read, or failed, a moment ago. Try again shortly."
                               : polled.error().message);
  }
  core::Json report = {{"read_at", nullptr},
                       {"reconciled_at", nullptr},
                       {"import", nullptr},
                       {"drift", core::Json::array()}};
  report.update(orchestrator::load_sheet_report(*services.db.borrow(), link));
  return core::json_response(report);
}

core::Result<core::Response> list_model_usage(core::Database& db, const core::Request& request) {
  const auto day = [&](const char* name, const char* otherwise) {
    const auto given = request.parameter(name);
    return core::Zone().parse(std::string(given.empty() ? otherwise : given) + " 00:00");
  };
  const auto from = day("from", "2000-01-01");
  const auto to = day("to", "2200-01-01");
  if (!from || !to)
    return core::fail(core::Fault::invalid, "from and to must be days such as 2027-03-20.");
  return json_text_response(db.query(R"(
    SELECT json_build_object('next', NULL, 'items', coalesce(json_agg(one ORDER BY day, profile, role, task), '[]'))
    FROM (SELECT day, profile, role, task, calls, failures, took_ms / calls AS mean_ms, input_tokens,
                 output_tokens, cost / 1e6::float8 AS cost
          FROM model_usage WHERE tenant_id = $1 AND day BETWEEN $2::timestamptz AND $3::timestamptz) one)",
                                     {request.tenant, *from, *to})
                                .front()
                                .text(0));
}

}  // namespace

core::Handler on_link(Services& services, LinkAction action) {
  return [&services, action](const core::Request& request) -> core::Result<core::Response> {
    const auto link =
        services.connectors->links.find(request.tenant, request.parameter("connector"));
    if (!link) return std::unexpected(link.error());
    return action(services, *link, request);
  };
}

void add_connector_routes(Routes& routes, Services& services) {
  const auto all = std::ref(services);
  const auto add = [&](const char* method, const std::string& path, core::Handler handler) {
    routes.push_back({method, "/api/v1/" + path, std::move(handler), Route::For::admin});
  };
  add("GET", "connector-kinds", std::bind_front(list_kinds, all));
  add("GET", "connectors", std::bind_front(list_links, all));
  add("GET", "connectors/{connector}", on_link(services, show_link));
  add("PUT", "connectors/{connector}", std::bind_front(put_link, all));
  add("DELETE", "connectors/{connector}", std::bind_front(remove_link, all));
  add("POST", "connectors/{connector}/test", on_link(services, test_link));
  add("GET", "connectors/{connector}/sheet", on_link(services, show_sheet));
  add("POST", "connectors/{connector}/sheet", on_link(services, show_sheet));
  add("GET", "connector-calls", [&services](const core::Request& request) {
    return Listing(services.db, connector_call_view, request.tenant)
        .filter(request, "connector", "call.connector = ?")
        .page(request);
  });
  routes.push_back({"GET", "/api/v1/model-usage",
                    for_money(services, std::bind_front(list_model_usage, std::ref(services.db)))});
}

}  // namespace app
