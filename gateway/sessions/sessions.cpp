#include "gateway/sessions/sessions.hpp"

#include <thread>

#include <fmt/core.h>

#include "core/base/crypto.hpp"
#include "core/db/locks.hpp"

namespace gateway {
namespace {

std::string place_of(core::Id tenant, std::string_view name) {
  return fmt::format("channel session {} {}", tenant, name);
}

std::optional<Session> only(std::vector<Session> found) {
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

}  // namespace

core::Result<void> Sessions::put(core::Id tenant, std::string_view name, std::string_view kind,
                                 const core::Json& config) {
  const auto saved = db_.query(
      R"(
    INSERT INTO channel_sessions AS s (tenant_id, name, kind, hook, config) VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (tenant_id, name) DO UPDATE
    SET config = $5, version = s.version + 1, state = 'starting', failing_since = NULL,
        reported_at = NULL, needs_login = false, qr = NULL
    WHERE s.kind = $3 RETURNING 1)",
      {tenant, name, kind, core::new_secret(), box_.seal(config.dump(), place_of(tenant, name))});
  if (!saved.empty()) return {};
  return core::fail(core::Fault::conflict, "That name belongs to a channel of another kind.");
}

core::Result<void> Sessions::remove(const Session& session) {
  const auto removed = db_.query(R"(
    DELETE FROM channel_sessions s WHERE id = $1 AND NOT EXISTS (
      SELECT FROM groups g
      WHERE (g.tenant_id, g.channel) = (s.tenant_id, s.kind) AND starts_with(g.name, s.name || ':'))
    RETURNING 1)",
                                 {session.id});
  if (!removed.empty()) return {};
  return core::fail(core::Fault::conflict, "Unbind the channel's groups first.");
}

std::vector<Session> Sessions::where(std::string_view condition,
                                     const core::Parameters& parameters) const {
  const auto rows = db_.query(fmt::format(R"(
    SELECT tenant_id, id, name, kind, hook, version, config, tokens, state = 'ok', unix_ms(alive_at)
    FROM channel_sessions WHERE {} ORDER BY name)",
                                          condition),
                              parameters);
  std::vector<Session> sessions;
  for (const auto& row : rows) {
    Session session{row.integer(0), row.integer(1), row.text(2),
                    row.text(3),    row.text(4),    row.integer(5)};
    const auto place = place_of(session.tenant, session.name);
    session.config = core::Json::parse(box_.open(row.view(6), place).value_or("null"));
    session.tokens = core::Json::parse(box_.open(row.view(7), place).value_or("{}"));
    session.is_ok = row.boolean(8);
    if (row.integer(9) != 0) session.alive_at = core::from_unix_ms(row.integer(9));
    sessions.push_back(std::move(session));
  }
  return sessions;
}

std::optional<Session> Sessions::find(core::Id tenant, std::string_view name) const {
  return only(where("(tenant_id, name) = ($1, $2)", {tenant, name}));
}

std::optional<Session> Sessions::find_by_hook(std::string_view hook) const {
  return only(where("hook = $1", {hook}));
}

std::vector<Session> Sessions::all(core::Id tenant) const {
  return where("tenant_id = $1", {tenant});
}

std::vector<Session> Sessions::claim(core::Id node) {
  db_.query(R"(
    UPDATE channel_sessions SET node = $1
    WHERE node IS NULL OR (node <> $1 AND node NOT IN (SELECT live_nodes())))",
            {node});
  return where("node = $1", {node});
}

core::Json Sessions::renew_tokens(const Session& session,
                                  const std::function<core::Json(const Session&)>& renew) {
  const auto store = [&](const core::Json& tokens) {
    const auto sealed = box_.seal(tokens.dump(), place_of(session.tenant, session.name));
    // The old tokens are spent and this is the only copy of the new, so it outwaits a restart of
    // the database.
    for (int tries_left = 60;; --tries_left) {
      try {
        db_.query("UPDATE channel_sessions SET tokens = $2 WHERE id = $1", {session.id, sealed});
        return;
      } catch (const core::DatabaseDown&) {
        if (tries_left == 0) throw;
        std::this_thread::sleep_for(std::chrono::seconds(1));
      }
    }
  };
  core::Json tokens;
  const auto holder = db_.borrow();
  holder->transaction([&] {
    core::lock(*holder, fmt::format("tokens {}", session.id));
    const auto latest = find(session.tenant, session.name).value_or(session);
    tokens = renew(latest);
    if (tokens != latest.tokens) store(tokens);
  });
  return tokens;
}

std::string Sessions::qr(const Session& session) const {
  const auto rows = db_.query("SELECT qr FROM channel_sessions WHERE id = $1", {session.id});
  if (rows.empty()) return "";
  return box_.open(rows.front().view(0), place_of(session.tenant, session.name)).value_or("");
}

void Sessions::keep_status(const Session& session, bool needs_login, std::string_view qr,
                           core::Time now) {
  db_.query(
      "UPDATE channel_sessions SET needs_login = $2, qr = nullif($3, ''), reported_at = $4 WHERE "
      "id = $1",
      {session.id, needs_login,
       qr.empty() ? "" : box_.seal(qr, place_of(session.tenant, session.name)), now});
}

}  // namespace gateway
