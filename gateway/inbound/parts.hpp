// Writing to the table of parts. Each of these is harmless to repeat, and belongs in a transaction.
#pragma once

#include <string>

#include "core/db/connection.hpp"
#include "gateway/event.hpp"

namespace gateway {

// A bound chat.
struct Place {
  std::string key_of(std::string_view message) const { return chat + "/" + std::string(message); }

  core::Id tenant;
  std::string channel;
  std::string group;
  std::string chat;
};

// Adds a part for each file, or one for a text. `hashes` are those of the files, "" where not
// stored.
void add_message(core::Connection& db, const Place& place, const Message& message,
                 const std::vector<std::string>& hashes, core::Time now);

// A message that still waits is changed where it lies. One that has gone gets an amendment.
void edit_message(core::Connection& db, const Place& place, const Edit& edit, core::Time now);
void recall_message(core::Connection& db, const Place& place, const std::string& id,
                    core::Time now);

// Notes a message that Quayside sent, so that a reply to it can name its effect.
void add_own_message(core::Connection& db, const Place& place, const std::string& id,
                     const std::string& effect_key, core::Time now);

// The channel's id of the message that heads an envelope, if that is in this chat; or "".
std::string message_to_quote(core::Connection& db, const Place& place, const std::string& envelope);

}  // namespace gateway
