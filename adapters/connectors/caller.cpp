#include "adapters/connectors/caller.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/mail/rate_limit.hpp"

namespace adapters {
namespace {

// The service's own words, wherever it keeps them.
std::string complaint_in(const std::string& body) {
  auto json = json_of(body).value_or(core::Json());
  if (json.is_array() && !json.empty()) json = core::Json(json.front());
  for (const auto* place :
       {"/error/message", "/error_description", "/message", "/exception", "/exc_type", "/error"}) {
    const core::Json::json_pointer pointer(place);
    if (json.is_object() && json.contains(pointer) && json[pointer].is_string())
      return json[pointer];
  }
  return "";
}

// Some services quote the credential that they refuse.
std::string without_secrets(std::string text, const core::Json& settings) {
  for (const auto* name : {"key", "secret", "token"}) {
    const auto secret = settings.value(name, "");
    for (std::size_t at = 0; secret.size() >= 4 && (at = text.find(secret)) != std::string::npos;)
      text.replace(at, secret.size(), "…");
  }
  return text;
}

std::string shortened(std::string text) {
  constexpr std::size_t bytes_max = 300;
  if (text.size() <= bytes_max) return text;
  text.resize(bytes_max);
  while (!core::is_text(text)) text.pop_back();
  return text + "…";
}

}  // namespace

core::Receipt Trouble::receipt() const {
  using enum core::Receipt::Outcome;
  const auto sure = may_pass() ? failed : refused;
  return {is_in_doubt ? unknown : sure, error.message, retry_after};
}

Called<core::Json> json_of(std::string_view body) {
  auto parsed = core::parse_json_object(fmt::format(R"({{"reply":{}}})", body));
  if (parsed && parsed->size() == 1) return std::move(parsed->front());
  return std::unexpected(Trouble{{core::Fault::unavailable, "The answer is not JSON."}, true});
}

Called<core::Reply> Caller::send(core::Call call) const {
  if (!call.is_trusted) {
    if (const auto allowed = settings_.network.check_web_url(call.url); !allowed)
      return std::unexpected(Trouble{allowed.error()});
    call.is_trusted = settings_.network.trusts(call.url);
  }
  if (call.timeout == core::Call().timeout) call.timeout = settings_.call_timeout;
  call.stop = stop_;
  auto reply = core::make_call(call);
  if (reply && reply->status / 100 == 2) return std::move(*reply);
  if (reply) return std::unexpected(refusal_in(std::move(*reply)));
  using enum core::CallFailure::Kind;
  const auto& [kind, problem] = reply.error();
  if (kind == forbidden) return trouble(core::Fault::forbidden, problem);
  if (kind == too_large)
    return std::unexpected(
        Trouble{{core::Fault::too_large, "The answer is too large. " + problem}, true});
  return std::unexpected(Trouble{{core::Fault::unavailable, problem}, kind == in_doubt});
}

Trouble Caller::refusal_in(core::Reply reply) const {
  const int status = reply.status;
  auto fault = core::Fault::invalid;
  std::string message = fmt::format("It answered {}", status);
  if (status == 401 || status == 403) {
    fault = core::Fault::forbidden;
    message += ", so the credentials are wrong, expired or lack a right";
  } else if (status == 404) {
    fault = core::Fault::not_found;
    message += ", so the address or a name is wrong";
  } else if (status == 408 || status == 429 || status >= 500) {
    fault = core::Fault::unavailable;
  }
  const auto complaint = shortened(without_secrets(complaint_in(reply.body), link_.settings));
  message += complaint.empty() ? "." : ": " + complaint;
  // A proxy's 502 or 504 says nothing of what the service behind it did.
  return {{fault, message}, status >= 500, reply.retry_after, status, std::move(reply.body)};
}

Called<core::Json> Caller::exchange(std::string_view action, core::Call call,
                                    const core::Json& body) const {
  if (!body.is_null()) {
    call.body = body.dump();
    call.headers["Content-Type"] = "application/json";
  }
  return audited(action, [&]() -> Called<core::Json> {
    const auto reply = send(std::move(call));
    if (!reply) return std::unexpected(reply.error());
    return json_of(reply->status == 204 ? "null" : reply->body);
  });
}

void Caller::audit(std::string_view action, std::chrono::steady_clock::time_point begun,
                   const std::string& problem) const {
  const auto took = std::chrono::ceil<core::Duration>(std::chrono::steady_clock::now() - begun);
  db_.query(R"(
    INSERT INTO connector_calls (tenant_id, connector, action, role, task, called_at, took_ms, problem)
    VALUES ($1, $2, $3, $4, $5, $6, $7, nullif($8, '')))",
            {link_.tenant, link_.name, action, requester_.role, requester_.task, clock_.now(),
             took.count(), problem});
}

Called<void> Caller::take_turn(std::string_view key, core::Duration spacing) const {
  const auto wait = core::take_turn(*db_.borrow(), link_.tenant,
                                    fmt::format("{} {}", link_.id, key), spacing, clock_.now());
  if (wait == core::Duration::zero()) return {};
  return std::unexpected(
      Trouble{{core::Fault::unavailable, "An earlier try may yet land."}, false, wait});
}

void Caller::give_back_turn(std::string_view key) const {
  core::give_back_turn(*db_.borrow(), link_.tenant, fmt::format("{} {}", link_.id, key));
}

Called<Caller> Outside::caller(const core::Requester& requester, std::string_view name,
                               std::string_view kind) const {
  auto link = links.find(requester.tenant, name);
  if (!link && link.error().fault != core::Fault::not_found)
    return std::unexpected(Trouble{link.error()});
  if (!link || link->kind != kind)
    return trouble(core::Fault::not_found,
                   fmt::format("There is no {} connector called {}.", kind, name));
  return caller(std::move(*link), requester);
}

}  // namespace adapters
