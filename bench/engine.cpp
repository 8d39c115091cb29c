// Whether the cost of a step stays flat as a multi-instance grows, and as timers pile up. Both run
// through the committer and a private PostgreSQL at its default settings.
#include <latch>

#include <fmt/core.h>

#include "app/workflows.hpp"
#include "bench/harness.hpp"

namespace {

namespace command = workflow_runtime::command;
using std::chrono::steady_clock;

// The clock stands still, so that timers ring only when told to.
class StillClock : public core::Clock {
 public:
  core::Time now() const override { return now_; }
  void advance(core::Duration by) { now_ = now() + by; }

 private:
  std::atomic<core::Time> now_ = core::Clock().now();
};

core::Result<executors::Proposal> double_item(const executors::Call& call) {
  return executors::Proposal{{{"twice", call.input.at("item").get<int>() * 2}}};
}

class EngineBench {
 public:
  EngineBench(core::Database& db, core::Pin pin)
      : pin_(pin), toolbox_{db}, workflows_(toolbox_, {{"double", double_item}}, clock_) {
    workflows_.start_dispatching();
  }

  // Microseconds for each iteration: its job, its commit and its share of starting and ending.
  double multi_instance(std::size_t count) {
    std::vector<std::size_t> items(count);
    for (std::size_t i = 0; i < count; ++i) items[i] = i;
    const auto took = time_until_ended(1, [&] { start(1, "each", {{"items", items}}); });
    if (outputs_ != count) throw std::runtime_error("the multi-instance lost outputs");
    return took / static_cast<double>(count);
  }

  // Microseconds for each of 5,000 instances to start, wait, have its timer ring and end, while
  // `waiting` others have timers that are not due.
  double timers(int waiting) {
    constexpr int due = 5000;
    start(waiting - std::exchange(waiting_, waiting), "wait", {{"period", "P300D"}});
    toolbox_.db.borrow()->script("CHECKPOINT");
    return time_until_ended(due,
                            [&] {
                              start(due, "wait", {{"period", "PT1M"}});
                              clock_.advance(std::chrono::minutes(1));
                              workflows_.runtime.bell().ring();
                            }) /
           due;
  }

 private:
  double time_until_ended(int instances, const std::function<void()>& begin) {
    ending_.emplace(instances);
    const auto begun = steady_clock::now();
    begin();
    ending_->wait();
    ending_.reset();
    return std::chrono::duration<double, std::micro>(steady_clock::now() - begun).count();
  }

  void start(int count, const std::string& process, const core::Json& variables) {
    const auto count_ending = [this](const core::Json& end) {
      outputs_ = end["variables"].value("doubled", core::Json()).size();
      ending_->count_down();
    };
    const auto decide = [&](core::Changes& changes) {
      const auto unit = changes.new_id();
      if (ending_) {
        changes.after_commit([=, this] {
          workflows_.endings.await({pin_.tenant, unit}, steady_clock::time_point::max(),
                                   count_ending);
        });
      }
      return workflows_.runtime.apply(changes, {unit, pin_}, command::Start{process, variables});
    };
    for (; count > 0; count -= 2000) {
      std::vector<std::future<core::Result<void>>> started;
      for (int i = std::min(count, 2000); i > 0; --i)
        started.push_back(workflows_.committer.submit(-i, decide));
      for (auto& outcome : started) app::or_throw(outcome.get());
    }
  }

  StillClock clock_;
  core::Pin pin_;
  std::optional<std::latch> ending_;
  std::size_t outputs_ = 0;
  int waiting_ = 0;
  executors::Toolbox toolbox_;
  app::Workflows workflows_;
};

bench::Report compared(int small, double small_us, int large, double large_us) {
  return {{"small", small},
          {"small_us_per_step", std::round(small_us)},
          {"large", large},
          {"large_us_per_step", std::round(large_us)},
          {"ratio", bench::rounded(large_us / small_us)}};
}

bench::Report measure(core::Database& db, core::Pin pin) {
  EngineBench engine(db, pin);
  engine.multi_instance(500);
  const auto thousand = engine.multi_instance(1000);
  const auto multi_instance = compared(1000, thousand, 10'000, engine.multi_instance(10'000));
  engine.timers(0);
  const auto few = engine.timers(10'000);
  return {{"multi_instance", multi_instance},
          {"timers", compared(10'000, few, 1'000'000, engine.timers(1'000'000))}};
}

}  // namespace

int main() { return bench::run("engine", measure); }
