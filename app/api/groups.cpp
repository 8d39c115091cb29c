// Groups, and what is sent to them.
#include <algorithm>

#include <fmt/core.h>

#include "app/api/api.hpp"
#include "app/api/listing.hpp"
#include "core/base/text.hpp"
#include "core/records/customers.hpp"
#include "core/records/evidence.hpp"
#include "core/records/incidents.hpp"

namespace app {
namespace {

constexpr std::size_t built_in_name_letters_max = 100;

const View unbound_group_view = {"chats", "chat", R"(json_build_object(
  'name', chat.group_name, 'title', chat.title, 'at', chat.seen_at,
  'channel', (SELECT kind FROM channel_sessions
              WHERE (tenant_id, name) = (chat.tenant_id, chat.session))))"};

const View outgoing_view = {"outbox", "send", R"(json_build_object(
  'id', send.id, 'key', send.key, 'destination', send.destination, 'address', send.address,
  'text', send.payload ->> 'text', 'state', send.state, 'problem', send.problem,
  'at', send.created_at, 'case_id', send.case_id,
  'reference', (SELECT reference FROM cases WHERE (tenant_id, id) = (send.tenant_id, send.case_id)),
  'incident_id', (SELECT max(id) FROM incidents WHERE unit_id IS NULL AND resolved_at IS NULL
                    AND (tenant_id, subject) = (send.tenant_id, send.id))))"};

core::Json groups_of(core::Database& db, core::Id tenant, const std::optional<std::string>& name) {
  const auto rows = db.query(R"(
    SELECT coalesce(json_agg(json_build_object(
      'name', g.name, 'channel', g.channel, 'purpose', g.purpose, 'customer', k.name,
      'language', g.language, 'anyone_drives', g.anyone_drives, 'live', g.live,
      'title', coalesce((SELECT title FROM chats WHERE (tenant_id, group_name) = ($1, g.name)
                           AND title <> '' ORDER BY moved_to IS NOT NULL LIMIT 1), g.name))
      ORDER BY g.purpose DESC, g.name), '[]')
    FROM groups g LEFT JOIN customers k ON (k.tenant_id, k.id) = (g.tenant_id, g.customer_id)
    WHERE g.tenant_id = $1 AND g.name = coalesce($2, g.name))",
                             {tenant, name});
  return core::Json::parse(rows.front().view(0));
}

// The route's {group} as a new one would be. A real one starts watch-only.
core::Result<core::Group> new_group(Services& services, const core::Request& request) {
  const std::string name(request.parameter("group"));
  const auto real = gateway::GroupName::parse(name);
  if (!real) {
    if (core::count_letters(name) <= built_in_name_letters_max) {
      return core::Group{gateway::BuiltInChat::channel, name};
    }
    return core::fail(core::Fault::invalid, "A group's name has at most 100 characters.");
  }
  const auto session = services.gateway.session_of(request.tenant, *real);
  if (!session) return std::unexpected(session.error());
  if (!services.gateway.channels().at(session->kind)->traits().has_groups) {
    return core::fail(core::Fault::invalid, "That kind of channel has no groups.");
  }
  // A chat that has moved is still the group of its first id.
  const auto seen = gateway::see_chat(*services.db.borrow(), *session, real->chat);
  return core::Group{.channel = session->kind, .name = seen.group, .is_live = false};
}

core::Result<core::Group> bound_group(core::Database& db, const core::Request& request) {
  const auto name = request.parameter("group");
  const auto rows = db.query("SELECT channel FROM groups WHERE (tenant_id, name) = ($1, $2)",
                             {request.tenant, name});
  for (const auto& row : rows) {
    if (auto group = core::find_group(*db.borrow(), request.tenant, row.view(0), name))
      return *group;
  }
  return core::fail(core::Fault::not_found, fmt::format("There is no group \"{}\".", name));
}

core::Result<core::Response> bind_group(Services& services, const core::Request& request) {
  auto& db = services.db;
  const auto body = json_body(request, R"({"required": ["purpose"],
    "properties": {"purpose": {"enum": ["drivers", "office", "customer"]},
                   "language": {"enum": ["vi", "en"]}, "anyone_drives": {"type": "boolean"},
                   "live": {"type": "boolean"}}})");
  if (!body) return std::unexpected(body.error());
  auto group = new_group(services, request);
  if (!group) return std::unexpected(group.error());
  const auto was = core::find_group(*db.borrow(), request.tenant, group->channel, group->name);
  group->is_live = body->value("live", was.value_or(*group).is_live);
  group->language = body->value("language", group->language);
  group->is_office = body->at("purpose") == "office";
  group->anyone_drives = body->at("purpose") == "drivers" && body->value("anyone_drives", false);
  if (body->at("purpose") == "customer") {
    const auto customer = request.json_text("customer", core::customer_letters_max);
    if (!customer) return std::unexpected(customer.error());
    if (customer->empty()) return core::fail(core::Fault::invalid, "The customer's name is empty.");
    group->customer = core::ensure_customer(*db.borrow(), request.tenant, *customer);
  }
  if (const auto saved = core::put_group(*db.borrow(), request.tenant, *group); !saved) {
    return std::unexpected(saved.error());
  }
  return core::json_response(groups_of(db, request.tenant, group->name).at(0));
}

