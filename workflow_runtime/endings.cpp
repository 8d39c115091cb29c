#include "workflow_runtime/endings.hpp"

#include "workflow_runtime/store/history.hpp"

namespace workflow_runtime {

Endings::Endings(core::Database& db)
    : db_(db), looking_(core::start_loop("endings", bell_, [this] {
        look();
        return false;
      })) {}

void Endings::await(UnitId unit, Moment until, Listener listener) {
  const std::scoped_lock lock(mutex_);
  waiters_.emplace(
      unit.id, Waiter{unit.tenant, std::chrono::steady_clock::now(), until, std::move(listener)});
}

void Endings::announce(core::Id unit, const core::Json& end) {
  std::unique_lock lock(mutex_);
  const auto waiter = waiters_.extract(unit);
  lock.unlock();
  if (waiter) waiter.mapped().listener(end);
}

void Endings::look() {
  std::vector<core::Id> tenants;
  std::vector<core::Id> units;
  std::vector<core::Id> late;
  {
    const std::scoped_lock lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    for (const auto& [unit, waiter] : waiters_) {
      if (now > waiter.until) late.push_back(unit);
      if (now - waiter.since < std::chrono::seconds(1)) continue;
      tenants.push_back(waiter.tenant);
      units.push_back(unit);
    }
  }
  for (const auto unit : late) announce(unit, nullptr);
  if (units.empty()) return;
  const auto db = db_.borrow();
  for (const auto& row : db->query(R"(
         SELECT tenant_id, id, status FROM unnest($1::bigint[], $2::bigint[]) AS awaited (tenant_id, id)
         JOIN units USING (tenant_id, id) WHERE status IN ('completed', 'cancelled'))",
                                   {tenants, units})) {
    const UnitId unit{row.integer(0), row.integer(1)};
    announce(unit.id, {{"status", row.view(2)}, {"variables", last_variables(*db, unit)}});
  }
}

}  // namespace workflow_runtime
