#include "workflow_runtime/dispatcher.hpp"

#include "core/db/months.hpp"

namespace workflow_runtime {
namespace {

constexpr int dispatched_max = 500;

using Outcomes = std::vector<std::future<core::Result<void>>>;

// What failed has been done by someone else, or will be found again in a later round.
bool any_succeeded(Outcomes& outcomes) {
  bool any = false;
  for (auto& outcome : outcomes) any |= outcome.get().has_value();
  return any;
}

// Starts of one process with one key go in order.
core::Id start_order(const Subscriber& subscriber, const std::string& key, core::Id otherwise) {
  return key.empty() ? -otherwise
                     : static_cast<core::Id>(std::hash<std::string>()(subscriber.process + key));
}

}  // namespace

Dispatcher::Dispatcher(core::Database& db, core::Committer& committer, Runtime& runtime,
                       const core::Clock& clock)
    : db_(db), committer_(committer), runtime_(runtime), clock_(clock) {
  core::prepare_months(*db_.borrow(), clock_.now());
}

bool Dispatcher::dispatch() {
  const auto now = clock_.now();
  if (const auto today = std::chrono::floor<std::chrono::days>(now);
      today != history_prepared_on_) {
    core::prepare_months(*db_.borrow(), now);
    history_prepared_on_ = today;
  }
  const bool adopted = adopt_orphans();
  // Messages first: one that came in time must not lose to a timer because both were kept waiting.
  const bool delivered = deliver_publications();
  return ring_timers() || delivered || adopted;
}

bool Dispatcher::adopt_orphans() {
  // It reads every busy unit, so not at each bell.
  if (std::chrono::steady_clock::now() < orphans_sought_at_ + std::chrono::milliseconds(900))
    return false;
  Outcomes outcomes;
  for (const auto unit : find_orphans(*db_.borrow(), dispatched_max))
    outcomes.push_back(runtime_.send(unit, command::Wake{}));
  if (any_succeeded(outcomes)) return true;
  orphans_sought_at_ = std::chrono::steady_clock::now();
  return false;
}

bool Dispatcher::ring_timers() {
  Outcomes outcomes;
  for (const auto& timer : due_timers(*db_.borrow(), clock_.now(), dispatched_max)) {
    if (timer.unit.id != 0) {
      outcomes.push_back(runtime_.send(timer.unit, command::Notify{timer.subscription}));
      continue;
    }
    outcomes.push_back(
        committer_.submit(-timer.subscription, [this, timer](core::Changes& changes) {
          auto rewound = rewind_start_timer(changes, timer);
          return rewound ? start(changes, timer, nullptr) : rewound;
        }));
  }
  return any_succeeded(outcomes);
}

bool Dispatcher::deliver_publications() {
  const Matching matching(*db_.borrow(), clock_.now());

  Outcomes outcomes;
  for (const auto& match : matching.matches()) {
    const auto unit = match.subscriber.unit.id;
    outcomes.push_back(committer_.submit(
        unit != 0 ? unit : start_order(match.subscriber, match.correlation_key, match.publication),
        [this, &match](core::Changes& changes) { return deliver(changes, match); }));
  }
  // Closing comes only with no progress, since a delivery can make way for another.
  return any_succeeded(outcomes) || matching.close(*db_.borrow());
}

core::Result<void> Dispatcher::deliver(core::Changes& changes, const Match& match) {
  if (auto taken = add_receipt(changes, match); !taken) return taken;
  const auto& subscriber = match.subscriber;
  if (subscriber.unit.id == 0) return start(changes, subscriber, &match);
  auto unit = runtime_.load(changes, subscriber.unit);
  if (!unit) return std::unexpected(unit.error());
  return runtime_.apply(changes, std::move(*unit),
                        command::Notify{subscriber.subscription, match.variables, match.hops});
}

core::Result<void> Dispatcher::start(core::Changes& changes, const Subscriber& subscriber,
                                     const Match* match) {
  const auto tenant = subscriber.unit.tenant;
  Unit unit{.id = changes.new_id(), .pin = core::current_pin(changes.db(), tenant)};
  command::Start start{.process = subscriber.process, .event = subscriber.start.event};
  if (match != nullptr) {
    unit.start_key = match->correlation_key;
    start.variables = match->variables;
    start.hops = match->hops;
  }
  if (!unit.start_key.empty() &&
      find_by_start_key(changes.db(), tenant, start.process, unit.start_key) != 0) {
    return core::fail(core::Fault::conflict, "An instance with that key is running.");
  }
  return runtime_.apply(changes, std::move(unit), start);
}

}  // namespace workflow_runtime
