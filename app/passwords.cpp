#include "app/passwords.hpp"

#include <array>
#include <mutex>
#include <semaphore>

#include <fmt/core.h>
#include <sodium.h>

#include "core/base/crypto.hpp"
#include "core/base/text.hpp"

namespace app {
namespace {

constexpr std::size_t password_letters_min = 10;
constexpr std::size_t password_letters_max = 200;
// After these, each try must wait twice as long as the last.
constexpr int free_tries = 5;
constexpr int first_wait_seconds = 30;
constexpr int wait_seconds_max = 15 * 60;

// One hash at a time and a short queue, so that a flood of logins takes neither the memory nor the
// threads that other calls need.
template <class Work>
auto in_turn(Work work) -> core::Result<decltype(work())> {
  static std::counting_semaphore places(4);
  static std::mutex turn;
  if (!places.try_acquire())
    return core::fail(core::Fault::unavailable, "Too many are logging in at once. Try again.");
  const std::unique_ptr<decltype(places), void (*)(decltype(places)*)> place(
      &places, [](auto* taken) { taken->release(); });
  const std::scoped_lock lock(turn);
  return work();
}

// Composed, since keyboards differ in how they spell a Vietnamese letter.
std::string argon2id(std::string_view password) {
  const auto text = core::compose(password);
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  if (crypto_pwhash_str_alg(hash.data(), text.data(), text.size(),
                            crypto_pwhash_OPSLIMIT_INTERACTIVE, crypto_pwhash_MEMLIMIT_INTERACTIVE,
                            crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw std::bad_alloc();
  }
  return hash.data();
}

bool fits_hash(const std::string& hash, std::string_view password) {
  if (hash.empty()) {
    argon2id(password);
    return false;
  }
  const auto text = core::compose(password);
  return crypto_pwhash_str_verify(hash.c_str(), text.data(), text.size()) == 0;
}

// "" if there is none.
std::string stored_hash(core::Database& db, const Caller& caller) {
  const auto rows = db.query("SELECT hash FROM passwords WHERE (tenant_id, user_name) = ($1, $2)",
                             {caller.tenant, caller.user});
  return rows.empty() ? "" : rows.front().text(0);
}

// Counts the try before it is looked at, so that tries made at once get no more than their share.
std::chrono::seconds wait_before_try(core::Database& db, const std::string& account,
                                     core::Time now) {
  db.query("DELETE FROM password_tries WHERE free_at < $1::timestamptz - interval '1 day'", {now});
  const auto counted = db.query(R"(
    INSERT INTO password_tries AS past VALUES ($1, 1, $2)
    ON CONFLICT (account) DO UPDATE SET tries = past.tries + 1, free_at = $2::timestamptz + CASE
      WHEN past.tries + 1 < $3 THEN interval '0'
      ELSE make_interval(secs => least($4 * 2 ^ least(past.tries + 1 - $3, 20), $5)) END
    WHERE past.tries < $3 OR past.free_at <= $2 RETURNING 1)",
                                {account, now, free_tries, first_wait_seconds, wait_seconds_max});
  if (!counted.empty()) return {};
  const auto left = db.query(R"(
    SELECT greatest(1, ceil(extract(epoch FROM max(free_at) - $2))) FROM password_tries WHERE account = $1)",
                             {account, now});
  return std::chrono::seconds(left.front().integer(0));
}

}  // namespace

core::Result<std::string> hash_password(std::string_view password) {
  const auto letters = core::count_letters(core::compose(password));
  if (letters < password_letters_min || letters > password_letters_max) {
    return core::fail(core::Fault::invalid,
                      fmt::format("A password has {} to {} characters.", password_letters_min,
                                  password_letters_max));
  }
  return in_turn([&] { return argon2id(password); });
}

void set_password_hash(core::Database& db, const Caller& caller, std::string_view hash) {
  db.query(
      "INSERT INTO passwords VALUES ($1, $2, $3) ON CONFLICT (tenant_id, user_name) DO UPDATE SET "
      "hash = $3",
      {caller.tenant, caller.user, hash});
}

bool has_password(core::Database& db, const Caller& caller) {
  return !stored_hash(db, caller).empty();
}

core::Result<PasswordVerdict> try_password(core::Database& db, std::string_view tenant_name,
                                           const Caller& caller, std::string_view password,
                                           core::Time now) {
  const auto hash = stored_hash(db, caller);
  // With the hash in it, a new password starts with a clean count.
  const auto account = core::sha256(fmt::format("{:?} {:?} {}", tenant_name, caller.user, hash));
  return in_turn([&] {
    if (const auto wait = wait_before_try(db, account, now); wait.count() > 0)
      return PasswordVerdict{.wait = wait};
    if (!fits_hash(hash, password)) return PasswordVerdict();
    db.query("DELETE FROM password_tries WHERE account = $1", {account});
    return PasswordVerdict{.is_right = true};
  });
}

}  // namespace app
