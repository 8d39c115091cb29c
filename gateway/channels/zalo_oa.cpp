// The groups of a Zalo Official Account.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/base/crypto.hpp"
#include "gateway/channels/channels.hpp"
#include "gateway/channels/reading.hpp"
#include "gateway/channels/zalo_api.hpp"

namespace gateway {
namespace {

using core::Json;

// With the sends' spacing, this keeps within the smallest plan's 100 calls a minute.
constexpr std::chrono::seconds history_spacing(2);

Message zalo_message(const Json& raw) {
  const auto& content = member(raw, "message");
  Message message{.id = id_at(content, "msg_id"),
                  .sender = id_at(member(raw, "sender"), "id"),
                  .sent_at = time_at(raw, "timestamp", core::Duration(1)),
                  .text = text_of(member(content, "text")),
                  .quoted = text_of(member(content, "quote_msg_id"))};
  for (const auto& attachment : member(content, "attachments")) {
    if (member(attachment, "type") == "link") continue;
    const auto& payload = member(attachment, "payload");
    message.files.push_back({text_of(member(payload, "name")), text_of(member(payload, "url"))});
  }
  if (message.files.empty() && raw["event_name"] == "user_send_group_image") {
    message.files.emplace_back();
  }
  return message;
}

void read_zalo_event(const Json& raw, Event& event) {
  const auto name = text_of(member(raw, "event_name"));
  if (constexpr std::string_view in_group = "user_send_group_"; name.starts_with(in_group)) {
    event.chat = id_at(member(raw, "recipient"), "id");
    const auto kind = name.substr(in_group.size());
    if (kind == "sticker" || kind == "gif") return;
    if (kind != "text" && kind != "link" && kind != "image" && kind != "file") {
      throw std::invalid_argument("It is a message of the kind " + kind + ".");
    }
    event.what = zalo_message(raw);
  } else if (raw.contains("group_id")) {
    event.chat = id_at(raw, "group_id");
    event.title = text_of(member(raw, raw.contains("group_name") ? "group_name" : "name"));
  } else if (!name.starts_with("oa_") && !name.starts_with("user_") && !name.ends_with("follow")) {
    // Those are echoes of our own sends, and the account's one-to-one chats, which are not ours.
    throw std::invalid_argument("It is an event of the kind " + name + ".");
  }
}

// The webhook reports what cannot be read, so here it is only left out.
void read_zalo_history(const Json& raw, Event& event) {
  const auto type = text_of(member(raw, "type"));
  const bool has_file = type == "photo" || type == "image" || type == "file";
  if (integer_of(member(raw, "src")) == 0 || (type != "text" && !has_file)) return;
  Message message{.id = id_at(raw, "message_id"),
                  .sender = id_at(raw, "from_id"),
                  .sender_name = text_of(member(raw, "from_display_name")),
                  .sent_at = time_at(raw, "time", core::Duration(1)),
                  .text = text_of(member(raw, "message"))};
  if (message.text.empty()) message.text = text_of(member(raw, "description"));
  if (has_file) message.files.push_back({.source = text_of(member(raw, "url"))});
  event.what = message;
}

class ZaloOa : public Channel {
 public:
  ZaloOa(const Settings& settings, Sessions& sessions, const core::Clock& clock)
      : settings_(settings), api_(settings, sessions, clock) {}

  Traits traits() const override {
    return {.fields = {{"app_id", digits, "digits"},
                       {"oa_id", digits, "digits"},
                       {"app_secret", one_word, "the app's secret key"},
                       {"oa_secret_key", one_word, "the key on the app's webhook page"},
                       {"refresh_token", one_word, "a refresh token that has not been used"}},
            .webhook_bytes_max = std::size_t{1} << 20,
            .listens = true,
            // Its history has no stated end.
            .keeps_messages = core::Duration::max(),
            .chat_spacing = std::chrono::seconds(1),
            .session_spacing = std::chrono::seconds(1)};
  }

