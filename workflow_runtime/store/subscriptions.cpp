#include "workflow_runtime/store/subscriptions.hpp"

#include "workflow_runtime/engine/stored_form.hpp"

namespace workflow_runtime {
namespace {

// In a unit, the id is the engine's; for a start event, one is drawn here.
const core::Writer insert_subscription(core::Writer::Stage::insert, R"(
  INSERT INTO subscriptions
    (tenant_id, unit_id, id, process, type, name, correlation_key, due_at, opened_at, fresh, detail)
  SELECT tenant_id, unit_id, coalesce(id, nextval('positions')), process, type, name, correlation_key,
         due_at, opened_at, fresh, detail
  FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[], $5::text[], $6::text[],
              $7::text[], $8::timestamptz[], $9::timestamptz[], $10::boolean[], $11::text[])
    AS new (tenant_id, unit_id, id, process, type, name, correlation_key, due_at, opened_at, fresh, detail))");

const core::Writer delete_subscription(core::Writer::Stage::remove, R"(
  DELETE FROM subscriptions s USING unnest($1::bigint[], $2::bigint[], $3::bigint[]) AS old (tenant_id, unit_id, id)
  WHERE (s.tenant_id, s.unit_id, s.id) = (old.tenant_id, old.unit_id, old.id))",
                                       core::Writer::Must::every_row);

core::Parameters subscription_row(UnitId unit, const std::string& process, const Subscription& one,
                                  core::Time now) {
  const bool is_timer = one.type == Trigger::Type::timer;
  const bool starts = unit.id == 0;
  return {unit.tenant,
          unit.id,
          core::id_or_null(starts ? 0 : one.id),
          process,
          name_of(one.type),
          is_timer ? std::nullopt : std::optional(one.name),
          one.correlation_key,
          is_timer ? std::optional(one.due) : std::nullopt,
          now,
          !starts && one.type == Trigger::Type::message,
          starts ? std::optional(core::Json(one).dump()) : std::nullopt};
}

}  // namespace

bool track_subscriptions(core::Changes& changes, const Unit& unit,
                         const std::vector<Record>& records) {
  // One that opens and closes within the command needs no row.
  std::map<Key, const Record*> opened;
  for (const auto& record : records) {
    if (record.what == Record::What::subscribed) opened[record.detail["id"]] = &record;
    if (record.what == Record::What::unsubscribed && opened.erase(record.detail) == 0) {
      changes.add(delete_subscription, {unit.pin.tenant, unit.id, record.detail.get<Key>()});
    }
  }
  bool news = false;
  for (const auto& [id, record] : opened) {
    const Subscription one = record->detail;
    changes.add(insert_subscription, subscription_row({unit.pin.tenant, unit.id},
                                                      record->definition->id, one, changes.now()));
    news |= one.type == Trigger::Type::message ||
            (one.type == Trigger::Type::timer && one.due <= changes.now());
  }
  return news;
}

void set_start_subscriptions(core::Connection& db, core::Id tenant, const std::string& process,
                             const std::vector<Subscription>& subscriptions, core::Time now) {
  db.query("DELETE FROM subscriptions WHERE tenant_id = $1 AND unit_id = 0 AND process = $2",
           {tenant, process});
  for (const auto& one : subscriptions)
    insert_subscription.write_now(db, subscription_row({tenant, 0}, process, one, now));
}

Subscriber subscriber_in(const core::Row& row) {
  Subscriber subscriber{{row.integer(0), row.integer(1)}, row.integer(2), row.text(3)};
  if (subscriber.unit.id == 0) core::Json::parse(row.view(4)).get_to(subscriber.start);
  return subscriber;
}

void move_start_timers(core::Connection& db, core::Id tenant, const std::string& time_zone,
                       core::Time now) {
  for (const auto& row : db.query(R"(
         DELETE FROM subscriptions WHERE tenant_id = $1 AND unit_id = 0 AND due_at > $2
         RETURNING tenant_id, unit_id, id, process, detail)",
                                  {tenant, now})) {
    auto [unit, id, process, timer] = subscriber_in(row);
    timer.schedule.time_zone = time_zone;
    timer.due = timer.schedule.next(now).value_or(timer.schedule.first()->value_or(timer.due));
    insert_subscription.write_now(db, subscription_row(unit, process, timer, now));
  }
}

std::vector<Subscriber> due_timers(core::Connection& db, core::Time now, int limit) {
  std::vector<Subscriber> timers;
  for (const auto& row : db.query(R"(
         SELECT tenant_id, unit_id, id, process, detail FROM subscriptions
         WHERE due_at <= $1 ORDER BY due_at LIMIT $2)",
                                  {now, limit})) {
    timers.push_back(subscriber_in(row));
  }
  return timers;
}

core::Result<void> rewind_start_timer(core::Changes& changes, const Subscriber& timer) {
  const core::Parameters key = {timer.unit.tenant, 0, timer.subscription};
  if (changes.db()
          .query("SELECT FROM subscriptions WHERE (tenant_id, unit_id, id) = ($1, $2, $3)", key)
          .empty()) {
    return core::fail(core::Fault::conflict, "The timer has rung already.");
  }
  changes.add(delete_subscription, key);
  if (const auto next = timer.start.schedule.next(changes.now())) {
    auto again = timer.start;
    again.due = *next;
    changes.add(insert_subscription,
                subscription_row(timer.unit, timer.process, again, changes.now()));
  }
  return {};
}

}  // namespace workflow_runtime
