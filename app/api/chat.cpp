#include "app/api/api.hpp"
#include "app/api/views.hpp"
#include "core/base/text.hpp"
#include "core/records/customers.hpp"

namespace app {
namespace {

// Ten photos at the limit of 25 MB, or a hundred of a usual size.
constexpr std::size_t album_bytes_max = std::size_t{256} << 20;
constexpr std::size_t group_letters_max = 100;

core::Json groups_of(core::Database& db, core::Id tenant, const std::optional<std::string>& name) {
  const auto rows = db.query(R"(
    SELECT coalesce(json_agg(json_build_object(
      'name', g.name, 'purpose', g.purpose, 'customer', k.name, 'language', g.language,
      'anyone_drives', g.anyone_drives)
      ORDER BY g.purpose DESC, g.name), '[]')
    FROM groups g LEFT JOIN customers k ON (k.tenant_id, k.id) = (g.tenant_id, g.customer_id)
    WHERE g.tenant_id = $1 AND g.name = coalesce($2, g.name))",
                             {tenant, name});
  return core::Json::parse(rows.front().view(0));
}

core::Result<core::Response> put_group(core::Database& db, const core::Request& request) {
  const auto body = json_body(request, R"({"required": ["purpose"],
    "properties": {"purpose": {"enum": ["drivers", "office", "customer"]},
                   "language": {"enum": ["vi", "en"]}, "anyone_drives": {"type": "boolean"}}})");
  if (!body) return std::unexpected(body.error());
  core::Group group{gateway::BuiltInChat::channel, std::string(request.parameter("group"))};
  if (core::count_letters(group.name) > group_letters_max) {
    return core::fail(core::Fault::invalid, "A group's name has at most 100 characters.");
  }
  group.language = body->value("language", group.language);
  group.is_office = body->at("purpose") == "office";
  group.anyone_drives = body->at("purpose") == "drivers" && body->value("anyone_drives", false);
  if (body->at("purpose") == "customer") {
    const auto customer = request.json_text("customer", core::customer_letters_max);
    if (!customer) return std::unexpected(customer.error());
    if (customer->empty()) return core::fail(core::Fault::invalid, "The customer's name is empty.");
    group.customer = core::ensure_customer(*db.borrow(), request.tenant, *customer);
  }
  if (const auto saved = core::put_group(*db.borrow(), request.tenant, group); !saved) {
    return std::unexpected(saved.error());
  }
  return core::json_response(groups_of(db, request.tenant, group.name).at(0));
}

core::Result<core::Response> list_chat(core::Database& db, const core::Request& request) {
  const auto group = request.parameter("group");
  if (const auto known = gateway::require_chat_group(db, request.tenant, group); !known) {
    return std::unexpected(known.error());
  }
  return Listing(db, views::chat_message, request.tenant)
      .where("chat.group_name = ?", group)
      .filter(request, "q", "strpos(lower(chat.text), lower(?)) > 0")
      .page(request);
}

core::Result<core::Response> list_messages(core::Database& db, const core::Request& request) {
  const auto known =
      require_choice(request, "state", {"received", "reading", "matched", "unmatched", "ignored"});
  if (!known) return std::unexpected(known.error());
  return Listing(db, views::message, request.tenant)
      .filter(request, "state", "message.state = ?")
      .page(request);
}

core::Result<core::Response> assign_message(Services& services, const core::Request& request) {
  const auto reference = request.json_text("reference", 100);
  if (!reference) return std::unexpected(reference.error());
  return core::no_content(services.orchestrator.assign(request.tenant, request.id(), *reference));
}

}  // namespace

void add_chat_routes(Routes& routes, Services& services) {
  auto& db = services.db;
  routes.push_back({"GET", "/api/v1/groups", [&](const core::Request& request) {
                      return core::json_response(
                          {{"items", groups_of(db, request.tenant, {})}, {"next", nullptr}});
                    }});
  routes.push_back({"PUT", "/api/v1/groups/{group}", std::bind_front(put_group, std::ref(db)),
                    Route::For::admin});
  routes.push_back(
      {"GET", "/api/v1/chat/{group}/messages", std::bind_front(list_chat, std::ref(db))});
  routes.push_back({"POST", "/api/v1/chat/{group}/messages",
                    std::bind_front(&gateway::BuiltInChat::handle_post, &services.chat),
                    Route::For::user, album_bytes_max});
  routes.push_back({"GET", "/api/v1/messages", std::bind_front(list_messages, std::ref(db))});
  routes.push_back({"POST", "/api/v1/messages/{id}/assign",
                    std::bind_front(assign_message, std::ref(services))});
  routes.push_back({"POST", "/api/v1/messages/{id}/dismiss", [&](const core::Request& request) {
                      return core::no_content(
                          services.orchestrator.dismiss(request.tenant, request.id()));
                    }});
}

}  // namespace app