  // A plain hash, not an HMAC.
  bool is_genuine(const Session& session, const core::Request& request) const override {
    const auto body = read_json(request.body).value_or(Json());
    const auto& stamp = member(body, "timestamp");
    auto given = request.header("x-zevent-signature");
    if (given.starts_with("mac=")) given.remove_prefix(4);
    const auto signed_text =
        fmt::format("{}{}{}{}", session["app_id"], request.body,
                    stamp.is_string() || stamp.is_number_integer() ? text_of(stamp) : "",
                    session["oa_secret_key"]);
    return core::same_secret(given, core::sha256(signed_text));
  }

  Events translate(const Session& session, const Json& body) const override {
    Events events;
    // One app can serve several accounts, and gets them all at one address.
    const auto& account = member(body, "oa_id");
    if (account.is_string() && account != session["oa_id"]) return events;
    read_event(events, body, std::bind_front(read_zalo_event, std::cref(body)));
    return events;
  }

  // Zalo repeats a webhook only if it could not connect, so every round reads the history too.
  core::Duration listen(const Session& session, Listener& listener) const override {
    get(session, "/v2.0/oa/getoa", listener);
    for (const auto& chat : listener.bound_chats()) {
      try {
        catch_up(session, chat, listener);
      } catch (const Trouble& trouble) {
        // One group that has lapsed must not stop the others.
        if (trouble.kind != Trouble::Kind::refused) throw;
        listener.take(
            {{chat.chat, "", NotUnderstood{trouble.what(), "The history of " + chat.chat}}});
      }
    }
    return settings_.check;
  }

  std::string fetch(const Session&, const std::string& source,
                    const std::stop_token& stop) const override {
    return download(settings_, {.url = source, .stop = stop}, settings_.zalo_media_hosts);
  }

  // A group message cannot quote.
  std::string send(const Session& session, const Outgoing& outgoing) const override {
    Json message = {{"text", outgoing.text}};
    if (!outgoing.photo.empty()) prepare([&] { message = photo_message(session, outgoing.photo); });
    const Json body = {{"recipient", {{"group_id", outgoing.chat}}}, {"message", message}};
    const auto sent = api_.call(session, call_to(settings_, "/v3.0/oa/group/message", body));
    return text_of(member(sent, "message_id"));
  }

 private:
  Json get(const Session& session, const std::string& path, const Listener& listener) const {
    auto call = call_to(settings_, path);
    call.stop = listener.stop;
    return api_.call(session, call);
  }

  // The history comes newest first. It is stored only when whole, so that albums are not split.
  void catch_up(const Session& session, const BoundChat& chat, Listener& listener) const {
    Events events;
    Json previous;
    for (bool has_more = true; has_more;) {
      listener.rest(settings_.paced(history_spacing));
      const auto page =
          get(session,
              fmt::format("/v3.0/oa/group/conversation?group_id={}&offset={}&count=10",
                          core::url_encode(chat.chat), events.size()),
              listener);
      has_more = !page.empty() && page != std::exchange(previous, page);
      for (const auto& raw : page) {
        if (integer_of(member(raw, "time")) < core::unix_ms(chat.since)) {
          has_more = false;
          continue;
        }
        read_event(events, raw, [&](Event& event) {
          event.chat = chat.chat;
          read_zalo_history(raw, event);
        });
      }
    }
    std::ranges::reverse(events);
    listener.take(events);
  }

  Json photo_message(const Session& session, const std::string& jpeg) const {
    auto call = call_to(settings_, "/v2.0/oa/upload/image");
    call.form = {photo_upload("file", jpeg)};
    const Json image = {{"media_type", "image"},
                        {"attachment_id", api_.call(session, call).at("attachment_id")}};
    const Json payload = {{"template_type", "media"}, {"elements", Json::array({image})}};
    return {{"attachment", {{"type", "template"}, {"payload", payload}}}};
  }

  const Settings& settings_;
  ZaloApi api_;
};

}  // namespace

std::unique_ptr<Channel> make_zalo_oa(const Settings& settings, Sessions& sessions,
                                      const core::Clock& clock) {
  return std::make_unique<ZaloOa>(settings, sessions, clock);
}

}  // namespace gateway
