// What a channel can tell us, in the same form from each. Ids are the channel's own.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/ports/destination.hpp"

namespace gateway {

// It has a source to fetch it from, or its bytes, or the reason why it is lost.
struct File {
  std::string name{};
  // Whatever the channel's `fetch` needs.
  std::string source{};
  // The same for the same content, where the channel says. It shows whether an edit changed the
  // file.
  std::string mark{};
  std::optional<std::string> bytes{};
  std::string lost{};
};

struct Message {
  std::string id;
  std::string sender{};
  std::string sender_name{};
  core::Time sent_at{};
  std::string text{};
  std::vector<File> files{};
  std::string quoted{};
  // Each is empty or 0 where the channel does not say.
  std::string album{};
  std::int64_t album_size = 0;
  std::int64_t place = 0;
};

// The message as it now is. A channel that gives only the new text leaves `sent_at` at zero.
struct Edit {
  Message message;
  core::Time edited_at;
};

struct Recall {
  std::string id;
};

// The chat goes on under a new id.
struct Move {
  std::string to;
};

struct NotUnderstood {
  std::string problem;
  std::string body;
};

// What became of the send with this key.
struct Report {
  std::string key;
  core::Receipt receipt;
};

// From a source that knows its own health.
struct Status {
  bool is_up;
  bool needs_login;
  std::string problem;
  std::string qr;
};

struct Gap {
  core::Time from;
  core::Time to;
  std::string cause;
  bool recovered = false;
};

struct Event {
  // Empty if it concerns no chat. With no more than this, the event says that the chat exists.
  std::string chat{};
  std::string title{};
  std::variant<std::monostate, Message, Edit, Recall, Move, NotUnderstood, Report, Status, Gap>
      what{};
};

using Events = std::vector<Event>;

}  // namespace gateway
