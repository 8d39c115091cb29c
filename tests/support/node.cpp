#include "tests/support/node.hpp"

#include "app/hosting/home.hpp"

namespace support {

Node::Node(core::Database& db, TestClock& clock)
    : committer(db.url(), clock),
      runtime(committer, {[this](workflow_runtime::Job job) {
                const std::scoped_lock lock(mutex_);
                ready_.push_back(std::move(job));
              }}),
      instances(db, committer, runtime),
      db_(db),
      clock_(clock),
      dispatcher_(db, committer, runtime, clock) {}

core::Result<void> Node::deploy(core::Id tenant, std::string_view xml, const std::string& role) {
  const auto db = db_.borrow();
  const auto deployed = db->attempt([&] {
    return workflow_runtime::deploy(*db, {tenant, "admin", clock_.now()},
                                    workflow_runtime::read_bpmn(xml, role));
  });
  if (!deployed) return std::unexpected(deployed.error());
  return {};
}

core::Id Node::start(core::Id tenant, const std::string& process, const core::Json& variables) {
  return app::or_throw(instances.start(tenant, {process, variables}, "", {})).unit;
}

std::vector<workflow_runtime::Job> Node::settle() {
  const auto is_busy = [&] {
    return !db_.query(R"(
      SELECT FROM units WHERE node IS NOT NULL AND status = 'active'
        AND state::jsonb ?| '{agenda,afterwards}' AND NOT state::jsonb ? 'halted_at')")
                .empty();
  };
  while (is_busy() || dispatcher_.dispatch()) {
  }
  // Jobs are handed over just after their commit, which is over once a later command is answered.
  app::or_throw(committer.commit(0, [](core::Changes&) { return core::Result<void>(); }));
  const std::scoped_lock lock(mutex_);
  return std::exchange(ready_, {});
}

std::optional<core::Time> Node::next_timer(core::Id tenant) {
  const auto rows = db_.query(
      "SELECT unix_ms(due_at) FROM subscriptions WHERE tenant_id = $1 AND due_at IS NOT NULL ORDER "
      "BY 1 LIMIT 1",
      {tenant});
  return rows.empty() ? std::nullopt : std::optional(core::from_unix_ms(rows.front().integer(0)));
}

}  // namespace support
