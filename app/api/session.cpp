// Logging in and out, and the caller's own password.
#include <fmt/core.h>
#include <re2/re2.h>

#include "app/api/api.hpp"
#include "app/api/audit.hpp"
#include "app/api/rights.hpp"
#include "app/commands/commands.hpp"
#include "app/passwords.hpp"
#include "core/base/crypto.hpp"
#include "core/base/text.hpp"
#include "core/records/tenants.hpp"
#include "roles/members.hpp"

namespace app {
namespace {

std::string session_cookie(const core::Request& request) {
  static const RE2 cookie(R"((?:^|;)\s*quayside_session=(\w+))");
  std::string secret;
  RE2::PartialMatch(request.header("cookie"), cookie, &secret);
  return secret;
}

std::optional<std::string> bearer_token(const core::Request& request) {
  static const RE2 bearer(R"((?i)bearer\s+(\S+))");
  std::string token;
  if (!RE2::FullMatch(request.header("authorization"), bearer, &token)) return std::nullopt;
  return token;
}

std::string set_cookie(const core::Request& request, std::string_view secret,
                       std::chrono::seconds life) {
  return fmt::format("quayside_session={}; Max-Age={}; Path=/; HttpOnly; SameSite=Lax{}", secret,
                     life.count(),
                     request.header("x-forwarded-proto") == "https" ? "; Secure" : "");
}

// Another site can make a browser post a form, with our cookie, but with no header of its choosing.
bool may_be_forged(const core::Request& request) {
  return request.method != "GET" && request.header("x-requested-with").empty();
}

core::Response refuse_forgery() {
  return core::problem(403, "From a browser, this call needs an X-Requested-With header.");
}

core::Response refuse_guessing(std::chrono::seconds wait) {
  auto refusal = core::problem(
      429, fmt::format("Too many wrong passwords. Try again in {} seconds.", wait.count()));
  refusal.headers["Retry-After"] = std::to_string(wait.count());
  return refusal;
}

void audit_login(Services& services, const Caller& caller, const char* route, int status) {
  write_audit(services,
              {.method = "POST", .path = "", .tenant = caller.tenant, .user = caller.user}, route,
              {.status = status});
}

core::Response with_new_session(Services& services, const core::Request& request,
                                const Caller& caller, const char* route) {
  const auto browser = request.header("user-agent");
  const auto secret = services.access.open_session(caller, core::is_text(browser) ? browser : "");
  audit_login(services, caller, route, 204);
  return {.headers = {{"Set-Cookie", set_cookie(request, secret, session_life)}}};
}

core::Response log_in_by_link(Services& services, const core::Request& request) {
  const auto caller = services.access.take_login_link(request.parameter("code"));
  auto response =
      caller ? with_new_session(services, request, *caller, "session") : core::Response();
  response.status = 303;
  response.headers["Location"] = caller ? "/" : "/?login=expired";
  return response;
}

core::Result<core::Response> log_in_by_password(Services& services, const core::Request& request) {
  if (may_be_forged(request)) return refuse_forgery();
  const auto body = json_body(request, R"({"required": ["user", "password"], "properties": {
    "tenant": {"type": "string"}, "user": {"type": "string"}, "password": {"type": "string"}}})");
  // The parser's own message may quote the password.
  if (!body) return core::fail(core::Fault::invalid, "The body needs a user and a password.");
  const std::string tenant = body->value("tenant", first_tenant);
  const Caller caller{core::find_tenant(*services.db.borrow(), tenant), body->at("user")};
  const auto verdict =
      try_password(services.db, tenant, caller, body->value("password", ""), services.clock.now());
  if (!verdict) return std::unexpected(verdict.error());
  if (verdict->wait.count() > 0) return refuse_guessing(verdict->wait);
  if (verdict->is_right && services.access.may_call(caller))
    return with_new_session(services, request, caller, "session");
  if (has_password(services.db, caller)) audit_login(services, caller, "session", 401);
  return core::problem(401, "The name or the password is wrong.");
}

