#pragma once

#include "core/db/committer.hpp"
#include "gateway/channel.hpp"
#include "gateway/settings.hpp"

namespace gateway {

// Keeps each session's state and gaps. A session is dead once its credentials are refused or it has
// failed for long; it then has an incident, which its recovery resolves. Safe to share.
class Health {
 public:
  Health(core::Committer& committer, const Channels& channels, const Settings& settings)
      : committer_(committer), channels_(channels), settings_(settings) {}

  // It was working at `when`. `after_a_break` says that nothing has listened since it last was.
  void note_alive(const Session& session, core::Time when, bool after_a_break = false);

  void note_trouble(const Session& session, const Trouble& trouble);

  // Resolves the incident of a session that is gone.
  void forget(const Session& session);

 private:
  core::Committer& committer_;
  const Channels& channels_;
  const Settings& settings_;
};

void add_gap(core::Connection& db, const Session& session, const Gap& gap);

}  // namespace gateway
