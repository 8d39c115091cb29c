#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.hpp"
#include "core/base/secret_box.hpp"
#include "core/db/database.hpp"

namespace gateway {

inline constexpr const char* sealed_with_another_key =
    "Its credentials were stored under another secret key. Restore that key, or give them again.";

// A tenant's account on a channel, as it was when read.
struct Session {
  core::Id tenant = 0;
  core::Id id = 0;
  std::string name{};
  std::string kind{};
  std::string hook{};
  core::Id version = 0;
  // Null if this server's key does not open it.
  core::Json config{};
  core::Json tokens = core::Json::object();
  bool is_ok = false;
  std::optional<core::Time> alive_at{};

  // A member of the config, or "".
  std::string operator[](const char* field) const { return config.value(field, ""); }

  std::string webhook_path() const { return "/hooks/" + kind + "/" + hook; }
};

// The stored sessions, whose secrets are sealed on the way in. Safe to share.
class Sessions {
 public:
  Sessions(core::Database& db, const core::SecretBox& box) : db_(db), box_(box) {}

  // Fails if the name is that of a session of another kind.
  core::Result<void> put(core::Id tenant, std::string_view name, std::string_view kind,
                         const core::Json& config);

  // Fails while any of its groups is bound.
  core::Result<void> remove(const Session& session);

  std::optional<Session> find(core::Id tenant, std::string_view name) const;
  std::optional<Session> find_by_hook(std::string_view hook) const;
  std::vector<Session> all(core::Id tenant) const;

  // The sessions that `node` listens for, after it has taken those that no living node has.
  std::vector<Session> claim(core::Id node);

  // Calls `renew` with the latest state of the session while no other node can, and returns the
  // tokens that it gives only once they are stored.
  core::Json renew_tokens(const Session& session,
                          const std::function<core::Json(const Session&)>& renew);

  // A PNG to scan in order to log in, or "".
  std::string qr(const Session& session) const;
  void keep_status(const Session& session, bool needs_login, std::string_view qr, core::Time now);

 private:
  std::vector<Session> where(std::string_view condition, const core::Parameters& parameters) const;

  core::Database& db_;
  const core::SecretBox& box_;
};

}  // namespace gateway
