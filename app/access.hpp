// API tokens, one-time links and sessions. Safe to share between threads.
#pragma once

#include <optional>
#include <string>

#include "core/db/database.hpp"

namespace app {

struct Caller {
  core::Id tenant;
  std::string user;
  // Their token lets them change nothing.
  bool read_only = false;
};

inline constexpr const char* admin_user = "admin";
inline constexpr std::chrono::days session_life(30);

class Access {
 public:
  Access(core::Database& db, const core::Clock& clock) : db_(db), clock_(clock) {}

  // The admin, or a user who has a role. So taking away all roles shuts a user out.
  bool may_call(const Caller& caller);

  // Adding it again changes nothing, even if it was revoked.
  void add_token(const Caller& caller, std::string_view secret, std::string_view name);

  // A link below `base_url` that works once, within a day.
  std::string new_login_link(const Caller& caller, std::string_view base_url);

  // A code with which the user may choose a password, once. It replaces their earlier ones.
  std::string new_invitation(const Caller& caller);

  // These use the code up.
  std::optional<Caller> take_login_link(std::string_view code) { return take("link", code); }
  std::optional<Caller> take_invitation(std::string_view code) { return take("invitation", code); }

  // Returns its secret.
  std::string open_session(const Caller& caller, std::string_view browser);
  void log_out(std::string_view session);
  void end_sessions(const Caller& caller, std::string_view except = "");

  std::optional<Caller> token_holder(std::string_view secret) { return holder("token", secret); }
  std::optional<Caller> session_holder(std::string_view secret) {
    return holder("session", secret);
  }

 private:
  void add(const char* kind, const Caller& caller, std::string_view secret, std::string_view name,
           std::optional<core::Time> expires_at);
  std::optional<Caller> take(const char* kind, std::string_view secret);
  std::optional<Caller> holder(const char* kind, std::string_view secret);

  core::Database& db_;
  const core::Clock& clock_;
};

}  // namespace app
