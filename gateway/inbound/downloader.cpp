#include "gateway/inbound/downloader.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/core.h>

#include "core/base/log.hpp"
#include "core/db/locks.hpp"
#include "core/records/evidence.hpp"
#include "gateway/inbound/notices.hpp"
#include "gateway/sessions/chats.hpp"

namespace gateway {
namespace {

constexpr int downloads_at_once = 12;
// So that one service which stalls does not hold up the others.
constexpr int downloads_for_a_session = 4;
// With the backoff, about a day, which leaves time to mend a session's credentials.
constexpr int download_attempts_max = 400;
// Services also refuse a file that they only do not have yet.
constexpr int refused_attempts_max = 3;

}  // namespace

Downloader::Downloader(Shared& shared) : shared_(shared), workers_(downloads_at_once) {}

Downloader::~Downloader() { stopping_.request_stop(); }

void Downloader::start_due() {
  const std::scoped_lock lock(mutex_);
  while (std::ssize(in_hand_) < downloads_at_once) {
    std::vector<core::Id> parts;
    std::vector<std::string> busy;
    for (const auto& [part, session] : in_hand_) {
      parts.push_back(part);
      if (std::ranges::count(in_hand_ | std::views::values, session) >= downloads_for_a_session) {
        busy.push_back(session);
      }
    }
    const auto due = shared_.db.query(R"(
      SELECT id, session
      FROM (SELECT *, tenant_id || ' ' || split_part(group_name, ':', 1) AS session FROM chat_parts) p
      WHERE file = 'wanted' AND fetch_at <= $1 AND id <> ALL($2) AND session <> ALL($3)
      ORDER BY fetch_at, id LIMIT 1)",
                                      {shared_.clock.now(), parts, busy});
    if (due.empty()) return;
    const auto part = due.front().integer(0);
    in_hand_[part] = due.front().text(1);
    workers_.post(0, [this, part] { work_on(part); });
  }
}

void Downloader::work_on(core::Id part) {
  bool progress = false;
  try {
    const auto db = shared_.db.borrow();
    db->transaction([&] { progress = download(*db, part); });
  } catch (const std::exception& failure) {
    core::log("download", failure.what());
    progress = false;
  }
  const std::scoped_lock lock(mutex_);
  in_hand_.erase(part);
  if (!progress) return;
  shared_.download_bell.ring();
  shared_.assembly_bell.ring();
}

// The lock is the only claim, so a crash leaves nothing to clear up.
bool Downloader::download(core::Connection& db, core::Id part) {
  if (!core::try_lock(db, fmt::format("download {}", part))) return false;
  const auto rows = db.query(R"(
    SELECT tenant_id, channel, group_name, chat, message, file_source, attempts + 1
    FROM chat_parts WHERE id = $1 AND file = 'wanted' AND fetch_at <= $2)",
                             {part, shared_.clock.now()});
  if (rows.empty()) return true;
  const auto& row = rows.front();
  const Place place{row.integer(0), row.text(1), row.text(2), row.text(3)};
  const auto source = row.text(5);
  const auto attempts = static_cast<int>(row.integer(6));

  std::string hash;
  const auto fetch = [&](const Session& session) {
    const auto bytes = shared_.channel_of(session).fetch(session, source, stopping_.get_token());
    const auto stored = shared_.evidence.put(place.tenant, bytes);
    if (!stored) throw Trouble(Trouble::Kind::passing, stored.error().message);
    hash = *stored;
    core::add_evidence(db, place.tenant, hash, bytes.size());
  };
  const auto session =
      shared_.sessions.find(place.tenant, GroupName::parse(place.group).value().session);
  const auto trouble = session ? attempt(*session, [&] { fetch(*session); })
                               : Trouble(Trouble::Kind::refused, "Its channel has been removed.");

  const auto now = shared_.clock.now();
  // An edit or a recall may have changed the part meanwhile, and then this changes nothing.
  const auto settle = [&](const char* state, core::Time fetch_at) {
    return !db.query(R"(
      UPDATE chat_parts SET file = $3, hash = $4, attempts = $5, fetch_at = $6, look_at = $7
      WHERE (id, file_source, file) = ($1, $2, 'wanted') RETURNING 1)",
                     {part, source, state, hash, attempts, fetch_at, now})
                .empty();
  };
  if (!trouble) {
    settle("stored", now);
  } else if (attempts < (trouble->kind == Trouble::Kind::refused ? refused_attempts_max
                                                                 : download_attempts_max)) {
    settle("wanted", now + std::max(core::backoff(attempts), trouble->retry_after));
  } else if (settle("lost", now)) {
    note_lost_file(shared_, db, place, row.text(4), trouble->what());
  }
  return true;
}

}  // namespace gateway
