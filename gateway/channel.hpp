// The seam between the gateway and a chat service. A channel only translates: storing, assembling,
// retrying, pacing and splitting are the gateway's.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <stop_token>

#include "core/http/http.hpp"
#include "gateway/event.hpp"
#include "gateway/sessions/sessions.hpp"

namespace gateway {

// Why a call to a channel did not succeed. Channels throw it, and `attempt` catches it.
struct Trouble : std::runtime_error {
  enum class Kind {
    passing,      // nothing happened, and another try may work
    credentials,  // nothing happened, and nothing will until a person mends the session
    refused,      // nothing happened, and it never will
    in_doubt,     // it may have happened
  };

  Trouble(Kind why, const std::string& problem, core::Duration wait = {})
      : std::runtime_error(problem), kind(why), retry_after(wait) {}

  Kind kind;
  core::Duration retry_after;
  // The chat's new id, if that is the trouble.
  std::string moved_to;
};

// One send: a text or a photo.
struct Outgoing {
  std::string key;
  std::string chat;
  std::string text{};
  // A JPEG.
  std::string photo{};
  // The id of a message in that chat, or "".
  std::string quote{};
};

struct BoundChat {
  std::string chat;
  // Messages from before this have been heard, or are none of our business.
  core::Time since;
};

// What a listening channel works with.
struct Listener {
  std::string webhook_url;
  // Returns once the events are durable.
  std::function<void(const Events&)> take;
  std::function<std::vector<BoundChat>()> bound_chats;
  // Returns early on a stop.
  std::function<void(core::Duration)> rest;
  std::stop_token stop;
  // The channel's own, from round to round. A restart or a change of the session empties it.
  core::Json notes = core::Json::object();
};

// Safe to share between threads.
class Channel {
 public:
  // A member of a session's config. All are strings.
  struct Field {
    const char* name;
    // What it must match, as a regular expression and in words.
    const char* pattern;
    const char* described;
    bool is_required = true;
  };

  struct Traits {
    std::vector<Field> fields;
    // False if any address may be written to, with no group bound to it.
    bool has_groups = true;
    const char* chat_pattern = R"(\PC{1,200})";
    // 0 if it has no webhook.
    std::size_t webhook_bytes_max = 0;
    // Whether it has a `listen`.
    bool listens = false;
    // How long it keeps messages for us while we are away.
    core::Duration keeps_messages{};
    // In UTF-16 units, which is how the services count.
    std::size_t text_units_max = 2000;
    // What makes a mention or a style at the start of a word.
    std::string_view marks = "@";
    core::Duration chat_spacing{};
    core::Duration session_spacing{};
  };

  virtual ~Channel() = default;

  virtual Traits traits() const = 0;

  // For what the fields' patterns cannot say.
  virtual core::Result<void> check(const core::Json&) const { return {}; }

  virtual bool has_webhook(const Session&) const { return traits().webhook_bytes_max != 0; }
  virtual bool is_genuine(const Session&, const core::Request&) const { return false; }

  // The answer to a GET on the webhook, by which a service tests it.
  virtual std::optional<std::string> challenge(const Session&, const core::Request&) const {
    return std::nullopt;
  }

  // Reads a webhook's body. What it cannot read becomes a NotUnderstood, so it does not throw.
  virtual Events translate(const Session&, const core::Json&) const { return {}; }

  // One round of polling, catching up or checking. Returns how long to rest before the next.
  virtual core::Duration listen(const Session&, Listener&) const { return {}; }

  // The bytes of a File's source.
  virtual std::string fetch(const Session&, const std::string&, const std::stop_token&) const {
    throw Trouble(Trouble::Kind::refused, "This channel has no files to fetch.");
  }

  // Asks for a new QR code, which comes in a Status.
  virtual void start_login(const Session&) const {
    throw Trouble(Trouble::Kind::refused, "This kind of channel has no QR login.");
  }

  // Returns the new message's id, or "" if the channel gives none.
  virtual std::string send(const Session& session, const Outgoing& outgoing) const = 0;
};

// By kind.
using Channels = std::map<std::string, std::unique_ptr<const Channel>, std::less<>>;

// Runs a call to a channel, and returns its trouble if it had any, with the session's secrets
// blotted out. An answer that cannot be read leaves the call in doubt.
std::optional<Trouble> attempt(const Session& session, const std::function<void()>& call);

// Fails, naming the member, unless the config has the channel's fields and no others.
core::Result<void> check_config(const Channel& channel, const core::Json& config);

}  // namespace gateway
