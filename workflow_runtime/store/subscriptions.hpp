// Subscriptions have rows so that timers, messages and signals can find their units.
#pragma once

#include "workflow_runtime/engine/engine.hpp"
#include "workflow_runtime/store/units.hpp"

namespace workflow_runtime {

// Writes what the records open and close. Returns whether the dispatcher has something new to do.
bool track_subscriptions(core::Changes& changes, const Unit& unit,
                         const std::vector<Record>& records);

// Replaces what starts the process. Call it in the transaction that deploys it.
void set_start_subscriptions(core::Connection& db, core::Id tenant, const std::string& process,
                             const std::vector<Subscription>& subscriptions, core::Time now);

// Has the start timers that have yet to ring follow another time zone.
void move_start_timers(core::Connection& db, core::Id tenant, const std::string& time_zone,
                       core::Time now);

struct Subscriber {
  // Its id is 0 for a start event.
  UnitId unit;
  Key subscription;
  std::string process;
  // For a start event.
  Subscription start{};
};

// Reads the columns tenant_id, unit_id, id, process and detail.
Subscriber subscriber_in(const core::Row& row);

// The longest overdue first.
std::vector<Subscriber> due_timers(core::Connection& db, core::Time now, int limit);

// Moves a start timer on to its next occurrence. Fails if another node has, or a deployment.
core::Result<void> rewind_start_timer(core::Changes& changes, const Subscriber& timer);

}  // namespace workflow_runtime