core::Result<core::Response> accept_invitation(Services& services, const core::Request& request) {
  if (may_be_forged(request)) return refuse_forgery();
  const auto body = json_body(request, R"({"required": ["code", "password"], "properties": {
    "code": {"type": "string"}, "password": {"type": "string"}}})");
  if (!body) return core::fail(core::Fault::invalid, "The body needs a code and a password.");
  // First, so that a password that is refused does not use the invitation up.
  const auto hash = hash_password(body->value("password", ""));
  if (!hash) return std::unexpected(hash.error());
  const auto caller = services.access.take_invitation(body->value("code", ""));
  if (!caller || !services.access.may_call(*caller))
    return core::fail(core::Fault::not_found, "The invitation is used or too old.");
  set_password_hash(services.db, *caller, *hash);
  services.access.end_sessions(*caller);
  return with_new_session(services, request, *caller, "session/invitation");
}

std::string tenant_name(core::Database& db, core::Id tenant) {
  return db.query("SELECT name FROM tenants WHERE id = $1", {tenant}).front().text(0);
}

core::Result<core::Response> change_password(Services& services, const core::Request& request) {
  if (bearer_token(request))
    return core::fail(core::Fault::forbidden, "A token cannot change a password. Log in.");
  const auto body = json_body(request, R"({"required": ["password"], "properties": {
    "current": {"type": "string"}, "password": {"type": "string"}}})");
  if (!body) return core::fail(core::Fault::invalid, "The body needs a password.");
  const Caller caller{request.tenant, request.user};
  if (has_password(services.db, caller)) {
    const auto verdict = try_password(services.db, tenant_name(services.db, caller.tenant), caller,
                                      body->value("current", ""), services.clock.now());
    if (!verdict) return std::unexpected(verdict.error());
    if (verdict->wait.count() > 0) return refuse_guessing(verdict->wait);
    if (!verdict->is_right)
      return core::fail(core::Fault::forbidden, "The current password is wrong.");
  }
  const auto hash = hash_password(body->value("password", ""));
  if (!hash) return std::unexpected(hash.error());
  set_password_hash(services.db, caller, *hash);
  services.access.end_sessions(caller, session_cookie(request));
  return core::Response();
}

core::Response describe_session(Services& services, core::Id demo_tenant,
                                const core::Request& request) {
  const auto own =
      services.db.query("SELECT id FROM credentials WHERE hash = $1",
                        {core::sha256(bearer_token(request).value_or(session_cookie(request)))});
  const auto held = roles::roles_of(*services.db.borrow(), request.tenant, request.user);
  return core::json_response(
      {{"user", request.user},
       {"tenant", tenant_name(services.db, request.tenant)},
       {"demo", request.tenant == demo_tenant},
       {"roles", held},
       {"sees_money", sees_money(services, request)},
       {"has_password", has_password(services.db, {request.tenant, request.user})},
       {"credential_id", own.empty() ? 0 : own.front().integer(0)}});
}

}  // namespace

std::optional<core::Response> authenticate(Access& access, core::Request& request,
                                           Route::For callers) {
  const auto token = bearer_token(request);
  const auto session = session_cookie(request);
  if (!token && session.empty()) {
    return core::problem(401, "Send \"Authorization: Bearer\" with an API token, or log in.");
  }
  const auto caller = token ? access.token_holder(*token) : access.session_holder(session);
  if (!caller || !access.may_call(*caller)) {
    return core::problem(401, token ? "The token is not valid." : "The session has ended.");
  }
  if (!token && may_be_forged(request)) return refuse_forgery();
  if (caller->read_only && request.method != "GET")
    return core::problem(403, "This token may only read.");
  if (callers == Route::For::admin && caller->user != admin_user)
    return core::problem(403, "Only the admin may do this.");
  request.tenant = caller->tenant;
  request.user = caller->user;
  return std::nullopt;
}

void add_session_routes(Routes& routes, Services& services, core::Id demo_tenant) {
  const auto all = std::ref(services);
  const auto anyone = Route::For::anyone;
  const auto log_out = [&](const core::Request& request) {
    services.access.log_out(session_cookie(request));
    return core::Response{.headers = {{"Set-Cookie", set_cookie(request, "", {})}}};
  };
  routes.push_back({"GET", "/login", std::bind_front(log_in_by_link, all), anyone});
  routes.push_back({"POST", "/api/v1/session", std::bind_front(log_in_by_password, all), anyone});
  routes.push_back(
      {"POST", "/api/v1/session/invitation", std::bind_front(accept_invitation, all), anyone});
  routes.push_back({"GET", "/api/v1/session", std::bind_front(describe_session, all, demo_tenant)});
  routes.push_back({"DELETE", "/api/v1/session", log_out});
  routes.push_back({"PUT", "/api/v1/session/password", std::bind_front(change_password, all)});
}

}  // namespace app
