#include "workflow_runtime/store/publications.hpp"

#include <algorithm>

namespace workflow_runtime {
namespace {

constexpr std::size_t looked_at_max = 500;

const core::Writer insert_publication(core::Writer::Stage::insert, R"(
  INSERT INTO publications
    (tenant_id, type, name, correlation_key, variables, expires_at, message_id, origin, hops)
  SELECT * FROM unnest($1::bigint[], $2::text[], $3::text[], $4::text[], $5::text[],
                       $6::timestamptz[], $7::text[], $8::bigint[], $9::integer[]))");

const core::Writer forget_message_id(core::Writer::Stage::remove, R"(
  UPDATE publications SET message_id = NULL WHERE position = ANY($1::bigint[]))");

const core::Writer look_again(core::Writer::Stage::update, R"(
  UPDATE publications p SET looks = looks + 1
  FROM unnest($1::bigint[], $2::text[], $3::text[], $4::timestamptz[]) AS ended (tenant_id, process, key, now),
       LATERAL (SELECT name FROM subscriptions
                WHERE (tenant_id, unit_id, process) = (ended.tenant_id, 0, ended.process) OFFSET 0) s
  WHERE (p.name, p.correlation_key, p.tenant_id) = (s.name, ended.key, ended.tenant_id)
    AND p.expires_at > ended.now)");

const core::Writer insert_receipt(core::Writer::Stage::insert, R"(
  INSERT INTO receipts SELECT * FROM unnest($1::bigint[], $2::text[]))");

// A running instance gets what was published after it subscribed, or had not expired by then. It
// comes before a start event of the same process, which waits while an instance runs that a
// message with the same key has started.
constexpr std::string_view find_matches = R"(
  WITH pairs AS (
    SELECT p.position AS publication, s.tenant_id, s.unit_id, s.id
    FROM publications p, LATERAL (
      SELECT * FROM subscriptions
      WHERE (name, tenant_id) = (p.name, p.tenant_id) AND correlation_key IN (p.correlation_key, '')
        AND (correlation_key = p.correlation_key OR unit_id = 0) OFFSET 0) s
    WHERE p.position = ANY($1)
    UNION
    SELECT p.position, s.tenant_id, s.unit_id, s.id
    FROM subscriptions s, LATERAL (
      SELECT position FROM publications
      WHERE (name, correlation_key, tenant_id) = (s.name, s.correlation_key, s.tenant_id) OFFSET 0) p
    WHERE s.fresh AND s.position = ANY($2)
  ), chosen AS (
    SELECT DISTINCT ON (p.position, receiver)
           s.tenant_id, s.unit_id, s.id, s.process, s.detail, p.position, receiver,
           s.position AS subscribed
    FROM pairs,
      LATERAL (SELECT * FROM publications WHERE position = pairs.publication OFFSET 0) p,
      LATERAL (SELECT * FROM subscriptions
               WHERE (tenant_id, unit_id, id) = (pairs.tenant_id, pairs.unit_id, pairs.id) OFFSET 0) s,
      LATERAL (SELECT CASE WHEN p.type = 'message' OR s.unit_id = 0 THEN s.process
                           ELSE s.unit_id || ' ' || s.id END) AS r (receiver)
    WHERE s.type = p.type AND (p.type = 'message' OR s.unit_id = 0 OR s.unit_id <> p.origin)
      AND NOT EXISTS (SELECT FROM receipts
                      WHERE publication = p.position AND receipts.receiver = r.receiver OFFSET 0)
      AND CASE WHEN s.unit_id <> 0 THEN s.position < p.position OR s.opened_at < p.expires_at
               ELSE NOT EXISTS (SELECT FROM units WHERE (tenant_id, process, start_key)
                                = (s.tenant_id, s.process, p.correlation_key) OFFSET 0) END
    ORDER BY p.position, receiver, s.unit_id = 0, s.position
    LIMIT 500
  )
  SELECT chosen.*, p.correlation_key, p.variables, p.hops
  FROM chosen, LATERAL (SELECT * FROM publications WHERE position = chosen.position OFFSET 0) p
  ORDER BY chosen.position)";

}  // namespace

