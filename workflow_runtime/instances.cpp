#include "workflow_runtime/instances.hpp"

#include "workflow_runtime/engine/stored_form.hpp"
#include "workflow_runtime/engine/variables.hpp"

namespace workflow_runtime {
namespace {

constexpr std::size_t tokens_shown_max = 1000;

core::Json describe_subscription(const Subscription& one) {
  const bool is_timer = one.type == Trigger::Type::timer;
  return {{"type", name_of(one.type)},
          {"event", one.event},
          {"name", one.name},
          {"correlation_key", one.correlation_key},
          {"due_at", is_timer ? core::Json(core::iso(one.due)) : core::Json()}};
}

core::Json describe_token(const Activation& token) {
  const auto waiting = token.waiting == Waiting::nothing ? "nothing" : name_of(token.waiting);
  auto subscriptions = core::Json::array();
  for (const auto& one : token.subscriptions) subscriptions.push_back(describe_subscription(one));
  return {{"key", token.key},
          {"parent", token.parent},
          {"process", token.process},
          {"element", token.element},
          {"waiting_for", token.stuck ? "incident" : waiting},
          {"subscriptions", subscriptions}};
}

core::Json migration_plan(const std::vector<Record>& records,
                          const std::map<Key, Subscription>& before) {
  core::Json plan = {{"moves", core::Json::array()},
                     {"opened", core::Json::array()},
                     {"closed", core::Json::array()}};
  for (const auto& record : records) {
    if (record.what == Record::What::migrated) {
      plan["moves"].push_back({{"key", record.key},
                               {"process", record.definition->id},
                               {"from", record.detail},
                               {"to", record.element->id}});
    } else if (record.what == Record::What::subscribed) {
      plan["opened"].push_back(describe_subscription(record.detail));
    } else if (record.what == Record::What::unsubscribed && before.contains(record.detail)) {
      plan["closed"].push_back(describe_subscription(before.at(record.detail)));
    }
  }
  return plan;
}

}  // namespace

void Instances::start(StartRequest request, core::Committer::Answer answer) {
  // Far from the other keys, so that it waits behind none of them.
  static std::atomic<core::Id> unordered = std::numeric_limits<core::Id>::max();
  const auto key = request.business_id.empty()
                       ? --unordered
                       : static_cast<core::Id>(std::hash<std::string>()(request.business_id));
  auto decide = [this, request = std::move(request)](core::Changes& changes) -> core::Result<void> {
    const auto& [asked, start, business_id, operation, on_started] = request;
    const auto pin = asked.revision != 0 ? asked : runtime_.current_pin(changes, asked.tenant);
    const auto known = business_id.empty() ? 0
                                           : find_by_business_id(changes.db(), pin.tenant,
                                                                 start.process, business_id);
    const Started started{known != 0 ? known : changes.new_id(), known == 0};
    changes.after_commit([&request, pin, started] {
      if (request.on_started) request.on_started(pin, started);
    });
    if (!started.is_new) return {};
    return runtime_.apply(changes, {started.unit, pin, false, business_id}, start, operation);
  };
  committer_.submit(key, std::move(decide), std::move(answer));
}

core::Result<Started> Instances::start(core::Id tenant, const command::Start& start,
                                       const std::string& business_id, const Operation& operation) {
  Started started{};
  std::promise<core::Result<void>> promise;
  auto answered = promise.get_future();
  this->start(
      {{tenant}, start, business_id, operation, [&](core::Pin, Started one) { started = one; }},
      [promise = std::move(promise)](core::Result<void> outcome) mutable {
        promise.set_value(std::move(outcome));
      });
  if (const auto outcome = answered.get(); !outcome) return std::unexpected(outcome.error());
  return started;
}

core::Result<core::Json> Instances::describe(UnitId unit) {
  const auto db = db_.borrow();
  return db->attempt([&]() -> core::Result<core::Json> {
    db->script("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    auto loaded = read_unit(*db, unit);
    if (!loaded) return std::unexpected(loaded.error());
    auto tokens = core::Json::array();
    for (const auto* token : loaded->state.all(tokens_shown_max)) {
      if (!token->finished && tokens.size() < tokens_shown_max)
        tokens.push_back(describe_token(*token));
    }
    const auto* root = loaded->state.find(root_key);
    return core::Json{{"tokens", std::move(tokens)},
                      {"variables", root == nullptr ? last_variables(*db, unit)
                                                    : as_json(loaded->state, root->variables)}};
  });
}

core::Result<core::Json> Instances::migrate(UnitId unit,
                                            const std::map<std::string, std::string>& mapping,
                                            const Operation& operation) {
  core::Json plan;
  const auto outcome =
      committer_.commit(unit.id, [&](core::Changes& changes) -> core::Result<void> {
        // The plan comes from trying it on a copy.
        auto real = runtime_.load(changes, unit);
        auto trial = runtime_.load(changes, unit);
        if (!real) return std::unexpected(real.error());
        const command::Migrate migration{
            runtime_.setting_at(changes.db(), real->pin, changes.now()).library, mapping};
        real->pin = core::current_pin(changes.db(), unit.tenant);
        std::map<Key, Subscription> before;
        for (const auto* token : trial->state.all(command::migrated_iterations_max)) {
          for (const auto& one : token->subscriptions) before[one.id] = one;
        }
        const auto records = workflow_runtime::apply(
            runtime_.setting_at(changes.db(), real->pin, changes.now()), trial->state, migration);
        if (!records) return std::unexpected(records.error());
        plan = migration_plan(*records, before);
        return operation.is_null()
                   ? core::Result<void>()
                   : runtime_.apply(changes, std::move(*real), migration, operation);
      });
  if (!outcome) return std::unexpected(outcome.error());
  return plan;
}

}  // namespace workflow_runtime
