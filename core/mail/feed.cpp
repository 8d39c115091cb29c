#include "core/mail/feed.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/db/locks.hpp"
#include "core/mail/events.hpp"

namespace core {
namespace {

constexpr int read_ahead_max = 2000;
constexpr int lag_counted_max = 100'000;

// The events past the position `p`, for the tenant $2 and the types $3. A transaction below the
// snapshot's xmin has ended, so none can still commit behind the position.
constexpr std::string_view unread_events = R"(
  FROM events e
  WHERE (e.transaction_id, e.case_id, e.sequence) > (p.transaction_id, p.case_id, p.sequence)
    AND e.tenant_id = $2 AND e.type = ANY($3) AND e.happened_at >= p.not_before)";

constexpr std::string_view is_listed = R"(
  link = $1 AND (case_id, sequence) IN (SELECT * FROM unnest($2::bigint[], $3::integer[])))";

std::vector<std::string> types_of(const Link& link) {
  auto types = link.settings.value("types", std::vector<std::string>());
  if (!types.empty()) return types;
  for (const auto* type : event::all) types.emplace_back(type->name);
  return types;
}

Parameters listed(const Link& link, const std::vector<FeedKey>& keys) {
  Parameters parameters = {link.id, Parameter::empty_array(), Parameter::empty_array()};
  for (const auto& key : keys) {
    parameters[1].append(key.case_id);
    parameters[2].append(key.sequence);
  }
  return parameters;
}

}  // namespace

std::string FeedKey::text() const { return fmt::format("{}-{}", case_id, sequence); }

std::optional<FeedKey> FeedKey::parse(std::string_view text) {
  const auto dash = text.find('-');
  const auto case_id = parse_integer(text.substr(0, dash));
  const auto sequence = parse_integer(text.substr(dash + 1));
  if (dash == std::string_view::npos || !case_id || !sequence || !std::in_range<int>(*sequence))
    return std::nullopt;
  return FeedKey{*case_id, *sequence};
}

void Feed::open() {
  db_.query(R"(
    INSERT INTO feed_positions (link, transaction_id, not_before)
    VALUES ($1, pg_snapshot_xmin(pg_current_snapshot()), $2) ON CONFLICT DO NOTHING)",
            {link_.id, link_.created_at});
}

void Feed::read_ahead(Connection& db) {
  // With nothing to read the position moves only now and then, so that an idle feed writes nothing.
  static const auto sql = fmt::format(R"(
    WITH room AS (SELECT $4 - count(*) AS size FROM feed_items WHERE link = $1),
    horizon AS (SELECT pg_snapshot_xmin(pg_current_snapshot()) AS id),
    new AS (
      SELECT e.* FROM feed_positions p, LATERAL (
        SELECT e.* {} AND e.transaction_id < (TABLE horizon)
        ORDER BY e.transaction_id, e.case_id, e.sequence LIMIT greatest((TABLE room), 0)) e
      WHERE p.link = $1),
    kept AS (
      INSERT INTO feed_items (link, case_id, sequence, event, happened_at)
      SELECT $1, case_id, sequence, json_build_object(
        'specversion', '1.0', 'id', case_id || '-' || sequence, 'source', '/quayside/tenants/' || tenant_id,
        'type', 'quayside.' || type, 'subject', reference, 'time', happened_at,
        'datacontenttype', 'application/json', 'schemaversion', version,
        'correlationid', case_id::text, 'sequence', lpad(sequence::text, 10, '0'),
        'causationid', coalesce(nullif(cause, ''), 'commit/' || transaction_id), 'data', data::json),
        happened_at
      FROM new ON CONFLICT DO NOTHING),
    last AS (
      (SELECT transaction_id, case_id, sequence FROM new ORDER BY 1 DESC, 2 DESC, 3 DESC LIMIT 1)
      UNION ALL
      SELECT id, 0, 0 FROM horizon, feed_positions p
      WHERE p.link = $1 AND NOT EXISTS (TABLE new) AND (TABLE room) > 0
        AND id::text::bigint > p.transaction_id::text::bigint + 1000)
    UPDATE feed_positions p
    SET (transaction_id, case_id, sequence) = (last.transaction_id, last.case_id, last.sequence)
    FROM last WHERE p.link = $1)",
                                      unread_events);
  db.query(sql, {link_.id, link_.tenant, types_of(link_), read_ahead_max});
}

