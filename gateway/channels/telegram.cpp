// Telegram's Bot API, by long polling or by webhook.
#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "core/base/crypto.hpp"
#include "core/base/text.hpp"
#include "gateway/channels/calling.hpp"
#include "gateway/channels/channels.hpp"
#include "gateway/channels/reading.hpp"

namespace gateway {
namespace {

using core::Json;
using std::chrono::seconds;

constexpr seconds poll_wait(25);

// Joins, pins, stickers and the like: understood, and of no use to us.
bool is_telegram_chatter(const Json& message) {
  static constexpr auto kinds = std::to_array(
      {"sticker", "animation", "dice", "poll", "new_chat_members", "left_chat_member",
       "new_chat_title", "new_chat_photo", "delete_chat_photo", "group_chat_created",
       "supergroup_chat_created", "pinned_message", "message_auto_delete_timer_changed",
       "forum_topic_created", "forum_topic_edited", "video_chat_started", "video_chat_ended"});
  return std::ranges::any_of(kinds, [&](const char* kind) { return message.contains(kind); });
}

// Of a user or a chat.
std::string telegram_name(const Json& who) {
  if (who.contains("title")) return text_of(who["title"]);
  const auto last = text_of(member(who, "last_name"));
  return text_of(member(who, "first_name")) + (last.empty() ? "" : " " + last);
}

File telegram_file(const Json& file) {
  return {text_of(member(file, "file_name")), text_of(member(file, "file_id")),
          text_of(member(file, "file_unique_id"))};
}

Message telegram_message(const Json& raw) {
  // For an anonymous admin, `from` is a stand-in that all such share.
  const auto& sender = member(raw, raw.contains("sender_chat") ? "sender_chat" : "from");
  Message message{.id = id_at(raw, "message_id"),
                  .sender = id_at(sender, "id"),
                  .sender_name = telegram_name(sender),
                  .sent_at = time_at(raw, "date", seconds(1)),
                  .text = text_of(member(raw, raw.contains("text") ? "text" : "caption")),
                  .album = text_of(member(raw, "media_group_id")),
                  .place = integer_of(raw["message_id"])};
  // In a forum, every message replies to the start of its topic.
  if (const auto& reply = member(raw, "reply_to_message"); !reply.contains("forum_topic_created")) {
    message.quoted = text_of(member(reply, "message_id"));
  }
  if (raw.contains("document")) message.files.push_back(telegram_file(raw["document"]));
  if (const auto& sizes = member(raw, "photo"); !sizes.is_null()) {
    const auto narrower = [](const Json& one, const Json& other) {
      return member(one, "width") < member(other, "width");
    };
    const auto largest = std::ranges::max_element(sizes, narrower);
    message.files.push_back(largest == sizes.end() ? File() : telegram_file(*largest));
  }
  return message;
}

void read_telegram_update(const Json& update, Event& event) {
  // Each update has its id and one other member.
  const auto body = std::ranges::find_if(update, &Json::is_object);
  if (body == update.end()) throw std::invalid_argument("The update is empty.");
  const auto& raw = *body;
  event.chat = id_at(member(raw, "chat"), "id");
  event.title = telegram_name(raw["chat"]);
  if (body.key() == "my_chat_member" || body.key().starts_with("message_reaction")) return;
  if (body.key() != "message" && body.key() != "edited_message") {
    throw std::invalid_argument("It is an update of the kind " + body.key() + ".");
  }
  if (raw.contains("migrate_to_chat_id")) {
    event.what = Move{id_at(raw, "migrate_to_chat_id")};
  } else if (raw.contains("migrate_from_chat_id")) {
    event.what = Move{std::exchange(event.chat, id_at(raw, "migrate_from_chat_id"))};
  } else if (is_telegram_chatter(raw)) {
    return;
  } else if (body.key() == "message") {
    event.what = telegram_message(raw);
  } else if (raw.contains("text") || raw.contains("photo") || raw.contains("document")) {
    event.what = Edit{telegram_message(raw), time_at(raw, "edit_date", seconds(1))};
  }
}

class Telegram : public Channel {
 public:
  Telegram(const Settings& settings, const core::Clock& clock)
      : settings_(settings), clock_(clock) {}

  Traits traits() const override {
    return {.fields = {{"token", R"(\d+:[\w-]+)", "the bot's token, as BotFather gave it"},
                       {"mode", "polling|webhook", "polling or webhook", false}},
            .webhook_bytes_max = std::size_t{1} << 20,
            .listens = true,
            .keeps_messages = std::chrono::hours(24),
            .text_units_max = 4096,
            // Under 20 a minute in a group, and 30 a second in all.
            .chat_spacing = core::Duration(3100),
            .session_spacing = core::Duration(35)};
  }

  bool has_webhook(const Session& session) const override { return session["mode"] == "webhook"; }

  bool is_genuine(const Session& session, const core::Request& request) const override {
    return core::same_secret(request.header("x-telegram-bot-api-secret-token"),
                             hook_secret(session));
  }

  Events translate(const Session&, const Json& update) const override {
    Events events;
    read_event(events, update, std::bind_front(read_telegram_update, std::cref(update)));
    return events;
  }

