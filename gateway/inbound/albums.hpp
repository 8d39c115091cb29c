// Deciding which of one sender's waiting parts belong together, and which may go. It is pure.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/mail/inbox.hpp"

namespace gateway {

// Photos with no album id are one album while they were sent this close together. So is a text
// that follows an album with no caption.
inline constexpr std::chrono::seconds album_gap(15);

struct Part {
  enum class FileState { none, wanted, stored, lost };

  core::Id id = 0;
  std::string key{};
  std::string text{};
  std::string sender_name{};
  std::string quoted{};
  std::string album{};
  std::size_t album_size = 0;
  std::int64_t place = 0;
  core::Time sent_at{};
  core::Time arrived_at{};
  FileState file = FileState::none;
  core::Attachment attachment{};
  // When its download ended, if it has.
  core::Time fetched_at{};
  // Set for an edit, a recall, and a part that its album did not wait for.
  std::string amends{};
  bool recalls = false;
  // It replies to another sender's message, which has no envelope id yet.
  bool awaits_quoted = false;
};

// A text, an album or an amendment, in the order that it is shown in.
using Batch = std::vector<Part>;

struct Assembly {
  core::Time now;
  // No wait starts before this. After a restart, the channel gets time to redeliver.
  core::Time started_at;
  core::Duration quiet;
  core::Duration download_wait;
  // When the sender's last message before these parts was sent, if it was a text on its own.
  std::optional<core::Time> text_before{};
};

struct Closing {
  // In order. A batch may hold parts whose files are still wanted: they are to follow it.
  std::vector<Batch> ready;
  // When more may be ready with nothing new having happened.
  core::Time look_again;
};

Closing close_albums(std::vector<Part> waiting, const Assembly& assembly);

// Each caption once, a line each.
std::string join_captions(const std::vector<std::string>& captions);

}  // namespace gateway
