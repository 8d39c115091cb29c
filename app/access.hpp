// API tokens, one-time login links and the sessions that they open.
#pragma once

#include <optional>
#include <string>

#include "core/db/database.hpp"

namespace app {

struct Caller {
  core::Id tenant;
  std::string user;
};

inline constexpr const char* admin_user = "admin";
inline constexpr std::chrono::days session_life(30);

class Access {
 public:
  Access(core::Database& db, const core::Clock& clock) : db_(db), clock_(clock) {}

  // The admin, or a user who has a role. So taking away all roles shuts a user out.
  bool may_call(const Caller& caller);

  // Adding it again changes nothing.
  void add_token(const Caller& caller, std::string_view secret);

  // A link below `base_url` that works once, within a day.
  std::string new_login_link(const Caller& caller, std::string_view base_url);

  // Uses up a link's code, and returns the secret of a new session.
  std::optional<std::string> log_in(std::string_view code);
  void log_out(std::string_view session);

  std::optional<Caller> token_holder(std::string_view secret) { return holder("token", secret); }
  std::optional<Caller> session_holder(std::string_view secret) {
    return holder("session", secret);
  }

 private:
  void add(const char* kind, const Caller& caller, std::string_view secret,
           std::optional<core::Time> expires_at);
  std::optional<Caller> holder(const char* kind, std::string_view secret);

  core::Database& db_;
  const core::Clock& clock_;
};

}  // namespace app
