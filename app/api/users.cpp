// The tenant's users, with their tokens and sessions.
#include "app/api/api.hpp"
#include "app/api/listing.hpp"
#include "core/base/crypto.hpp"
#include "core/base/text.hpp"
#include "roles/members.hpp"

namespace app {
namespace {

const View credential_view = {
    "(SELECT * FROM credentials WHERE kind IN ('token', 'session') AND NOT revoked)", "credential",
    R"(json_build_object(
  'id', credential.id, 'kind', credential.kind, 'user', credential.user_name, 'name', credential.name,
  'scope', CASE WHEN credential.read_only THEN 'read' ELSE 'full' END,
  'created_at', credential.created_at, 'used_at', credential.used_at))"};

core::Result<core::Response> list_users(core::Database& db, const core::Request& request) {
  const auto rows = db.query(R"(
    SELECT json_build_object('next', NULL, 'items', coalesce(json_agg(one ORDER BY name), '[]'))
    FROM (SELECT member.user_name AS name, array_agg(role ORDER BY role) AS roles,
                 count(password.hash) > 0 AS has_password
          FROM role_members member LEFT JOIN passwords password USING (tenant_id, user_name)
          WHERE tenant_id = $1 GROUP BY 1) AS one)",
                             {request.tenant});
  return json_text_response(rows.front().text(0));
}

core::Result<core::Response> put_user(Services& services, const core::Request& request) {
  const auto body = json_body(request, R"({"required": ["roles"],
    "properties": {"roles": {"type": "array", "maxItems": 50, "items": {"type": "string"}}}})");
  if (!body) return std::unexpected(body.error());
  const auto user = request.parameter("user");
  if (core::count_letters(user) > 100)
    return core::fail(core::Fault::invalid, "A user's name has at most 100 characters.");
  for (const auto& role : body->at("roles")) {
    if (const auto known = require_in_catalog(services, request.tenant, role); !known)
      return std::unexpected(known.error());
  }
  const auto db = services.db.borrow();
  db->transaction([&] {
    roles::set_roles(*db, request.tenant, user, body->at("roles"));
    if (!body->at("roles").empty() || user == admin_user) return;
    // Or the next person of that name would come with this one's keys.
    const core::Parameters whose = {request.tenant, user};
    db->query("DELETE FROM credentials WHERE (tenant_id, user_name) = ($1, $2)", whose);
    db->query("DELETE FROM passwords WHERE (tenant_id, user_name) = ($1, $2)", whose);
  });
  return core::Response();
}

core::Result<Caller> named_user(Services& services, const core::Request& request) {
  Caller caller{request.tenant, std::string(request.parameter("user"))};
  if (services.access.may_call(caller)) return caller;
  return core::fail(core::Fault::not_found, "There is no such user. Give them a role first.");
}

core::Result<core::Response> add_user_token(Services& services, const core::Request& request) {
  const auto body = json_body(request, R"({"additionalProperties": false, "properties": {
    "name": {"type": "string", "maxLength": 100}, "scope": {"enum": ["read", "full"]}}})");
  if (!body) return std::unexpected(body.error());
  auto holder = named_user(services, request);
  if (!holder) return std::unexpected(holder.error());
  holder->read_only = body->value("scope", "full") == "read";
  const auto token = core::new_secret();
  services.access.add_token(*holder, token, body->value("name", ""));
  return core::json_response({{"token", token}}, 201);
}

core::Result<core::Response> invite_user(Services& services, const core::Request& request) {
  const auto invited = named_user(services, request);
  if (!invited) return std::unexpected(invited.error());
  return core::json_response({{"code", services.access.new_invitation(*invited)}}, 201);
}

core::Result<core::Response> list_credentials(Services& services, const core::Request& request) {
  if (const auto known = require_choice(request, "kind", {"token", "session"}); !known)
    return std::unexpected(known.error());
  Listing credentials(services.db, credential_view, request.tenant);
  if (request.user != admin_user) credentials.where("credential.user_name = ?", request.user);
  return credentials.where("coalesce(credential.expires_at > ?, true)", services.clock.now())
      .filter(request, "kind", "credential.kind = ?")
      .filter(request, "user", "credential.user_name = ?")
      .page(request);
}

core::Result<core::Response> revoke_credential(core::Database& db, const core::Request& request) {
  const auto revoked =
      db.query(R"(
    UPDATE credentials SET revoked = true
    WHERE (tenant_id, id) = ($1, $2) AND (user_name = $3 OR $4) RETURNING 1)",
               {request.tenant, request.id(), request.user, request.user == admin_user});
  if (revoked.empty())
    return core::fail(core::Fault::not_found, "There is no such token or session.");
  return core::Response();
}

}  // namespace

void add_user_routes(Routes& routes, Services& services) {
  const auto all = std::ref(services);
  const auto db = std::ref(services.db);
  const auto admin = Route::For::admin;
  routes.push_back({"GET", "/api/v1/users", std::bind_front(list_users, db)});
  routes.push_back({"PUT", "/api/v1/users/{user}", std::bind_front(put_user, all), admin});
  routes.push_back(
      {"POST", "/api/v1/users/{user}/tokens", std::bind_front(add_user_token, all), admin});
  routes.push_back(
      {"POST", "/api/v1/users/{user}/invitation", std::bind_front(invite_user, all), admin});
  routes.push_back({"GET", "/api/v1/credentials", std::bind_front(list_credentials, all)});
  routes.push_back({"DELETE", "/api/v1/credentials/{id}", std::bind_front(revoke_credential, db)});
}

}  // namespace app
