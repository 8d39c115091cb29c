#pragma once

#include "core/base/loop.hpp"
#include "core/db/database.hpp"
#include "core/http/http.hpp"
#include "core/ports/destination.hpp"
#include "core/ports/evidence_store.hpp"

namespace gateway {

// A text or one whole album. The files point into the caller's memory.
struct Post {
  struct File {
    std::string name;
    std::string_view bytes;
  };

  std::string group{};
  std::string id{};
  std::string sender{};
  std::string text{};
  std::vector<File> photos{};
  // The id of the message that it replies to.
  std::string quoted{};
};

// The channel that needs no account: its groups live in our own database.
class BuiltInChat : public core::Destination {
 public:
  static constexpr const char* channel = "chat";

  BuiltInChat(core::Database& db, core::EvidenceStore& evidence, const core::Clock& clock,
              core::Bell& inbox_bell)
      : db_(db), evidence_(evidence), clock_(clock), inbox_bell_(inbox_bell) {}

  // Returns once the files and the inbox row are durable: true, or false for an id already seen.
  // Any file is kept as it is. Whether it is a photo is for the reader to say.
  core::Result<bool> receive(core::Id tenant, const Post& post);

  // Handles a multipart post to the route's {group}, if `may_post_as` allows its sender.
  core::Result<core::Response> handle_post(
      const core::Request& request, const std::function<bool(const std::string&)>& may_post_as);

  core::Receipt deliver(core::Id tenant, const core::Effect& effect) override;
  bool is_idempotent() const override { return true; }

 private:
  core::Database& db_;
  core::EvidenceStore& evidence_;
  const core::Clock& clock_;
  core::Bell& inbox_bell_;
};

// Fails as not found, naming the group.
core::Result<void> require_chat_group(core::Database& db, core::Id tenant, std::string_view group);

}  // namespace gateway
