// WhatsApp's Cloud API.
#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/crypto.hpp"
#include "gateway/channels/calling.hpp"
#include "gateway/channels/channels.hpp"
#include "gateway/channels/reading.hpp"

namespace gateway {
namespace {

using core::Json;

// An error comes with the answer or in a later status, and only its code says what it means.
Trouble whatsapp_trouble(const Json& error, Trouble::Kind otherwise) {
  static constexpr auto passing = std::to_array({4, 80007, 130429, 131016, 131056});
  const auto code = integer_of(member(error, "code"));
  auto kind = code == 190 ? Trouble::Kind::credentials : otherwise;
  if (std::ranges::count(passing, code) != 0) kind = Trouble::Kind::passing;
  const auto& words = member(error, error.contains("message") ? "message" : "title");
  // A rate is counted over at least this long.
  const std::chrono::seconds wait(code == 131056 ? 6 : 0);
  return {kind, fmt::format("WhatsApp gave the error {}: {}.", code, text_of(words)), wait};
}

// A user who hides their number has only a user id, so that is the one that is always there.
std::string whatsapp_sender(const Json& raw) {
  return id_at(raw, raw.contains("from_user_id") ? "from_user_id" : "from");
}

std::string whatsapp_name(const Json& value, const std::string& sender) {
  for (const auto& contact : member(value, "contacts")) {
    if (member(contact, "user_id") == sender || member(contact, "wa_id") == sender) {
      return text_of(member(member(contact, "profile"), "name"));
    }
  }
  return "";
}

// `raw` has a type, and a member of that name.
void read_whatsapp_content(const Json& raw, Message& message) {
  const auto type = text_of(member(raw, "type"));
  const auto& content = member(raw, type.c_str());
  if (type == "text") {
    message.text = text_of(member(content, "body"));
  } else if (type == "image" || type == "document") {
    message.text = text_of(member(content, "caption"));
    message.files.push_back({text_of(member(content, "filename")), text_of(member(content, "id")),
                             text_of(member(content, "sha256"))});
  } else {
    throw std::invalid_argument("It is a message of the type " + type + ".");
  }
}

void read_whatsapp_message(const Json& value, const Json& raw, Event& event) {
  const bool in_group = raw.contains("group_id");
  if (in_group) event.chat = id_at(raw, "group_id");
  const auto sender = whatsapp_sender(raw);
  const auto name = whatsapp_name(value, sender);
  if (!in_group) event = {raw.contains("from") ? id_at(raw, "from") : sender, name};
  const auto type = text_of(member(raw, "type"));
  if (type == "sticker" || type == "reaction" || type == "system") return;
  const auto sent_at = time_at(raw, "timestamp", std::chrono::seconds(1));
  if (type == "revoke") {
    event.what = Recall{id_at(member(raw, "revoke"), "original_message_id")};
  } else if (type == "edit") {
    Edit edit{{id_at(member(raw, "edit"), "original_message_id")}, sent_at};
    read_whatsapp_content(member(raw["edit"], "message"), edit.message);
    event.what = edit;
  } else {
    Message message{id_at(raw, "id"), sender, name, sent_at};
    message.quoted = text_of(member(member(raw, "context"), "id"));
    read_whatsapp_content(raw, message);
    event.what = message;
  }
}

void read_whatsapp_status(const Json& raw, Event& event) {
  Report report{text_of(member(raw, "biz_opaque_callback_data")), {.id = id_at(raw, "id")}};
  const auto& status = member(raw, "status");
  if (status == "failed") {
    const auto& errors = member(raw, "errors");
    const auto trouble =
        whatsapp_trouble(errors.empty() ? Json() : errors.front(), Trouble::Kind::refused);
    report.receipt.outcome = trouble.kind == Trouble::Kind::refused
                                 ? core::Receipt::Outcome::refused
                                 : core::Receipt::Outcome::failed;
    report.receipt.problem = trouble.what();
    report.receipt.retry_after = trouble.retry_after;
  } else if (status != "sent" && status != "delivered" && status != "read") {
    return;
  }
  event.what = report;
}

// One delivery can hold many of each, and one that we cannot read must not cost the others.
void read_whatsapp_change(const Json& value, Events& events) {
  for (const auto& raw : member(value, "messages")) {
    read_event(events, raw, [&](Event& event) { read_whatsapp_message(value, raw, event); });
  }
  for (const auto& raw : member(value, "statuses")) {
    read_event(events, raw, [&](Event& event) { read_whatsapp_status(raw, event); });
  }
  for (const auto& raw : member(value, "groups")) {
    read_event(events, raw, [&](Event& event) {
      event.chat = id_at(raw, "group_id");
      event.title = text_of(raw.contains("subject") ? raw["subject"]
                                                    : member(member(raw, "group_subject"), "text"));
    });
  }
}

class WhatsApp : public Channel {
 public:
  explicit WhatsApp(const Settings& settings) : settings_(settings) {}

