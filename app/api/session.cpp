#include <fmt/core.h>
#include <re2/re2.h>

#include "app/api/api.hpp"

namespace app {
namespace {

std::string session_cookie(const core::Request& request) {
  static const RE2 cookie(R"((?:^|;)\s*quayside_session=(\w+))");
  std::string secret;
  RE2::PartialMatch(request.header("cookie"), cookie, &secret);
  return secret;
}

std::string set_cookie(std::string_view secret, std::chrono::seconds life) {
  return fmt::format("quayside_session={}; Max-Age={}; Path=/; HttpOnly; SameSite=Lax", secret,
                     life.count());
}

}  // namespace

std::optional<core::Response> authenticate(Access& access, core::Request& request,
                                           Route::For callers) {
  static const RE2 bearer(R"((?i)bearer\s+(\S+))");
  std::string token;
  const bool has_token = RE2::FullMatch(request.header("authorization"), bearer, &token);
  const auto session = session_cookie(request);
  if (!has_token && session.empty()) {
    return core::problem(401, "Send \"Authorization: Bearer\" with an API token, or log in.");
  }
  const auto caller = has_token ? access.token_holder(token) : access.session_holder(session);
  if (!caller || !access.may_call(*caller)) {
    return core::problem(401, has_token ? "The token is not valid." : "The session has ended.");
  }
  // Another site can make a browser send our cookie, but not a header of its choosing.
  if (!has_token && request.method != "GET" && request.header("x-requested-with").empty()) {
    return core::problem(403, "With a session cookie, this call needs an X-Requested-With header.");
  }
  if (callers == Route::For::admin && caller->user != admin_user)
    return core::problem(403, "Only the admin may do this.");
  request.tenant = caller->tenant;
  request.user = caller->user;
  return std::nullopt;
}

void add_session_routes(Routes& routes, Services& services, core::Id demo_tenant) {
  const auto log_in = [&](const core::Request& request) {
    const auto session = services.access.log_in(request.parameter("code"));
    core::Response response{.status = 303,
                            .headers = {{"Location", session ? "/" : "/?login=expired"}}};
    if (session) response.headers["Set-Cookie"] = set_cookie(*session, session_life);
    return response;
  };
  const auto describe = [&services, demo_tenant](const core::Request& request) {
    const auto tenant =
        services.db.query("SELECT name FROM tenants WHERE id = $1", {request.tenant});
    return core::json_response({{"user", request.user},
                                {"tenant", tenant.front().view(0)},
                                {"demo", request.tenant == demo_tenant}});
  };
  const auto log_out = [&](const core::Request& request) {
    services.access.log_out(session_cookie(request));
    return core::Response{.headers = {{"Set-Cookie", set_cookie("", {})}}};
  };
  routes.push_back({"GET", "/login", log_in, Route::For::anyone});
  routes.push_back({"GET", "/api/v1/session", describe});
  routes.push_back({"DELETE", "/api/v1/session", log_out});
}

}  // namespace app