  core::Duration listen(const Session& session, Listener& listener) const override {
    if (!has_webhook(session)) {
      poll(session, listener);
      return {};
    }
    keep_webhook(session, listener);
    return settings_.check;
  }

  // The link is asked for anew on each try, so it cannot have expired.
  std::string fetch(const Session& session, const std::string& source,
                    const std::stop_token& stop) const override {
    const auto file = result_of(method(session, "getFile", {{"file_id", source}}, stop));
    const auto url = fmt::format("{}/file/bot{}/{}", settings_.telegram_url, session["token"],
                                 text_of(file.at("file_path")));
    return download(settings_, {.url = url, .is_trusted = true, .stop = stop},
                    {core::origin_of(settings_.telegram_url).value().host});
  }

  std::string send(const Session& session, const Outgoing& outgoing) const override {
    auto call = method(session, "sendPhoto");
    if (outgoing.photo.empty()) {
      call = method(session, "sendMessage", text_message(outgoing));
    } else {
      call.form = {{"chat_id", outgoing.chat}, photo_upload("photo", outgoing.photo)};
    }
    const auto id = text_of(member(result_of(call), "message_id"));
    return id == "0" ? "" : id;
  }

 private:
  static std::string hook_secret(const Session& session) {
    return core::hmac_sha256(session["token"], session.hook);
  }

  static Json wanted_updates() { return {"message", "edited_message", "my_chat_member"}; }

  // With no parse_mode, the text is only text.
  static Json text_message(const Outgoing& outgoing) {
    Json message = {{"chat_id", outgoing.chat},
                    {"text", outgoing.text},
                    {"link_preview_options", {{"is_disabled", true}}}};
    if (const auto id = core::parse_integer(outgoing.chat)) message["chat_id"] = *id;
    if (const auto id = core::parse_integer(outgoing.quote)) {
      message["reply_parameters"] = {{"message_id", *id}, {"allow_sending_without_reply", true}};
    }
    return message;
  }

  core::Call method(const Session& session, const char* name, const Json& body = {},
                    const std::stop_token& stop = {}) const {
    auto call =
        call_to(settings_,
                fmt::format("{}/bot{}/{}", settings_.telegram_url, session["token"], name), body);
    call.stop = stop;
    return call;
  }

  static Json result_of(const core::Call& call) {
    const auto answer = ask(call);
    if (member(answer.body, "ok") == true) return answer.body.at("result");
    const auto& hints = member(answer.body, "parameters");
    const auto description = text_of(member(answer.body, "description"));
    const seconds wait(
        std::clamp<std::int64_t>(integer_of(member(hints, "retry_after")), 0, 86'400));
    Trouble trouble(kind_of_status(answer.status),
                    fmt::format("Telegram answered {}: {}.", answer.status, description),
                    std::max<core::Duration>(wait, answer.retry_after));
    trouble.moved_to = text_of(member(hints, "migrate_to_chat_id"));
    throw Trouble(trouble);
  }

  // An offset confirms all updates below it, so it is sent only once they are stored, and only
  // once: after an idle week, ids start again at random. Without one, nothing is confirmed.
  void poll(const Session& session, Listener& listener) const {
    auto& notes = listener.notes;
    const bool was_polling = std::exchange(notes["polling"], false) == true;
    if (!was_polling) result_of(method(session, "deleteWebhook", Json::object(), listener.stop));
    // The first answer is asked for at once, to show the session's health.
    Json query = {{"timeout", was_polling ? poll_wait.count() : 0},
                  {"limit", 100},
                  {"allowed_updates", wanted_updates()}};
    if (notes.contains("offset")) query["offset"] = notes["offset"];
    auto call = method(session, "getUpdates", query, listener.stop);
    call.timeout += poll_wait;
    const auto updates = result_of(call);
    notes.erase("offset");
    for (const auto& update : updates) {
      listener.take(translate(session, update));
      notes["offset"] = integer_of(member(update, "update_id")) + 1;
    }
    notes["polling"] = true;
  }

  void keep_webhook(const Session& session, Listener& listener) const {
    const auto info =
        listener.notes.contains("set")
            ? result_of(method(session, "getWebhookInfo", Json::object(), listener.stop))
            : Json();
    if (member(info, "url") != listener.webhook_url) {
      const Json webhook = {{"url", listener.webhook_url},
                            {"secret_token", hook_secret(session)},
                            {"allowed_updates", wanted_updates()}};
      result_of(method(session, "setWebhook", webhook, listener.stop));
      listener.notes["set"] = true;
    } else if (integer_of(member(info, "pending_update_count")) > 0 &&
               info.contains("last_error_date") &&
               clock_.now() - time_at(info, "last_error_date", seconds(1)) < settings_.gap) {
      throw Trouble(Trouble::Kind::passing, "Telegram cannot deliver to the webhook: " +
                                                text_of(member(info, "last_error_message")) + ".");
    }
  }

  const Settings& settings_;
  const core::Clock& clock_;
};

}  // namespace

std::unique_ptr<Channel> make_telegram(const Settings& settings, const core::Clock& clock) {
  return std::make_unique<Telegram>(settings, clock);
}

}  // namespace gateway