core::Result<core::Response> unbind_group(core::Database& db, const core::Request& request) {
  const auto group = bound_group(db, request);
  if (!group) return std::unexpected(group.error());
  core::remove_group(*db.borrow(), request.tenant, *group);
  return core::Response();
}

core::Result<core::Response> list_unbound_groups(core::Database& db, const core::Request& request) {
  return Listing(db, unbound_group_view, request.tenant)
      .where(R"(chat.moved_to IS NULL AND NOT EXISTS (
                  SELECT FROM groups WHERE (tenant_id, name) = (?, chat.group_name)))",
             request.tenant)
      .page(request);
}

core::Result<core::Response> say_in_group(Services& services, const core::Request& request) {
  const auto body =
      json_body(request, R"({"required": ["id", "text"], "additionalProperties": false,
    "properties": {"id": {"type": "string", "maxLength": 200}, "quote": {"type": "string", "maxLength": 500},
                   "text": {"type": "string", "maxLength": 10000},
                   "photos": {"type": "array", "maxItems": 10, "items": {"type": "string"}}}})");
  if (!body) return std::unexpected(body.error());
  const auto group = bound_group(services.db, request);
  if (!group) return std::unexpected(group.error());
  const core::ChatMessage message{fmt::format("said/{}/{}", group->name, body->value("id", "")),
                                  *group, body->at("text"), body->value("quote", ""),
                                  body->value("photos", std::vector<std::string>())};
  if (core::trim(message.text).empty())
    return core::fail(core::Fault::invalid, "The text is empty.");
  const auto known = core::find_evidence(*services.db.borrow(), request.tenant, message.photos);
  if (!std::ranges::all_of(message.photos,
                           [&](const auto& hash) { return known.contains(hash); })) {
    return core::fail(core::Fault::invalid,
                      "Each of \"photos\" must be the hash of a stored photo.");
  }
  auto& outbox = services.workflows.outbox;
  outbox.add(*services.db.borrow(), request.tenant, core::supervisor, message.effect());
  outbox.bell().ring();
  return core::json_response({{"key", message.key}}, 202);
}

core::Result<core::Response> list_sends(core::Database& db, const core::Request& request) {
  const auto known = require_choice(
      request, "state", {"pending", "sending", "sent", "failed", "dead", "unknown", "watched"});
  if (!known) return std::unexpected(known.error());
  return Listing(db, outgoing_view, request.tenant)
      .where("send.destination <> ?", core::Outbox::internal)
      .filter(request, "state", "send.state = ?")
      .filter(request, "group", "send.address = ?")
      .page(request);
}

core::Result<core::Response> show_pause(core::Database& db, const core::Request& request) {
  const auto rows = db.query(R"(
    SELECT json_build_object('paused', paused_at IS NOT NULL, 'by', paused_by, 'at', paused_at)
    FROM (SELECT) AS one LEFT JOIN outbox_pauses ON tenant_id = $1)",
                             {request.tenant});
  return json_text_response(rows.front().text(0));
}

core::Result<core::Response> set_pause(Services& services, const core::Request& request) {
  const auto body = json_body(
      request, R"({"required": ["paused"], "properties": {"paused": {"type": "boolean"}}})");
  if (!body) return std::unexpected(body.error());
  auto& outbox = services.workflows.outbox;
  body->at("paused") ? outbox.pause(request.tenant, request.user) : outbox.resume(request.tenant);
  return show_pause(services.db, request);
}

}  // namespace

void add_group_routes(Routes& routes, Services& services) {
  const auto all = std::ref(services);
  const auto db = std::ref(services.db);
  const auto admin = Route::For::admin;
  routes.push_back({"GET", "/api/v1/groups", [db](const core::Request& request) {
                      return core::json_response(
                          {{"items", groups_of(db, request.tenant, {})}, {"next", nullptr}});
                    }});
  routes.push_back({"PUT", "/api/v1/groups/{group}", std::bind_front(bind_group, all), admin});
  routes.push_back({"DELETE", "/api/v1/groups/{group}", std::bind_front(unbind_group, db), admin});
  routes.push_back(
      {"POST", "/api/v1/groups/{group}/messages", std::bind_front(say_in_group, all), admin});
  routes.push_back({"GET", "/api/v1/unbound-groups", std::bind_front(list_unbound_groups, db)});
  routes.push_back({"GET", "/api/v1/sends", std::bind_front(list_sends, db)});
  routes.push_back({"GET", "/api/v1/pause", std::bind_front(show_pause, db)});
  routes.push_back({"PUT", "/api/v1/pause", std::bind_front(set_pause, all), admin});
}

}  // namespace app
