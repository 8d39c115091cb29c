// Users' passwords, as Argon2id hashes, and the throttle on guessing them.
#pragma once

#include "app/access.hpp"
#include "core/base/result.hpp"

namespace app {

// Fails if the password is too short or too long. It takes a moment, and 64 MB.
core::Result<std::string> hash_password(std::string_view password);

void set_password_hash(core::Database& db, const Caller& caller, std::string_view hash);
bool has_password(core::Database& db, const Caller& caller);

struct PasswordVerdict {
  bool is_right = false;
  // Above zero if there were too many wrong tries, and this one was not looked at.
  std::chrono::seconds wait{};
};

// A tenant or user that does not exist, or has no password, takes as long and is throttled alike.
// Fails as unavailable if too many are being checked at once.
core::Result<PasswordVerdict> try_password(core::Database& db, std::string_view tenant_name,
                                           const Caller& caller, std::string_view password,
                                           core::Time now);

}  // namespace app
