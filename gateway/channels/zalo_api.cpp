#include "gateway/channels/zalo_api.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/crypto.hpp"
#include "core/base/text.hpp"
#include "gateway/channels/reading.hpp"

namespace gateway {
namespace {

// Stored tokens descend from the refresh token that the operator gave. Giving the same again, long
// after it was spent, must not replace them; giving a new one must.
std::string grant_of(const Session& session) { return core::sha256(session["refresh_token"]); }

bool is_zalo_token_error(std::int64_t code) { return code == -216 || code == -220 || code == -124; }

Trouble zalo_trouble(const Answer& answer) {
  if (answer.status != 200 || !answer.body.contains("error")) {
    return {kind_of_status(answer.status), fmt::format("Zalo answered {}.", answer.status),
            answer.retry_after};
  }
  const auto code = integer_of(answer.body["error"]);
  const auto problem =
      fmt::format("Zalo gave the error {}: {}.", code, text_of(member(answer.body, "message")));
  if (is_zalo_token_error(code)) return {Trouble::Kind::credentials, problem};
  return {code == -32 ? Trouble::Kind::passing : Trouble::Kind::refused, problem,
          answer.retry_after};
}

}  // namespace

core::Json ZaloApi::call(const Session& session, core::Call call) const {
  call.url = settings_.zalo_url + call.url;
  std::string token;
  for (bool is_renewed = false;; is_renewed = true) {
    prepare([&] { token = access_token(session, token); });
    call.headers["access_token"] = token;
    call.headers["appsecret_proof"] = core::hmac_sha256(session["app_secret"], token);
    // Errors come inside HTTP 200.
    const auto answer = ask(call);
    const auto& error = member(answer.body, "error");
    if (answer.status == 200 && error == 0) return member(answer.body, "data");
    if (is_renewed || !is_zalo_token_error(integer_of(error))) throw zalo_trouble(answer);
  }
}

// A refresh token works once, and ends the access token before it. So whoever gets the lock first
// refreshes, and the others find its tokens.
std::string ZaloApi::access_token(const Session& session, const std::string& rejected) const {
  const auto is_usable = [&](const Session& stored) {
    return member(stored.tokens, "grant") == grant_of(stored) &&
           member(stored.tokens, "access_token") != rejected &&
           member(stored.tokens, "renew_at") > core::unix_ms(clock_.now());
  };
  if (is_usable(session)) return session.tokens["access_token"];
  const auto renew = [&](const Session& latest) {
    return is_usable(latest) ? latest.tokens : refresh(latest);
  };
  return sessions_.renew_tokens(session, renew).at("access_token");
}

// It takes no stop token and waits long: an answer that is not heard loses the account.
core::Json ZaloApi::refresh(const Session& session) const {
  const bool is_descended = member(session.tokens, "grant") == grant_of(session);
  const auto spent =
      is_descended ? text_of(session.tokens["refresh_token"]) : session["refresh_token"];
  auto call = call_to(settings_, settings_.zalo_oauth_url + "/v4/oa/access_token");
  call.timeout *= 4;
  call.headers["secret_key"] = session["app_secret"];
  call.body = fmt::format("app_id={}&grant_type=refresh_token&refresh_token={}", session["app_id"],
                          core::url_encode(spent));
  const auto answer = ask(call);
  const auto& body = answer.body;
  if (!body.contains("access_token")) {
    const auto& code = member(body, "error");
    if (answer.status >= 500 || code.is_null() || code == -32) throw zalo_trouble(answer);
    throw Trouble(Trouble::Kind::credentials,
                  fmt::format("Zalo refused the refresh token, with the error {}. Give the channel "
                              "a new one.",
                              text_of(code)));
  }
  // It is renewed after nine tenths of its life.
  const auto life_s = core::parse_integer(text_of(member(body, "expires_in"))).value_or(3600);
  return {{"grant", grant_of(session)},
          {"access_token", text_of(body["access_token"])},
          {"refresh_token", text_of(member(body, "refresh_token"))},
          {"renew_at",
           core::unix_ms(clock_.now()) + std::clamp<std::int64_t>(life_s, 1, 90'000) * 900}};
}

}  // namespace gateway
