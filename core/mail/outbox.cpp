#include "core/mail/outbox.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/records/incidents.hpp"

namespace core {
namespace {

// With the backoff, about an hour and a half of trying.
constexpr int attempts_max = 30;

// Whether a group is watch-only is settled here, so that going live sends no backlog.
const Writer insert_effect(Writer::Stage::insert, R"(
  INSERT INTO outbox (tenant_id, key, case_id, role, destination, address, payload, created_at,
                      piece_of, state)
  SELECT *, CASE WHEN is_watch_only(tenant_id, destination, address) THEN 'watched' ELSE 'pending' END
  FROM unnest($1::bigint[], $2::text[], $3::bigint[], $4::text[], $5::text[], $6::text[],
              $7::jsonb[], $8::timestamptz[], $9::bigint[])
    AS new (tenant_id, key, case_id, role, destination, address)
  ON CONFLICT (tenant_id, key) DO NOTHING)");

const Writer update_effect(Writer::Stage::update, R"(
  UPDATE outbox o
  SET state = new.state, attempts = new.attempts, problem = nullif(new.problem, ''), node = NULL,
      retry_at = new.retry_at, receipt = nullif(new.receipt, ''),
      payload = coalesce(new.payload, o.payload)
  FROM unnest($1::bigint[], $2::bigint[], $3::text[], $4::text[], $5::integer[], $6::text[],
              $7::timestamptz[], $8::text[], $9::jsonb[])
    AS new (tenant_id, id, old_state, state, attempts, problem, retry_at, receipt, payload)
  WHERE (o.tenant_id, o.id, o.state) = (new.tenant_id, new.id, new.old_state))",
                           Writer::Must::every_row);

constexpr std::string_view effect_columns = R"(
  o.tenant_id, o.id, o.node, o.case_id, o.role, o.state, o.attempts, o.problem, o.receipt,
  o.key, o.destination, o.address, o.payload)";

// Takes the first effect in line at each address. One that is `sending` and not in our hands was
// interrupted if its node is gone, or is this one.
const std::string claim_effects = fmt::format(R"(
  WITH first AS (
    SELECT DISTINCT ON (destination, tenant_id, address)
      destination, tenant_id, id, state, attempts, retry_at, node
    FROM outbox WHERE destination = ANY($1) AND state IN ('pending', 'sending', 'failed')
    ORDER BY destination, tenant_id, address, coalesce(piece_of, id), id
  ), due AS (
    SELECT * FROM first
    WHERE id <> ALL($4)
      AND CASE state WHEN 'sending' THEN node = $2 OR node NOT IN (SELECT live_nodes())
                     ELSE retry_at IS NULL OR retry_at <= $3 END
      AND (destination = '{}' OR tenant_id NOT IN (SELECT tenant_id FROM outbox_pauses))
    ORDER BY id LIMIT $5
  )
  UPDATE outbox o SET state = 'sending', node = $2, attempts = o.attempts + 1 FROM due
  WHERE (o.tenant_id, o.id, o.state, o.attempts) = (due.tenant_id, due.id, due.state, due.attempts)
  RETURNING {}, due.state = 'sending', is_watch_only(o.tenant_id, o.destination, o.address))",
                                              Outbox::internal, effect_columns);

struct StoredEffect {
  explicit StoredEffect(const Row& row)
      : tenant(row.integer(0)),
        id(row.integer(1)),
        node(row.integer(2)),
        case_id(row.integer(3)),
        role(row.text(4)),
        state(row.text(5)),
        attempts(static_cast<int>(row.integer(6))),
        problem(row.text(7)),
        receipt(row.text(8)),
        effect{row.text(9), row.text(10), row.text(11), Json::parse(row.view(12))} {}

  IncidentSubject subject() const { return {tenant, 0, id}; }

  // Writes it as it now is, in a new state.
  void save(Changes& changes, const char* new_state, std::optional<Time> retry_at = std::nullopt,
            const std::optional<std::string>& payload = std::nullopt) const {
    changes.add(update_effect,
                {tenant, id, state, new_state, attempts, problem, retry_at, receipt, payload});
  }

  Id tenant;
  Id id;
  Id node;
  Id case_id;
  std::string role;
  std::string state;
  int attempts;
  std::string problem;
  std::string receipt;
  Effect effect;
};

std::optional<StoredEffect> find_effect(Connection& db, Id tenant, Id id) {
  static const auto sql =
      fmt::format("SELECT {} FROM outbox o WHERE (o.tenant_id, o.id) = ($1, $2)", effect_columns);
  const auto rows = db.query(sql, {tenant, id});
  return rows.empty() ? std::nullopt : std::optional(StoredEffect(rows.front()));
}

