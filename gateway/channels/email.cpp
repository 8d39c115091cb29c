// E-mail through an SMTP server, for alerts. It only sends.
#include <fmt/chrono.h>

#include "core/base/crypto.hpp"
#include "gateway/channels/calling.hpp"
#include "gateway/channels/channels.hpp"
#include "gateway/text.hpp"

namespace gateway {
namespace {

// The text's first line, in words of the length that RFC 2047 allows.
std::string mail_subject(std::string_view text) {
  constexpr std::size_t letters_in_a_word = 11;
  const auto line = storable(text.substr(0, text.find('\n')), 100);
  std::string subject;
  for (std::string_view rest = line; !rest.empty();) {
    const auto word = storable(rest, letters_in_a_word);
    subject +=
        fmt::format("{}=?UTF-8?B?{}?=", subject.empty() ? "" : "\r\n ", core::to_base64(word));
    rest.remove_prefix(word.size());
  }
  return subject;
}

// All of the text is encoded, so none of it can become a header.
std::string mail_message(const std::string& from, const Outgoing& outgoing, core::Time now) {
  auto message = fmt::format(
      "From: {}\r\nTo: {}\r\nSubject: {}\r\nDate: {:%a, %d %b %Y %H:%M:%S} +0000\r\n"
      "Message-ID: <{}{}>\r\nAuto-Submitted: auto-generated\r\nMIME-Version: 1.0\r\n"
      "Content-Type: text/plain; charset=utf-8\r\nContent-Transfer-Encoding: base64\r\n\r\n",
      from, outgoing.chat, mail_subject(outgoing.text), fmt::gmtime(core::unix_ms(now) / 1000),
      core::new_secret(), from.substr(from.find('@')));
  constexpr std::size_t line_length = 76;
  const auto body = core::to_base64(outgoing.text);
  for (std::size_t at = 0; at < body.size(); at += line_length) {
    message += body.substr(at, line_length) + "\r\n";
  }
  return message;
}

class Email : public Channel {
 public:
  Email(const Settings& settings, const core::Clock& clock) : settings_(settings), clock_(clock) {}

  Traits traits() const override {
    return {.fields = {{"url", R"(smtps?://[\w.:\[\]-]+/?)", "smtp://HOST:PORT or smtps://HOST"},
                       {"from", address_pattern, "an e-mail address"},
                       {"username", R"(\PC+)", "one line", false},
                       {"password", R"(\PC+)", "one line", false}},
            .has_groups = false,
            .chat_pattern = address_pattern,
            .text_units_max = 100'000,
            .marks = ""};
  }

  std::string send(const Session& session, const Outgoing& outgoing) const override {
    const auto sent =
        core::send_mail({.url = session["url"],
                         .user = session["username"],
                         .password = session["password"],
                         .from = session["from"],
                         .to = outgoing.chat,
                         .message = mail_message(session["from"], outgoing, clock_.now()),
                         .timeout = settings_.call_timeout,
                         .is_trusted = settings_.network.trusts(session["url"])});
    if (!sent) throw trouble_of(sent.error());
    return "";
  }

 private:
  static constexpr const char* address_pattern = R"([\w.+'-]{1,64}@[A-Za-z0-9.-]{1,135})";

  const Settings& settings_;
  const core::Clock& clock_;
};

}  // namespace

std::unique_ptr<Channel> make_email(const Settings& settings, const core::Clock& clock) {
  return std::make_unique<Email>(settings, clock);
}

}  // namespace gateway
