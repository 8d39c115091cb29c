#pragma once

#include "core/mail/outbox.hpp"
#include "core/ports/evidence_store.hpp"
#include "gateway/sessions/health.hpp"

namespace gateway {

// What the gateway needs from the rest of the program.
struct Surroundings {
  core::Database& db;
  core::Committer& committer;
  core::Outbox& outbox;
  core::EvidenceStore& evidence;
  const core::Clock& clock;
  core::Bell& inbox_bell;
  // Makes a stored file a JPEG of under a megabyte, which every channel takes.
  std::function<core::Result<std::string>(std::string_view file)> to_jpeg;
};

// What the gateway's parts have in common.
struct Shared : Surroundings {
  Shared(Surroundings surroundings, Settings chosen, const core::SecretBox& box);

  const Channel& channel_of(const Session& session) const { return *channels.at(session.kind); }

  const Settings settings;
  Sessions sessions;
  const Channels channels;
  Health health;
  core::Bell session_bell;
  core::Bell download_bell;
  core::Bell assembly_bell;
};

}  // namespace gateway
