#include "app/access.hpp"

#include <fmt/core.h>

#include "core/base/crypto.hpp"
#include "roles/members.hpp"

namespace app {
namespace {

constexpr std::chrono::days login_link_life(1);
constexpr std::chrono::days invitation_life(3);
// Noting every use would make each read a write.
constexpr std::chrono::minutes use_noted_every(10);

}  // namespace

void Access::add(const char* kind, const Caller& caller, std::string_view secret,
                 std::string_view name, std::optional<core::Time> expires_at) {
  db_.query("DELETE FROM credentials WHERE expires_at < $1", {clock_.now()});
  db_.query(R"(
    INSERT INTO credentials (hash, kind, tenant_id, user_name, name, read_only, created_at, expires_at)
    VALUES ($1, $2, $3, $4, left($5, 300), $6, $7, $8) ON CONFLICT DO NOTHING)",
            {core::sha256(secret), kind, caller.tenant, caller.user, name, caller.read_only,
             clock_.now(), expires_at});
}

std::optional<Caller> Access::take(const char* kind, std::string_view secret) {
  const auto rows = db_.query(R"(
    DELETE FROM credentials WHERE hash = $1 AND kind = $2 AND expires_at > $3 AND NOT revoked
    RETURNING tenant_id, user_name)",
                              {core::sha256(secret), kind, clock_.now()});
  if (rows.empty()) return std::nullopt;
  return Caller{rows.front().integer(0), rows.front().text(1)};
}

std::optional<Caller> Access::holder(const char* kind, std::string_view secret) {
  const auto hash = core::sha256(secret);
  const auto now = clock_.now();
  const auto rows = db_.query(R"(
    SELECT tenant_id, user_name, read_only, used_at > $4 FROM credentials
    WHERE hash = $1 AND kind = $2 AND (expires_at IS NULL OR expires_at > $3) AND NOT revoked)",
                              {hash, kind, now, core::Time(now - use_noted_every)});
  if (rows.empty()) return std::nullopt;
  const auto& row = rows.front();
  if (!row.boolean(3))
    db_.query("UPDATE credentials SET used_at = $2 WHERE hash = $1", {hash, now});
  return Caller{row.integer(0), row.text(1), row.boolean(2)};
}

bool Access::may_call(const Caller& caller) {
  return caller.user == admin_user ||
         !roles::roles_of(*db_.borrow(), caller.tenant, caller.user).empty();
}

void Access::add_token(const Caller& caller, std::string_view secret, std::string_view name) {
  add("token", caller, secret, name, std::nullopt);
}

std::string Access::new_login_link(const Caller& caller, std::string_view base_url) {
  const auto code = core::new_secret();
  add("link", caller, code, "", clock_.now() + login_link_life);
  return fmt::format("{}/login?code={}", base_url, code);
}

std::string Access::new_invitation(const Caller& caller) {
  db_.query("DELETE FROM credentials WHERE (tenant_id, user_name, kind) = ($1, $2, 'invitation')",
            {caller.tenant, caller.user});
  auto code = core::new_secret();
  add("invitation", caller, code, "", clock_.now() + invitation_life);
  return code;
}

std::string Access::open_session(const Caller& caller, std::string_view browser) {
  auto secret = core::new_secret();
  add("session", caller, secret, browser, clock_.now() + session_life);
  return secret;
}

void Access::log_out(std::string_view session) {
  db_.query("DELETE FROM credentials WHERE hash = $1 AND kind = 'session'",
            {core::sha256(session)});
}

void Access::end_sessions(const Caller& caller, std::string_view except) {
  db_.query(
      "DELETE FROM credentials WHERE (tenant_id, user_name, kind) = ($1, $2, 'session') AND hash "
      "<> $3",
      {caller.tenant, caller.user, core::sha256(except)});
}

}  // namespace app
