#pragma once

#include <thread>
#include <vector>

#include "gateway/inbound/downloader.hpp"
#include "gateway/outbound/sender.hpp"
#include "gateway/sessions/chats.hpp"
#include "gateway/sessions/keeper.hpp"

namespace gateway {

// The real channels. Their background work runs for as long as this lives. Safe to share.
class Gateway {
 public:
  Gateway(Surroundings surroundings, Settings settings, const core::SecretBox& box);

  // Makes or replaces a session. `config` has its kind, and the fields of that kind.
  core::Result<void> put_session(core::Id tenant, std::string_view name, core::Json config);
  core::Result<void> remove_session(const Session& session);

  // Fails as not found, naming it.
  core::Result<Session> session(core::Id tenant, std::string_view name) const;
  const Sessions& sessions() const { return shared_.sessions; }
  const Channels& channels() const { return shared_.channels; }
  std::optional<std::string> webhook_url(const Session& session) const;

  // The session that a name of the form "session:chat" belongs to. Fails if there is none, or if
  // it can have no such chat.
  core::Result<Session> session_of(core::Id tenant, const GroupName& name) const;

  // Asks the session's source for a new QR code.
  core::Result<void> start_login(const Session& session) const;

  core::Result<core::Response> handle_webhook(std::string_view kind, const core::Request& request);

 private:
  Shared shared_;
  Sender sender_{shared_};
  Downloader downloader_{shared_};
  Keeper keeper_{shared_};
  std::vector<std::jthread> loops_;
};

}  // namespace gateway
