#include "core/mail/outbox.hpp"

#include <fmt/core.h>

#include "core/records/incidents.hpp"

namespace core {
namespace {

// With the backoff, about an hour and a half of trying.
constexpr int attempts_max = 30;

const Writer insert_effect(Writer::Stage::insert, R"(
  INSERT INTO outbox (tenant_id, key, case_id, role, destination, address, payload, created_at)
  SELECT * FROM unnest($1::bigint[], $2::text[], $3::bigint[], $4::text[], $5::text[], $6::text[],
                       $7::jsonb[], $8::timestamptz[])
  ON CONFLICT (tenant_id, key) DO NOTHING)");

// Only from `sending` and by the node that holds it: one that lost its lease changes nothing.
const Writer settle_effect(Writer::Stage::update, R"(
  UPDATE outbox SET state = new.state, problem = nullif(new.problem, ''), retry_at = new.retry_at,
                    node = NULL
  FROM unnest($1::bigint[], $2::bigint[], $3::integer[], $4::text[], $5::text[], $6::timestamptz[])
    AS new (tenant_id, id, node, state, problem, retry_at)
  WHERE (outbox.tenant_id, outbox.id, outbox.node) = (new.tenant_id, new.id, new.node))");

const Writer revive_effect(Writer::Stage::update, R"(
  UPDATE outbox SET state = 'pending', attempts = 0, problem = NULL
  FROM unnest($1::bigint[], $2::bigint[]) AS old (tenant_id, id)
  WHERE (outbox.tenant_id, outbox.id) = (old.tenant_id, old.id) AND state IN ('dead', 'unknown'))");

// Takes the first effect in line at each address. One that is still `sending` was interrupted if
// its node is gone, or is this one, whose last pass is over.
constexpr std::string_view claim_effects = R"(
  WITH first AS (
    SELECT DISTINCT ON (tenant_id, address) tenant_id, id, state, attempts, retry_at, node
    FROM outbox WHERE destination = $1 AND state IN ('pending', 'sending', 'failed')
    ORDER BY tenant_id, address, id
  ), due AS (
    SELECT * FROM first
    WHERE CASE state WHEN 'pending' THEN true WHEN 'failed' THEN retry_at <= $3
                     ELSE node = $2 OR node NOT IN (SELECT live_nodes()) END
    LIMIT 100
  )
  UPDATE outbox o SET state = 'sending', node = $2, attempts = o.attempts + 1 FROM due
  WHERE (o.tenant_id, o.id, o.state, o.attempts) = (due.tenant_id, due.id, due.state, due.attempts)
  RETURNING o.tenant_id, o.id, o.node, o.case_id, o.role, o.attempts, due.state = 'sending',
            o.key, o.destination, o.address, o.payload)";

struct ClaimedEffect {
  explicit ClaimedEffect(const Row& row)
      : tenant(row.integer(0)),
        id(row.integer(1)),
        node(row.integer(2)),
        case_id(row.integer(3)),
        role(row.text(4)),
        attempts(static_cast<int>(row.integer(5))),
        interrupted(row.boolean(6)),
        effect{row.text(7), row.text(8), row.text(9), Json::parse(row.view(10))} {}

  Id tenant;
  Id id;
  Id node;
  Id case_id;
  std::string role;
  int attempts;
  bool interrupted;
  Effect effect;
};

Receipt attempt_delivery(Destination& destination, const ClaimedEffect& claimed) {
  if (claimed.interrupted && !destination.is_idempotent()) {
    return {Receipt::Outcome::unknown, "The server stopped while sending it."};
  }
  Receipt receipt;
  try {
    receipt = destination.deliver(claimed.tenant, claimed.effect);
  } catch (const std::exception& failure) {
    receipt = {Receipt::Outcome::unknown, failure.what()};
  }
  if (receipt.outcome == Receipt::Outcome::unknown && destination.is_idempotent()) {
    receipt.outcome = Receipt::Outcome::failed;
  }
  return receipt;
}

void record_receipt(Changes& changes, const ClaimedEffect& claimed, const Receipt& receipt) {
  const auto settle = [&](const char* state, std::optional<Time> retry_at = std::nullopt) {
    changes.add(settle_effect,
                {claimed.tenant, claimed.id, claimed.node, state, receipt.problem, retry_at});
  };
  if (receipt.outcome == Receipt::Outcome::sent) {
    settle("sent");
  } else if (receipt.outcome == Receipt::Outcome::failed && claimed.attempts < attempts_max) {
    settle("failed", changes.now() + backoff(claimed.attempts));
  } else {
    const bool unknown = receipt.outcome == Receipt::Outcome::unknown;
    settle(unknown ? "unknown" : "dead");
    raise_incident(
        changes, {claimed.tenant, 0, claimed.id}, claimed.case_id, claimed.role,
        fmt::format("A send to {} {} {}: {}", claimed.effect.destination, claimed.effect.address,
                    unknown ? "may or may not have arrived" : "failed", receipt.problem));
  }
}

}  // namespace

void Outbox::add(Changes& changes, Id tenant, Id case_id, std::string_view role,
                 const Effect& effect) {
  changes.add(insert_effect, {tenant, effect.key, id_or_null(case_id), role, effect.destination,
                              effect.address, effect.payload.dump(), changes.now()});
  changes.after_commit([this] { bell_.ring(); });
}

Result<void> Outbox::settle_by_hand(Id tenant, Id id, bool send_again) {
  return committer_.commit(-id, [&](Changes& changes) -> Result<void> {
    if (send_again) changes.add(revive_effect, {tenant, id});
    resolve_incident(changes, {tenant, 0, id});
    changes.after_commit([this] { bell_.ring(); });
    return {};
  });
}

bool Outbox::deliver(const std::string& name, Destination& destination) {
  const Id node = committer_.node();
  if (node == 0) return false;
  std::vector<std::future<Result<void>>> recorded;
  for (const auto& row : db_.query(claim_effects, {name, node, clock_.now()})) {
    const ClaimedEffect claimed(row);
    const auto receipt = attempt_delivery(destination, claimed);
    recorded.push_back(committer_.submit(-claimed.id, [=](Changes& changes) -> Result<void> {
      record_receipt(changes, claimed, receipt);
      return {};
    }));
  }
  bool progress = false;
  for (auto& outcome : recorded) progress |= outcome.get().has_value();
  return progress;
}

}  // namespace core
