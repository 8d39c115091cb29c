#include "gateway/channels/calling.hpp"

#include <fmt/core.h>

#include "gateway/channels/reading.hpp"

namespace gateway {
namespace {

constexpr std::size_t file_bytes_max = std::size_t{25} << 20;
constexpr int redirects_max = 3;

void require_own_host(const Settings& settings, const core::Call& call,
                      const std::vector<std::string>& hosts) {
  const auto origin = core::origin_of(call.url).value_or(core::Origin());
  if (!core::is_within(origin.host, hosts) || !origin.scheme.starts_with("http")) {
    throw Trouble(Trouble::Kind::refused,
                  fmt::format("\"{}\" is not one of the channel's media hosts.", origin.host));
  }
  if (!call.headers.empty() && !settings.network.check_web_url(call.url)) {
    throw Trouble(Trouble::Kind::refused, "Fetching it would send the token without TLS.");
  }
}

}  // namespace

core::Call call_to(const Settings& settings, std::string url, const core::Json& body) {
  core::Call call{.url = std::move(url), .timeout = settings.call_timeout, .is_trusted = true};
  if (!body.is_null()) {
    call.headers["Content-Type"] = "application/json";
    call.body = body.dump();
  }
  return call;
}

core::Upload photo_upload(const char* field, const std::string& jpeg) {
  return {field, jpeg, "photo.jpg", "image/jpeg"};
}

Answer ask(const core::Call& call) {
  const auto reply = core::make_call(call);
  if (!reply && reply.error().kind == core::CallFailure::Kind::too_large) {
    throw Trouble(Trouble::Kind::in_doubt, "The answer is too long.");
  }
  if (!reply) throw trouble_of(reply.error());
  return {reply->status, read_json(reply->body).value_or(core::Json()), reply->retry_after};
}

Trouble trouble_of(const core::CallFailure& failure) {
  using enum core::CallFailure::Kind;
  if (failure.kind == not_sent) return {Trouble::Kind::passing, failure.problem};
  if (failure.kind == in_doubt) return {Trouble::Kind::in_doubt, failure.problem};
  if (failure.kind == bad_login) return {Trouble::Kind::credentials, failure.problem};
  return {Trouble::Kind::refused, failure.problem};
}

Trouble::Kind kind_of_status(int status) {
  if (status == 401) return Trouble::Kind::credentials;
  if (status == 408 || status == 429) return Trouble::Kind::passing;
  return status >= 400 && status < 500 ? Trouble::Kind::refused : Trouble::Kind::in_doubt;
}

void prepare(const std::function<void()>& step) {
  try {
    step();
  } catch (Trouble& trouble) {
    if (trouble.kind == Trouble::Kind::in_doubt) trouble.kind = Trouble::Kind::passing;
    throw;
  } catch (const std::exception& failure) {
    throw Trouble(Trouble::Kind::passing, failure.what());
  }
}

std::string download(const Settings& settings, core::Call call,
                     const std::vector<std::string>& hosts) {
  const bool is_trusted = call.is_trusted;
  call.timeout = 4 * settings.call_timeout;
  call.reply_bytes_max = file_bytes_max;
  for (int redirects = 0; redirects <= redirects_max; ++redirects) {
    require_own_host(settings, call, hosts);
    call.is_trusted = is_trusted || settings.network.trusts(call.url);
    auto reply = core::make_call(call);
    if (!reply) throw trouble_of(reply.error());
    if (reply->status == 200) return std::move(reply->body);
    if (reply->location.empty()) {
      // Here it is the link that a 401 refuses, not the session.
      throw Trouble(reply->status == 401 ? Trouble::Kind::refused : kind_of_status(reply->status),
                    fmt::format("Its download was answered with {}.", reply->status),
                    reply->retry_after);
    }
    call.url = reply->location;
  }
  throw Trouble(Trouble::Kind::refused, "Its download is redirected too often.");
}

}  // namespace gateway
