// The chats that sessions have seen. A chat's group is named "session:chat" after the id that the
// chat first had, and keeps that name when the chat is renamed or moves.
#pragma once

#include <optional>
#include <string>

#include "gateway/channel.hpp"

namespace gateway {

struct GroupName {
  // Nothing for a name with no colon, which is a group of the built-in chat.
  static std::optional<GroupName> parse(std::string_view name);

  std::string session;
  std::string chat;
};

struct SeenChat {
  std::string group;
  // Nothing until an operator has bound the group.
  std::optional<core::Time> bound_at;
};

// Notes the chat and, if one is given, its title.
SeenChat see_chat(core::Connection& db, const Session& session, const std::string& chat,
                  std::string_view title = "");

// From now on, the chat `to` is the group of the chat `from`. Harmless to repeat.
void move_chat(core::Connection& db, const Session& session, const std::string& from,
               const std::string& to);

// The id that a chat has now.
std::string current_chat(core::Connection& db, const Session& session, const std::string& chat);

// Each since it was bound.
std::vector<BoundChat> bound_chats(core::Connection& db, const Session& session);

}  // namespace gateway
