#include "workflow_runtime/dry_run/dry_run.hpp"

#include <algorithm>

#include "workflow_runtime/engine/stored_form.hpp"
#include "workflow_runtime/engine/variables.hpp"

namespace workflow_runtime {
namespace {

constexpr int commands_max = 100'000;

class DryRun {
 public:
  DryRun(const Library& library, const Scenario& scenario)
      : scenario_(scenario), setting_{library, scenario.start, scenario.time_zone} {
    // Nothing is saved, so all of the state stays in memory and no part is ever found here.
    state_.read_parts_from(&no_parts_);
  }

  core::Result<Trace> run() {
    for (const auto& event : scenario_.events) plan(event.at, [this, &event] { happen(event); });
    if (const auto started = command(command::Start{scenario_.process, scenario_.variables});
        !started) {
      return std::unexpected(started.error());
    }
    while (!planned_.empty() && planned_.begin()->first <= scenario_.start + scenario_.until &&
           commands_ < commands_max) {
      const auto next = planned_.extract(planned_.begin());
      setting_.now = next.key();
      next.mapped()();
    }
    sum_up();
    return std::move(trace_);
  }

 private:
  struct Buffered {
    command::Message message;
    core::Time expires_at;
  };

  // What is planned for one moment happens in the order planned.
  void plan(core::Duration after, std::function<void()> action) {
    planned_.emplace(setting_.now + std::max(after, {}), std::move(action));
  }

  void plan_command(core::Duration after, Command planned) {
    plan(after, [this, planned = std::move(planned)] { std::ignore = command(planned); });
  }

  // A person who finds the task's listeners running tries again after them.
  void plan_answer(core::Duration after, command::CompleteJob answer) {
    plan(after, [this, answer = std::move(answer)] {
      if (!command(answer) && state_.find(answer.job) != nullptr) held_answers_.push_back(answer);
    });
  }

  core::Result<void> command(const Command& given) {
    ++commands_;
    for (auto records = apply(setting_, state_, given);;
         records = apply(setting_, state_, command::Wake{})) {
      if (!records) return std::unexpected(records.error());
      for (auto& record : *records) {
        react_to(record);
        trace_.lines.push_back({setting_.now - scenario_.start, std::move(record)});
      }
      if (!state_.has_work()) return {};
    }
  }

  void react_to(const Record& record) {
    if (record.what == Record::What::job_ready || record.what == Record::What::task_opened ||
        record.what == Record::What::task_refused) {
      if (const auto* token = state_.find(record.key)) plan_result(*token, *record.element);
    } else if (record.what == Record::What::completed && record.is_auxiliary) {
      for (auto& answer : std::exchange(held_answers_, {})) plan_answer({}, std::move(answer));
    } else if (record.what == Record::What::subscribed) {
      const Subscription one = record.detail;
      if (one.type == Trigger::Type::timer)
        plan_command(one.due - setting_.now, command::Notify{one.id});
      if (one.type == Trigger::Type::message) plan({}, [this] { offer_buffered(); });
    } else if (record.what == Record::What::published && record.detail["type"] == "message") {
      const auto& sent = record.detail;
      buffered_.push_back({{sent["name"], sent["correlation_key"], sent["variables"], sent["hops"]},
                           core::from_unix_ms(sent["expires_at"])});
      plan({}, [this] { offer_buffered(); });
    } else if (record.what == Record::What::ended) {
      trace_.variables = record.detail["variables"];
    }
  }

  void plan_result(const Activation& token, const Element& element) {
    const bool by_id =
        token.form == Activation::Form::element && scenario_.results.contains(element.id);
    const auto& name = by_id ? element.id : job_type_of(token, element);
    const auto given = scenario_.results.find(name);
    const auto result = given == scenario_.results.end()
                            ? Scenario::Result()
                            : given->second[std::min(runs_[name]++, given->second.size() - 1)];
    if (result.never) return;
    if (result.error)
      return plan_command(result.after,
                          command::ThrowError{token.key, *result.error, result.variables});
    if (result.failure)
      return plan_command(result.after, command::FailJob{token.key, *result.failure});
    plan_answer(result.after, {token.key, result.variables});
  }

  void offer_buffered() {
    std::erase_if(buffered_, [&](const Buffered& one) { return one.expires_at <= setting_.now; });
    // Delivering one may add to the list.
    for (auto& one : std::exchange(buffered_, {})) {
      if (!command(one.message)) buffered_.push_back(std::move(one));
    }
  }

  void happen(const Scenario::Event& event) {
    if (!event.message.empty()) {
      const command::Message message{event.message, event.correlation_key, event.variables};
      if (!command(message)) buffered_.push_back({message, setting_.now + event.time_to_live});
    } else if (event.signal.empty()) {
      std::ignore = command(command::SetVariables{event.variables});
    } else {
      for (const auto* owner : state_.subscribers(Trigger::Type::signal, event.signal)) {
        for (const auto& one : owner->subscriptions) {
          if (one.type == Trigger::Type::signal && one.name == event.signal)
            plan_command({}, command::Notify{one.id, event.variables});
        }
      }
    }
  }

  void sum_up() {
    trace_.status = state_.has_ended() ? "completed" : "waiting";
    for (const auto* token : state_.all()) {
      if (token->key == root_key) trace_.variables = as_json(state_, token->variables);
      if (token->stuck) trace_.status = "incident";
      if (!token->finished && !state_.has_live_child(*token) &&
          std::ranges::count(trace_.waiting, token->element) == 0) {
        trace_.waiting.push_back(token->element);
      }
    }
    if (commands_ >= commands_max) trace_.status = "endless";
  }

  const Scenario& scenario_;
  Setting setting_;
  MemoryParts no_parts_;
  State state_;
  std::multimap<core::Time, std::function<void()>> planned_;
  std::vector<Buffered> buffered_;
  std::vector<command::CompleteJob> held_answers_;
  std::map<std::string, std::size_t> runs_;
  int commands_ = 0;
  Trace trace_;
};

}  // namespace

core::Result<Trace> dry_run(const Library& library, const Scenario& scenario) {
  return DryRun(library, scenario).run();
}

}  // namespace workflow_runtime
