#include "gateway/inbound/notices.hpp"

#include <fmt/core.h>

#include "core/base/crypto.hpp"
#include "core/records/groups.hpp"
#include "core/records/incidents.hpp"
#include "gateway/sessions/chats.hpp"
#include "gateway/text.hpp"

namespace gateway {
namespace {

constexpr std::size_t body_letters_max = 65'536;

struct Notice {
  std::string session;
  std::string group;
  const char* kind;
  std::string_view problem;
  std::string_view body;
};

void add_notice(core::Connection& db, core::Id tenant, const Notice& notice, core::Time now) {
  const auto hash = core::sha256(fmt::format("{} {} {}", notice.session, notice.kind, notice.body));
  db.query(R"(
    INSERT INTO channel_events (tenant_id, session, group_name, kind, problem, body, happened_at, hash)
    VALUES ($1, $2, nullif($3, ''), $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING)",
           {tenant, notice.session, notice.group, notice.kind,
            storable(notice.problem, problem_letters_max), storable(notice.body, body_letters_max),
            now, hash});
}

const char* plea_in(std::string_view language) {
  return language == "en" ? "This photo could not be downloaded. Please send it again, under 20 MB."
                          : "Không tải được ảnh này. Vui lòng gửi lại ảnh (dưới 20 MB).";
}

}  // namespace

void note_not_understood(core::Connection& db, const Session& session, const std::string& group,
                         const NotUnderstood& event, core::Time now) {
  add_notice(db, session.tenant, {session.name, group, "not_understood", event.problem, event.body},
             now);
}

void note_lost_file(Shared& shared, core::Connection& db, const Place& place,
                    const std::string& message, std::string_view problem) {
  const auto key = place.key_of(message);
  add_notice(
      db, place.tenant,
      {GroupName::parse(place.group).value().session, place.group, "lost_file", problem, key},
      shared.clock.now());
  const auto group = core::find_group(db, place.tenant, place.channel, place.group);
  if (!group) return;
  const core::ChatMessage plea{fmt::format("lost-file/{}/{}", place.group, key), *group,
                               plea_in(group->language), key};
  shared.outbox.add(db, place.tenant, core::supervisor, plea.effect());
}

}  // namespace gateway