Parameters effect_row(Id tenant, Id case_id, std::string_view role, const Effect& effect, Time now,
                      Id piece_of = 0) {
  return {tenant,
          effect.key,
          id_or_null(case_id),
          role,
          effect.destination,
          effect.address,
          effect.payload.dump(),
          now,
          id_or_null(piece_of)};
}

void record_pieces(Changes& changes, StoredEffect whole, const std::vector<Json>& payloads) {
  whole.attempts = 0;
  whole.save(changes, "pending", std::nullopt, payloads.front().dump());
  for (std::size_t i = 1; i < payloads.size(); ++i) {
    const Effect piece{fmt::format("{}#{}", whole.effect.key, i + 1), whole.effect.destination,
                       whole.effect.address, payloads[i]};
    changes.add(insert_effect, effect_row(whole.tenant, whole.case_id, whole.role, piece,
                                          changes.now(), whole.id));
  }
}

std::string incident_cause(const Effect& effect, const Receipt& receipt) {
  if (receipt.outcome != Receipt::Outcome::unknown) {
    return fmt::format("A send to {} {} failed: {}", effect.destination, effect.address,
                       receipt.problem);
  }
  return fmt::format(
      "A send to {} {} may or may not have arrived: {} Look there, then resolve this if it "
      "arrived, or retry to send it again.",
      effect.destination, effect.address, receipt.problem);
}

void record_receipt(Changes& changes, StoredEffect stored, const Receipt& receipt) {
  using enum Receipt::Outcome;
  if (receipt.outcome == early) {
    --stored.attempts;
    if (!receipt.problem.empty()) stored.problem = receipt.problem;
    return stored.save(changes, "pending", changes.now() + receipt.retry_after);
  }
  stored.problem = receipt.problem;
  if (!receipt.id.empty()) stored.receipt = receipt.id;
  if (receipt.outcome == sent) return stored.save(changes, "sent");
  if (receipt.outcome == withheld) return stored.save(changes, "watched");
  if (receipt.outcome == failed && stored.attempts < attempts_max) {
    return stored.save(changes, "failed",
                       changes.now() + std::max(backoff(stored.attempts), receipt.retry_after));
  }
  stored.save(changes, receipt.outcome == unknown ? "unknown" : "dead");
  raise_incident(changes, stored.subject(), stored.case_id, stored.role,
                 incident_cause(stored.effect, receipt));
}

using Recording = std::function<void(Changes&)>;

// What is to be written of a row of `claim_effects` that is not to be delivered as it is; or null.
Recording settle_undelivered(const Destination& destination, const StoredEffect& claimed,
                             const Row& row) {
  if (const bool interrupted = row.boolean(13); interrupted && !destination.is_idempotent()) {
    return [=](Changes& changes) {
      record_receipt(changes, claimed,
                     {Receipt::Outcome::unknown, "The server stopped while sending it."});
    };
  }
  if (row.boolean(14)) return [=](Changes& changes) { claimed.save(changes, "watched"); };
  const auto pieces = destination.split(claimed.effect);
  if (pieces.size() <= 1) return nullptr;
  return [=](Changes& changes) { record_pieces(changes, claimed, pieces); };
}

std::vector<Receipt> attempt_delivery(Destination& destination,
                                      const std::vector<StoredEffect>& claimed) {
  std::vector<Effect> effects;
  effects.reserve(claimed.size());
  for (const auto& one : claimed) effects.push_back(one.effect);
  std::vector<Receipt> receipts;
  try {
    receipts = destination.deliver_all(claimed.front().tenant, effects);
  } catch (const std::exception& failure) {
    receipts.assign(effects.size(), {Receipt::Outcome::unknown, failure.what()});
  }
  for (auto& receipt : receipts) {
    if (receipt.outcome == Receipt::Outcome::unknown && destination.is_idempotent())
      receipt.outcome = Receipt::Outcome::failed;
  }
  return receipts;
}

// False for a report that is repeated, or about an earlier try whose end we know.
bool is_news(const StoredEffect& stored, const Receipt& receipt) {
  const bool same_try = stored.receipt == receipt.id && !receipt.id.empty();
  const bool arrived = receipt.outcome == Receipt::Outcome::sent;
  if (stored.state == "sent") return same_try && !arrived;
  if (stored.state == "sending" || stored.state == "unknown") return !same_try;
  return arrived && !same_try && stored.state != "watched";
}

}  // namespace