  Traits traits() const override {
    return {.fields = {{"phone_number_id", digits, "digits"},
                       {"access_token", one_word, "a system user's token"},
                       {"app_secret", one_word, "the app's secret"},
                       {"verify_token", one_word, "a word of your choice, also given to Meta"}},
            .webhook_bytes_max = std::size_t{4} << 20,
            .listens = true,
            .keeps_messages = std::chrono::days(7),
            .text_units_max = 4096,
            .marks = "@*_~`",
            .chat_spacing = std::chrono::seconds(6),
            .session_spacing = core::Duration(15)};
  }

  bool is_genuine(const Session& session, const core::Request& request) const override {
    return core::same_secret(request.header("x-hub-signature-256"),
                             "sha256=" + core::hmac_sha256(session["app_secret"], request.body));
  }

  std::optional<std::string> challenge(const Session& session,
                                       const core::Request& request) const override {
    if (request.parameter("hub.mode") != "subscribe" ||
        !core::same_secret(request.parameter("hub.verify_token"), session["verify_token"])) {
      return std::nullopt;
    }
    return std::string(request.parameter("hub.challenge"));
  }

  Events translate(const Session& session, const Json& body) const override {
    Events events;
    bool is_anothers = false;
    for (const auto& entry : member(body, "entry")) {
      for (const auto& change : member(entry, "changes")) {
        // One app can serve several numbers, and gets them all at one address.
        const auto& value = member(change, "value");
        const auto& number = member(member(value, "metadata"), "phone_number_id");
        if (number.is_null() || number == session["phone_number_id"]) {
          read_whatsapp_change(value, events);
        } else {
          is_anothers = true;
        }
      }
    }
    if (events.empty() && !is_anothers) {
      events.push_back({.what = NotUnderstood{"It has no message, status or group.", body.dump()}});
    }
    return events;
  }

  core::Duration listen(const Session& session, Listener& listener) const override {
    auto call = graph(session, session["phone_number_id"]);
    call.stop = listener.stop;
    result_of(call);
    return settings_.check;
  }

  // A link lasts five minutes and the id a week, so a link that is refused is asked for once more.
  std::string fetch(const Session& session, const std::string& source,
                    const std::stop_token& stop) const override {
    auto lookup = graph(session, core::url_encode(source));
    lookup.stop = stop;
    for (bool is_renewed = false;; is_renewed = true) {
      const auto url = text_of(result_of(lookup).at("url"));
      try {
        return download(settings_, {.url = url, .headers = lookup.headers, .stop = stop},
                        settings_.whatsapp_media_hosts);
      } catch (const Trouble& trouble) {
        if (is_renewed || trouble.kind != Trouble::Kind::refused) throw;
      }
    }
  }

  std::string send(const Session& session, const Outgoing& outgoing) const override {
    const bool to_person = RE2::FullMatch(outgoing.chat, R"(\d+|[A-Z]{2}\..+)");
    Json message = {{"messaging_product", "whatsapp"},
                    {"recipient_type", to_person ? "individual" : "group"},
                    {"to", outgoing.chat},
                    {"type", outgoing.photo.empty() ? "text" : "image"},
                    {"biz_opaque_callback_data", outgoing.key}};
    if (outgoing.photo.empty()) {
      message["text"] = {{"body", outgoing.text}};
    } else {
      prepare([&] { message["image"] = {{"id", upload(session, outgoing.photo)}}; });
    }
    if (!outgoing.quote.empty()) message["context"] = {{"message_id", outgoing.quote}};
    const auto sent = result_of(graph(session, session["phone_number_id"] + "/messages", message));
    return id_at(sent.at("messages").at(0), "id");
  }

 private:
  core::Call graph(const Session& session, const std::string& path, const Json& body = {}) const {
    auto call = call_to(settings_, settings_.whatsapp_url + "/" + path, body);
    call.headers["Authorization"] = "Bearer " + session["access_token"];
    return call;
  }

  static Json result_of(const core::Call& call) {
    const auto answer = ask(call);
    if (answer.status == 200 && !answer.body.contains("error")) return answer.body;
    auto trouble = whatsapp_trouble(member(answer.body, "error"), kind_of_status(answer.status));
    trouble.retry_after = std::max(trouble.retry_after, answer.retry_after);
    throw Trouble(trouble);
  }

  std::string upload(const Session& session, const std::string& jpeg) const {
    auto call = graph(session, session["phone_number_id"] + "/media");
    call.form = {
        {"messaging_product", "whatsapp"}, {"type", "image/jpeg"}, photo_upload("file", jpeg)};
    return id_at(result_of(call), "id");
  }

  const Settings& settings_;
};

}  // namespace

std::unique_ptr<Channel> make_whatsapp(const Settings& settings) {
  return std::make_unique<WhatsApp>(settings);
}

}  // namespace gateway
