// Our own protocol, for any other source. docs/channels/http.md specifies it.
#include <fmt/core.h>

#include "core/base/crypto.hpp"
#include "core/base/text.hpp"
#include "gateway/channels/calling.hpp"
#include "gateway/channels/channels.hpp"
#include "gateway/channels/reading.hpp"
#include "gateway/text.hpp"

namespace gateway {
namespace {

using core::Json;

constexpr std::int64_t clock_slack_s = 300;
constexpr core::Duration millisecond(1);

std::string decoded(const Json& value) {
  auto bytes = core::from_base64(text_of(value));
  if (!bytes) throw std::invalid_argument("A file is not in base64.");
  return std::move(*bytes);
}

Message http_message(const Json& raw) {
  const auto& album = member(raw, "album");
  Message message{.id = id_at(raw, "id"),
                  .sender = id_at(raw, "sender"),
                  .sender_name = text_of(member(raw, "sender_name")),
                  .sent_at = time_at(raw, "sent_at", millisecond),
                  .text = text_of(member(raw, "text")),
                  .quoted = text_of(member(raw, "quoted")),
                  .album = text_of(member(album, "id")),
                  .album_size = integer_of(member(album, "count")),
                  .place = integer_of(member(album, "index"))};
  for (const auto& entry : member(raw, "files")) {
    auto& file = message.files.emplace_back(
        File{.name = text_of(member(entry, "name")), .lost = text_of(member(entry, "lost"))});
    if (!file.lost.empty() || !entry.contains("data")) continue;
    file.bytes = core::from_base64(text_of(entry["data"]));
    if (!file.bytes) file.lost = "It is not in base64.";
  }
  return message;
}

Status http_status(const Json& raw) {
  const auto state = text_of(member(raw, "state"));
  if (state != "ok" && state != "down" && state != "login") {
    throw std::invalid_argument("\"state\" is not ok, down or login.");
  }
  auto problem = text_of(member(raw, "problem"));
  if (problem.empty()) problem = state == "login" ? "It needs a QR scan." : "Its source is down.";
  return {state == "ok", state == "login", problem, decoded(member(raw, "qr"))};
}

Report http_report(const Json& raw) {
  const auto state = text_of(member(raw, "state"));
  if (state != "sent" && state != "failed") {
    throw std::invalid_argument("\"state\" is not sent or failed.");
  }
  const auto outcome =
      state == "sent" ? core::Receipt::Outcome::sent : core::Receipt::Outcome::refused;
  return {text_of(member(raw, "key")),
          {outcome, text_of(member(raw, "problem")), {}, text_of(member(raw, "id"))}};
}

void read_http_event(const Json& raw, Event& event) {
  const auto type = text_of(member(raw, "type"));
  if (raw.contains("chat") || type == "message" || type == "edit" || type == "recall" ||
      type == "chat") {
    event.chat = id_at(raw, "chat");
    event.title = text_of(member(raw, "chat_title"));
  }
  if (type == "message") {
    event.what = http_message(raw);
  } else if (type == "edit") {
    event.what = Edit{{.id = id_at(raw, "id"), .text = text_of(member(raw, "text"))},
                      time_at(raw, "edited_at", millisecond)};
  } else if (type == "recall") {
    event.what = Recall{id_at(raw, "id")};
  } else if (type == "chat") {
    if (raw.contains("moved_to")) event.what = Move{id_at(raw, "moved_to")};
  } else if (type == "status") {
    event.what = http_status(raw);
  } else if (type == "receipt") {
    event.what = http_report(raw);
  } else if (type == "gap") {
    event.what = Gap{time_at(raw, "from", millisecond), time_at(raw, "to", millisecond),
                     storable(text_of(member(raw, "cause")), problem_letters_max)};
  } else {
    throw std::invalid_argument("Its \"type\" is not one that we know.");
  }
}

class SignedHttp : public Channel {
 public:
  SignedHttp(const Settings& settings, const core::Clock& clock)
      : settings_(settings), clock_(clock) {}

  Traits traits() const override {
    return {.fields = {{"secret", ".{16,}", "at least 16 characters"},
                       {"send_url", one_word, "a URL", false}},
            .webhook_bytes_max = std::size_t{40} << 20,
            .chat_spacing = std::chrono::seconds(1)};
  }

  core::Result<void> check(const Json& config) const override {
    if (!config.contains("send_url")) return {};
    return settings_.network.check_web_url(config["send_url"]);
  }

  bool is_genuine(const Session& session, const core::Request& request) const override {
    const auto stamp = request.header("x-quayside-timestamp");
    const auto signed_at = core::parse_integer(stamp).value_or(0);
    return signed_at >= now_s() - clock_slack_s && signed_at <= now_s() + clock_slack_s &&
           core::same_secret(request.header("x-quayside-signature"),
                             signature(session, stamp, request.body));
  }

  Events translate(const Session&, const Json& body) const override {
    Events events;
    read_event(events, body, std::bind_front(read_http_event, std::cref(body)));
    return events;
  }

  void start_login(const Session& session) const override { post(session, {{"type", "login"}}); }

  std::string send(const Session& session, const Outgoing& outgoing) const override {
    Json body = {{"type", "send"}, {"key", outgoing.key}, {"chat", outgoing.chat}};
    if (outgoing.photo.empty()) {
      body["text"] = outgoing.text;
    } else {
      body["photo"] = core::to_base64(outgoing.photo);
    }
    if (!outgoing.quote.empty()) body["quote"] = outgoing.quote;
    const auto answer = post(session, body);
    // A 202 would only promise to send it.
    if (answer.status != 200) throw trouble_in(answer);
    return text_of(member(answer.body, "id"));
  }

 private:
  static std::string signature(const Session& session, std::string_view stamp,
                               std::string_view body) {
    return "sha256=" + core::hmac_sha256(session["secret"], fmt::format("{}.{}", stamp, body));
  }

  static Trouble trouble_in(const Answer& answer) {
    const auto problem = text_of(member(answer.body, "problem"));
    return {answer.status == 503 ? Trouble::Kind::passing : kind_of_status(answer.status),
            fmt::format("The source answered {}{}{}", answer.status, problem.empty() ? "." : ": ",
                        problem),
            answer.retry_after};
  }

  std::int64_t now_s() const { return core::unix_ms(clock_.now()) / 1000; }

  Answer post(const Session& session, const Json& body) const {
    const auto url = session["send_url"];
    if (url.empty()) throw Trouble(Trouble::Kind::refused, "The channel has no send_url.");
    auto call = call_to(settings_, url, body);
    call.is_trusted = settings_.network.trusts(url);
    const auto stamp = std::to_string(now_s());
    call.headers["X-Quayside-Timestamp"] = stamp;
    call.headers["X-Quayside-Signature"] = signature(session, stamp, call.body);
    auto answer = ask(call);
    if (answer.status / 100 != 2) throw trouble_in(answer);
    return answer;
  }

  const Settings& settings_;
  const core::Clock& clock_;
};

}  // namespace

std::unique_ptr<Channel> make_signed_http(const Settings& settings, const core::Clock& clock) {
  return std::make_unique<SignedHttp>(settings, clock);
}

}  // namespace gateway