// Effects that are in this process's hands for as long as it lives.
class Outbox::Claim {
 public:
  Claim(Outbox& outbox, const std::vector<std::string>& names, const Destination& destination,
        Id node) {
    {
      const std::scoped_lock lock(outbox.mutex_);
      in_hand_ = &outbox.in_hand_[&destination];
    }
    const std::scoped_lock lock(in_hand_->mutex);
    rows_ = outbox.db_.query(
        claim_effects, {names, node, outbox.clock_.now(), in_hand_->ids, destination.batch_size()});
    for (const auto& row : rows_) in_hand_->ids.push_back(row.integer(1));
  }

  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

  ~Claim() {
    const std::scoped_lock lock(in_hand_->mutex);
    for (const auto& row : rows_) std::erase(in_hand_->ids, row.integer(1));
  }

  const Rows& rows() const { return rows_; }

 private:
  InHand* in_hand_;
  Rows rows_;
};

void Outbox::add(Changes& changes, Id tenant, Id case_id, std::string_view role,
                 const Effect& effect) {
  changes.add(insert_effect, effect_row(tenant, case_id, role, effect, changes.now()));
  changes.after_commit([this] { bell_.ring(); });
}

void Outbox::add(Connection& db, Id tenant, std::string_view role, const Effect& effect) {
  insert_effect.write_now(db, effect_row(tenant, 0, role, effect, clock_.now()));
}

Result<void> Outbox::settle_by_hand(Id tenant, Id id, bool send_again) {
  return committer_.commit(-id, [&](Changes& changes) -> Result<void> {
    resolve_incident(changes, {tenant, 0, id});
    auto stored = find_effect(changes.db(), tenant, id);
    if (!stored || (stored->state != "unknown" && (stored->state != "dead" || !send_again)))
      return {};
    stored->attempts = 0;
    stored->problem.clear();
    stored->save(changes, send_again ? "pending" : "sent");
    changes.after_commit([this] { bell_.ring(); });
    return {};
  });
}

Result<void> Outbox::report(Id tenant, std::string_view key, std::string_view address_prefix,
                            const Receipt& receipt) {
  const auto found = db_.query(
      "SELECT id FROM outbox WHERE (tenant_id, key) = ($1, $2) AND starts_with(address, $3)",
      {tenant, key, address_prefix});
  if (found.empty()) return {};
  const Id id = found.front().integer(0);
  return committer_.commit(-id, [&](Changes& changes) -> Result<void> {
    const auto stored = find_effect(changes.db(), tenant, id);
    if (!stored || !is_news(*stored, receipt)) return {};
    resolve_incident(changes, stored->subject());
    auto known = receipt;
    // Unless it is the try that we know of, another may yet arrive, so only a person may repeat it.
    if (known.outcome == Receipt::Outcome::failed && stored->state != "sent") {
      known.outcome = Receipt::Outcome::refused;
    }
    record_receipt(changes, *stored, known);
    return {};
  });
}

void Outbox::pause(Id tenant, std::string_view user) {
  db_.query("INSERT INTO outbox_pauses VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
            {tenant, user, clock_.now()});
}

void Outbox::resume(Id tenant) {
  db_.query("DELETE FROM outbox_pauses WHERE tenant_id = $1", {tenant});
  bell_.ring();
}

bool Outbox::deliver_any(const std::vector<std::string>& names, Destination& destination) {
  const Id node = committer_.node();
  if (node == 0) return false;
  const Claim claim(*this, names, destination, node);
  std::vector<std::future<Result<void>>> recorded;
  const auto submit = [&](const StoredEffect& claimed, const Recording& record) {
    const Parameters key = {claimed.tenant, claimed.id, node};
    recorded.push_back(committer_.submit(-claimed.id, [=](Changes& changes) -> Result<void> {
      // A report may have settled it meanwhile, or another node taken it over.
      const auto ours =
          changes.db().query("SELECT FROM outbox WHERE (tenant_id, id, node) = ($1, $2, $3)", key);
      if (!ours.empty()) record(changes);
      return {};
    }));
  };
  std::map<Id, std::vector<StoredEffect>> by_tenant;
  for (const auto& row : claim.rows()) {
    const StoredEffect claimed(row);
    const auto record = settle_undelivered(destination, claimed, row);
    record ? submit(claimed, record) : by_tenant[claimed.tenant].push_back(claimed);
  }
  for (const auto& [tenant, claimed] : by_tenant) {
    const auto receipts = attempt_delivery(destination, claimed);
    for (std::size_t i = 0; i < claimed.size(); ++i) {
      submit(claimed[i], [one = claimed[i], receipt = receipts[i]](Changes& changes) {
        record_receipt(changes, one, receipt);
      });
    }
  }
  bool progress = false;
  for (auto& outcome : recorded) progress |= outcome.get().has_value();
  return progress;
}

}  // namespace core
