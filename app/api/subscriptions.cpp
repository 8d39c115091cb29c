// Events: their catalog, pulling them, dead letters and replay.
#include "adapters/connectors/subscribers.hpp"
#include "app/api/api.hpp"
#include "app/api/connectors.hpp"
#include "app/api/listing.hpp"
#include "app/api/rights.hpp"
#include "core/mail/events.hpp"

namespace app {
namespace {

const View dead_letter_view = {"dead_letters", "letter", R"(json_build_object(
  'id', letter.id, 'event', letter.event::json, 'problem', letter.problem))"};

core::Response list_event_types(const core::Request&) {
  auto items = core::Json::array();
  for (const auto* type : core::event::all) {
    items.push_back(
        {{"name", type->name},
         {"type", "quayside." + std::string(type->name)},
         {"version", type->version},
         {"meaning", type->meaning},
         {"data", {{"type", "object"}, {"properties", core::Json::parse(type->members)}}}});
  }
  return core::json_response({{"items", items}, {"next", nullptr}});
}

core::Result<core::Feed> feed_of(Services& services, const core::Link& link, bool for_pulling) {
  if (for_pulling ? link.kind == adapters::pull_kind : adapters::is_subscription(link))
    return core::Feed(services.db, services.clock, link);
  return core::fail(core::Fault::not_found, "That connector is no such subscription.");
}

core::Result<core::Response> pull_events(Services& services, const core::Link& link,
                                         const core::Request& request) {
  auto feed = feed_of(services, link, true);
  if (!feed) return std::unexpected(feed.error());
  const auto body = json_body(request, R"({"additionalProperties": false, "properties": {
    "limit": {"type": "integer", "minimum": 1, "maximum": 1000},
    "lease_ms": {"type": "integer", "minimum": 1, "maximum": 3600000}}})");
  if (!body) return std::unexpected(body.error());
  std::string items;
  for (const auto& item :
       feed->take(body->value("limit", 100), core::Duration(body->value("lease_ms", 60'000))))
    items.append(items.empty() ? "" : ",").append(item.event);
  return json_text_response(R"({"next":null,"items":[)" + items + "]}");
}

core::Result<core::Response> acknowledge_events(Services& services, const core::Link& link,
                                                const core::Request& request) {
  auto feed = feed_of(services, link, true);
  if (!feed) return std::unexpected(feed.error());
  const auto body = json_body(request, R"({"required": ["ids"], "additionalProperties": false,
    "properties": {"ids": {"type": "array", "maxItems": 1000, "items": {"type": "string", "maxLength": 40}}}})");
  if (!body) return std::unexpected(body.error());
  std::vector<core::FeedKey> keys;
  for (const std::string id : body->at("ids")) {
    const auto key = core::FeedKey::parse(id);
    if (!key) return core::fail(core::Fault::invalid, id + " is no event's id.");
    keys.push_back(*key);
  }
  feed->acknowledge(keys);
  return core::Response();
}

core::Result<core::Response> replay_events(Services& services, const core::Link& link,
                                           const core::Request& request) {
  auto feed = feed_of(services, link, false);
  if (!feed) return std::unexpected(feed.error());
  const auto text = request.json_text("from", 40);
  if (!text) return std::unexpected(text.error());
  const auto from = services.importer.zone_of(request.tenant).parse(*text);
  if (!from)
    return core::fail(core::Fault::invalid, "from must be a time such as 2027-03-20 17:00.");
  feed->replay(*from);
  return core::Response();
}

core::Result<core::Response> list_dead_letters(Services& services, const core::Link& link,
                                               const core::Request& request) {
  return Listing(services.db, dead_letter_view, request.tenant)
      .where("letter.link = ?", link.id)
      .page(request);
}

core::Result<core::Response> retry_dead_letters(Services& services, const core::Link& link,
                                                const core::Request&) {
  auto feed = feed_of(services, link, false);
  if (!feed) return std::unexpected(feed.error());
  return core::json_response({{"count", feed->revive()}});
}

}  // namespace

void add_subscription_routes(Routes& routes, Services& services) {
  const std::string path = "/api/v1/connectors/{connector}/";
  const auto admin = Route::For::admin;
  routes.push_back({"GET", "/api/v1/event-types", list_event_types});
  // Events hold amounts.
  routes.push_back({"POST", path + "pull", for_money(services, on_link(services, pull_events))});
  routes.push_back(
      {"POST", path + "ack", for_money(services, on_link(services, acknowledge_events))});
  routes.push_back({"POST", path + "replay", on_link(services, replay_events), admin});
  routes.push_back({"GET", path + "dead-letters", on_link(services, list_dead_letters), admin});
  routes.push_back(
      {"POST", path + "dead-letters/retry", on_link(services, retry_dead_letters), admin});
}

}  // namespace app