std::vector<FeedItem> Feed::take(int limit, Duration lease) {
  std::vector<FeedItem> items;
  const auto db = db_.borrow();
  db->transaction([&] {
    lock(*db, fmt::format("feed {}", link_.id));
    read_ahead(*db);
    const auto now = clock_.now();
    db->query(R"(
      WITH dead AS (
        DELETE FROM feed_items WHERE link = $1 AND attempts >= $3 AND held_until <= $4 RETURNING *)
      INSERT INTO dead_letters (tenant_id, link, case_id, sequence, event, happened_at, problem)
      SELECT $2, link, case_id, sequence, event, happened_at, coalesce(problem, 'It was never acknowledged.')
      FROM dead)",
              {link_.id, link_.tenant, attempts_max, now});
    // The cases that have been tried least go first, and then those that have waited longest. Only
    // a case's first event counts the try, since it may be what keeps the others from being done.
    for (const auto& row : db->query(R"(
           WITH free AS (
             SELECT * FROM (
               SELECT ctid, case_id, sequence, sequence = min(sequence) OVER w AS is_first,
                      max(held_until) OVER w AS held, max(attempts) OVER w AS tried,
                      min(happened_at) OVER w AS since
               FROM feed_items WHERE link = $1 WINDOW w AS (PARTITION BY case_id)) one
             WHERE held IS NULL OR held <= $2 ORDER BY tried, since, case_id, sequence LIMIT $4),
           taken AS (
             UPDATE feed_items i SET held_until = $3, attempts = attempts + is_first::integer
             FROM free WHERE i.ctid = free.ctid RETURNING i.*, tried, since)
           SELECT case_id, sequence, event FROM taken ORDER BY tried, since, case_id, sequence)",
                                     {link_.id, now, now + lease, limit})) {
      items.push_back({{row.integer(0), row.integer(1)}, row.text(2)});
    }
  });
  return items;
}

void Feed::acknowledge(const std::vector<FeedKey>& keys) {
  if (!keys.empty())
    db_.query(fmt::format("DELETE FROM feed_items WHERE {}", is_listed), listed(link_, keys));
}

void Feed::release(const std::vector<FeedKey>& keys) {
  if (keys.empty()) return;
  db_.query(
      fmt::format(
          "UPDATE feed_items SET held_until = NULL, attempts = greatest(attempts - 1, 0) WHERE {}",
          is_listed),
      listed(link_, keys));
}

void Feed::fail(const FeedKey& key, std::string_view problem, Duration least) {
  const auto tried =
      db_.query("SELECT attempts FROM feed_items WHERE (link, case_id, sequence) = ($1, $2, $3)",
                {link_.id, key.case_id, key.sequence});
  if (tried.empty()) return;
  const int attempts = std::max(static_cast<int>(tried.front().integer(0)), 1);
  db_.query(R"(
    UPDATE feed_items SET attempts = $4, problem = $5, held_until = $6
    WHERE (link, case_id, sequence) = ($1, $2, $3))",
            {link_.id, key.case_id, key.sequence, attempts, problem,
             clock_.now() + std::max(backoff(attempts), least)});
}

void Feed::replay(Time from) {
  const auto db = db_.borrow();
  db->transaction([&] {
    lock(*db, fmt::format("feed {}", link_.id));
    db->query("DELETE FROM feed_items WHERE link = $1 AND happened_at >= $2", {link_.id, from});
    // Never forwards: what was yet to be read is still read.
    db->query(R"(
      UPDATE feed_positions p
      SET (transaction_id, case_id, sequence) = (first.transaction_id, first.case_id, first.sequence - 1),
          not_before = least(not_before, $3)
      FROM (SELECT * FROM events WHERE tenant_id = $2 AND happened_at >= $3
            ORDER BY transaction_id, case_id, sequence LIMIT 1) first
      WHERE link = $1 AND (first.transaction_id, first.case_id, first.sequence)
                       <= (p.transaction_id, p.case_id, p.sequence))",
              {link_.id, link_.tenant, from});
  });
}

std::size_t Feed::revive() {
  return db_
      .query(R"(
    WITH dead AS (DELETE FROM dead_letters WHERE link = $1 RETURNING *)
    INSERT INTO feed_items SELECT link, case_id, sequence, event, happened_at FROM dead
    ON CONFLICT DO NOTHING RETURNING 1)",
             {link_.id})
      .size();
}

Json Feed::standing() {
  static const auto sql = fmt::format(R"(
    SELECT json_build_object('lag', count(*), 'oldest_at', min(happened_at),
                             'dead_letters', (SELECT count(*) FROM dead_letters WHERE link = $1))
    FROM (SELECT happened_at FROM feed_items WHERE link = $1
          UNION ALL
          SELECT e.happened_at FROM feed_positions p, LATERAL (SELECT e.happened_at {} LIMIT $4) e
          WHERE p.link = $1) waiting)",
                                      unread_events);
  return Json::parse(
      db_.query(sql, {link_.id, link_.tenant, types_of(link_), lag_counted_max}).front().view(0));
}

}  // namespace core
