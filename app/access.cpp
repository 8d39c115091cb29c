#include "app/access.hpp"

#include <fmt/core.h>

#include "core/base/crypto.hpp"
#include "roles/members.hpp"

namespace app {

void Access::add(const char* kind, const Caller& caller, std::string_view secret,
                 std::optional<core::Time> expires_at) {
  db_.query("DELETE FROM credentials WHERE expires_at < $1", {clock_.now()});
  db_.query("INSERT INTO credentials VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
            {core::sha256(secret), kind, caller.tenant, caller.user, expires_at});
}

std::optional<Caller> Access::holder(const char* kind, std::string_view secret) {
  const auto rows = db_.query(R"(
    SELECT tenant_id, user_name FROM credentials
    WHERE hash = $1 AND kind = $2 AND (expires_at IS NULL OR expires_at > $3))",
                              {core::sha256(secret), kind, clock_.now()});
  if (rows.empty()) return std::nullopt;
  return Caller{rows.front().integer(0), rows.front().text(1)};
}

bool Access::may_call(const Caller& caller) {
  return caller.user == admin_user ||
         !roles::roles_of(*db_.borrow(), caller.tenant, caller.user).empty();
}

void Access::add_token(const Caller& caller, std::string_view secret) {
  add("token", caller, secret, std::nullopt);
}

std::string Access::new_login_link(const Caller& caller, std::string_view base_url) {
  const auto code = core::new_secret();
  add("link", caller, code, clock_.now() + std::chrono::days(1));
  return fmt::format("{}/login?code={}", base_url, code);
}

std::optional<std::string> Access::log_in(std::string_view code) {
  auto session = core::new_secret();
  const auto traded = db_.query(
      R"(
    UPDATE credentials SET hash = $2, kind = 'session', expires_at = $4
    WHERE hash = $1 AND kind = 'link' AND expires_at > $3 RETURNING 1)",
      {core::sha256(code), core::sha256(session), clock_.now(), clock_.now() + session_life});
  if (traded.empty()) return std::nullopt;
  return session;
}

void Access::log_out(std::string_view session) {
  db_.query("DELETE FROM credentials WHERE hash = $1 AND kind = 'session'",
            {core::sha256(session)});
}

}  // namespace app
