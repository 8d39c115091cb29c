#include "gateway/sessions/health.hpp"

#include <fmt/core.h>

#include "core/records/incidents.hpp"

namespace gateway {
namespace {

const core::Writer update_health(core::Writer::Stage::update, R"(
  UPDATE channel_sessions s
  SET state = new.state, problem = nullif(new.problem, ''), failing_since = new.failing_since,
      alive_at = greatest(s.alive_at, new.alive_at)
  FROM unnest($1::bigint[], $2::text[], $3::text[], $4::text[], $5::timestamptz[], $6::timestamptz[])
    AS new (id, old_state, state, problem, failing_since, alive_at)
  WHERE (s.id, s.state) = (new.id, new.old_state))",
                                 core::Writer::Must::every_row);

const core::Writer insert_gap(core::Writer::Stage::insert, R"(
  INSERT INTO channel_gaps
  SELECT * FROM unnest($1::bigint[], $2::timestamptz[], $3::timestamptz[], $4::text[], $5::boolean[])
  ON CONFLICT DO NOTHING)");

core::Parameters gap_row(const Session& session, const Gap& gap) {
  return {session.id, gap.from, gap.to, gap.cause, gap.recovered};
}

core::IncidentSubject subject_of(const Session& session) {
  return {session.tenant, 0, -session.id};
}

struct StoredHealth {
  std::string state;
  std::string problem;
  // Each is now if it has none.
  core::Time alive_at;
  core::Time failing_since;
};

// Nothing if the session has since been changed or removed, so that the news is stale.
std::optional<StoredHealth> read_health(core::Changes& changes, const Session& session) {
  const auto rows = changes.db().query(R"(
    SELECT state, problem, unix_ms(coalesce(alive_at, $3)), unix_ms(coalesce(failing_since, $3))
    FROM channel_sessions WHERE (id, version) = ($1, $2))",
                                       {session.id, session.version, changes.now()});
  if (rows.empty()) return std::nullopt;
  const auto& row = rows.front();
  return StoredHealth{row.text(0), row.text(1), core::from_unix_ms(row.integer(2)),
                      core::from_unix_ms(row.integer(3))};
}

}  // namespace

// These ignore a failure to commit, since the next round tells the same news again.

void Health::note_alive(const Session& session, core::Time when, bool after_a_break) {
  std::ignore = committer_.commit(-session.id, [&](core::Changes& changes) -> core::Result<void> {
    const auto was = read_health(changes, session);
    if (!was) return {};
    const auto away = when - was->alive_at;
    const bool was_ok = was->state == "ok";
    // Polling comes round many times a second in a busy hour.
    if (was_ok && away < std::chrono::seconds(1)) return {};
    changes.add(update_health, {session.id, was->state, "ok", "", std::nullopt, when});
    if (!was_ok) core::resolve_incident(changes, subject_of(session));
    if ((was->state == "dead" && away.count() > 0) ||
        ((after_a_break || !was_ok) && away > settings_.gap)) {
      const auto cause = was->problem.empty() ? "The server was not running." : was->problem;
      const bool recovered = away < channels_.at(session.kind)->traits().keeps_messages;
      changes.add(insert_gap, gap_row(session, {was->alive_at, when, cause, recovered}));
    }
    return {};
  });
}

void Health::note_trouble(const Session& session, const Trouble& trouble) {
  std::ignore = committer_.commit(-session.id, [&](core::Changes& changes) -> core::Result<void> {
    const auto was = read_health(changes, session);
    if (!was) return {};
    const bool is_dead = was->state == "dead" || trouble.kind == Trouble::Kind::credentials ||
                         changes.now() - was->failing_since >= settings_.dead_after;
    const std::string state = is_dead ? "dead" : "failing";
    if (state == was->state && trouble.what() == was->problem) return {};
    changes.add(update_health,
                {session.id, was->state, state, trouble.what(), was->failing_since, std::nullopt});
    if (is_dead && was->state != "dead") {
      core::resolve_incident(changes, subject_of(session));
      core::raise_incident(
          changes, subject_of(session), 0, core::supervisor,
          fmt::format("The channel {} has stopped working: {}", session.name, trouble.what()));
    }
    return {};
  });
}

void Health::forget(const Session& session) {
  std::ignore = committer_.commit(-session.id, [&](core::Changes& changes) -> core::Result<void> {
    core::resolve_incident(changes, subject_of(session));
    return {};
  });
}

void add_gap(core::Connection& db, const Session& session, const Gap& gap) {
  insert_gap.write_now(db, gap_row(session, gap));
}

}  // namespace gateway
