// The durable hand-over from the gateway to intake.
#pragma once

#include <string>
#include <vector>

#include "core/base/json.hpp"
#include "core/db/connection.hpp"

namespace core {

struct Attachment {
  // Its key in the EvidenceStore.
  std::string hash;
  std::string name;
};
QUAYSIDE_JSON(Attachment, hash, name)

// A text or a whole album, in the same form from every channel. It names no tenant: that comes
// from the channel session.
struct Envelope {
  std::string group;
  // The channel's own id, unique within the group.
  std::string id;
  std::string sender;
  std::string text;
  std::vector<Attachment> photos;
  // What the channel shows for the sender, where `sender` is only an id.
  std::string sender_name{};
  // The id of the message that it replies to. For one that Quayside sent, the effect's key.
  std::string quoted{};
  // The id of the sender's own message that it adds a late part to, edits or recalls.
  std::string amends{};
  bool recalls = false;
};
QUAYSIDE_JSON(Envelope, group, id, sender, text, photos, sender_name, quoted, amends, recalls)

struct InboxItem {
  Id tenant;
  std::string channel;
  Envelope envelope;
  Time received_at;
};

void add_to_inbox(Connection& db, const InboxItem& item);

// Removes and returns the oldest items, skipping those that another node holds. Call it in the
// transaction that stores them.
std::vector<InboxItem> take_from_inbox(Connection& db, int limit);

}  // namespace core