bool add_publication(core::Changes& changes, UnitId origin, const Publication& publication) {
  const auto& [type, name, key, variables, expires_at, hops, message_id] = publication;
  if (message_id) {
    const auto earlier = changes.db().query(R"(
      SELECT position, expires_at > $5 FROM publications
      WHERE (name, correlation_key, tenant_id, message_id) = ($1, $2, $3, $4))",
                                            {name, key, origin.tenant, message_id, changes.now()});
    if (!earlier.empty() && earlier.front().boolean(1)) return false;
    if (!earlier.empty()) changes.add(forget_message_id, {earlier.front().integer(0)});
  }
  changes.add(insert_publication, {origin.tenant, type, name, key, variables.dump(),
                                   core::from_unix_ms(expires_at), message_id, origin.id, hops});
  return true;
}

void release_start_key(core::Changes& changes, const Unit& unit) {
  changes.add(look_again, {unit.pin.tenant, unit.process, unit.start_key, changes.now()});
}

Matching::Matching(core::Connection& db, core::Time now) : now_(now) {
  for (const auto& row :
       db.query("SELECT position, looks FROM publications WHERE looks > 0 ORDER BY 1 LIMIT $1",
                {looked_at_max})) {
    publications_.push_back(row.integer(0));
    looks_.push_back(row.integer(1));
  }
  for (const auto& row : db.query(
           "SELECT position FROM subscriptions WHERE fresh ORDER BY 1 LIMIT $1", {looked_at_max})) {
    subscriptions_.push_back(row.integer(0));
  }
  if (publications_.empty() && subscriptions_.empty()) return;
  saw_all_ = publications_.size() < looked_at_max && subscriptions_.size() < looked_at_max;
  for (const auto& row : db.query(find_matches, {publications_, subscriptions_})) {
    matches_.push_back({subscriber_in(row), row.integer(5), row.text(6), row.text(8),
                        core::Json::parse(row.view(9)), static_cast<int>(row.integer(10))});
    // These stay new until they have been delivered.
    std::erase(subscriptions_, row.integer(7));
    const auto place = std::ranges::find(publications_, row.integer(5)) - publications_.begin();
    if (place < std::ssize(looks_)) looks_[place] = 0;
  }
}

bool Matching::close(core::Connection& db) const {
  // Then there may be matches that it did not see.
  if (matches_.size() == looked_at_max) return false;
  if (!publications_.empty()) {
    db.query(R"(
      UPDATE publications SET looks = looks - seen.count FROM unnest($1::bigint[], $2::integer[]) AS seen (at, count)
      WHERE position = seen.at AND looks >= seen.count)",
             {publications_, looks_});
  }
  // One that lost a message to another may get it after all, so they stay new while there is room.
  if (!subscriptions_.empty() && (matches_.empty() || !saw_all_)) {
    // Without waiting, since a commit that holds one of these may be waiting for another.
    db.query(R"(
      UPDATE subscriptions SET fresh = false WHERE fresh AND position = ANY(ARRAY(
        SELECT position FROM subscriptions WHERE fresh AND position = ANY($1) FOR UPDATE SKIP LOCKED)))",
             {subscriptions_});
  }
  if (!saw_all_) return matches_.empty();
  // A while later, for a subscription that was opened in time and is still being committed.
  db.query("DELETE FROM publications WHERE expires_at < $1 AND looks = 0",
           {now_ - std::chrono::minutes(1)});
  return false;
}

core::Result<void> add_receipt(core::Changes& changes, const Match& match) {
  const auto open = changes.db().query(R"(
    SELECT FROM publications WHERE position = $1
      AND NOT EXISTS (SELECT FROM receipts WHERE publication = $1 AND receiver = $2))",
                                       {match.publication, match.receiver});
  if (open.empty()) return core::fail(core::Fault::conflict, "It has been delivered already.");
  changes.add(insert_receipt, {match.publication, match.receiver});
  return {};
}

}  // namespace workflow_runtime
