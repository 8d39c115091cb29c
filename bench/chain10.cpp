// chain10: an instance is ten steps in sequence, each durable before the next starts. The loop is
// closed, and runs in this process on the server's own committer, engine and runner, with a private
// PostgreSQL at its default settings. PHASE_SECONDS changes the length of a phase.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <latch>

#include <fmt/core.h>

#include "app/workflows.hpp"
#include "bench/harness.hpp"

namespace {

using bench::Report;
using bench::rounded;
using Seconds = std::chrono::duration<double>;
using std::chrono::steady_clock;

constexpr int steps = 10;

core::Result<executors::Proposal> count_step(const executors::Call& call) {
  return executors::Proposal{{{"steps", call.input.at("steps").get<int>() + 1}}};
}

// Between the start and the end of a phase, only the committer's thread touches the members.
class ClosedLoop {
 public:
  ClosedLoop(core::Database& db, core::Pin pin)
      : pin_(pin),
        toolbox_{db},
        workflows_(toolbox_, {{"step", count_step}}, clock_,
                   [this](core::Id unit, const core::Json& variables) { ended(unit, variables); }) {
  }

  // Starts instances for `length`, then waits for those in flight. The rate covers that too.
  Report phase(int concurrency, Seconds length) {
    latencies_ms_.clear();
    clients_.emplace(concurrency);
    const auto start = steady_clock::now();
    stop_at_ = start + std::chrono::duration_cast<steady_clock::duration>(length);
    for (int i = 0; i < concurrency; ++i) start_instance();
    clients_->wait();
    const Seconds elapsed = steady_clock::now() - start;
    std::ranges::sort(latencies_ms_);
    const auto count = static_cast<double>(latencies_ms_.size());
    const auto quantile = [&](double q) {
      return rounded(latencies_ms_[static_cast<std::size_t>(std::ceil(q * count)) - 1]);
    };
    return {{"concurrency", concurrency},
            {"instances", latencies_ms_.size()},
            {"per_s", rounded(count / elapsed.count())},
            {"p50_ms", quantile(0.5)},
            {"p99_ms", quantile(0.99)}};
  }

 private:
  static void require(bool holds, std::string_view otherwise) {
    if (holds) return;
    fmt::print(stderr, "chain10: {}\n", otherwise);
    std::abort();
  }

  void start_instance() {
    auto decide = [this, begun = steady_clock::now()](core::Changes& changes) {
      const auto id = changes.new_id();
      begun_[id] = begun;
      return workflows_.runtime.apply(changes, {id, pin_},
                                      workflow_runtime::command::Start{"chain10", {{"steps", 0}}});
    };
    workflows_.committer.submit(--last_key_, decide, [](const core::Result<void>& outcome) {
      require(outcome.has_value(), outcome ? "" : outcome.error().message);
    });
  }

  void ended(core::Id unit, const core::Json& variables) {
    require(variables.at("steps") == steps, "an instance ended with the wrong count of steps");
    const auto now = steady_clock::now();
    latencies_ms_.push_back(Seconds(now - begun_.extract(unit).mapped()).count() * 1000);
    now < stop_at_ ? start_instance() : clients_->count_down();
  }

  core::Clock clock_;
  core::Pin pin_;
  std::atomic<core::Id> last_key_ = 0;
  std::unordered_map<core::Id, steady_clock::time_point> begun_;
  std::vector<double> latencies_ms_;
  steady_clock::time_point stop_at_;
  std::optional<std::latch> clients_;
  executors::Toolbox toolbox_;
  app::Workflows workflows_;
};

Report measure(core::Database& db, core::Pin pin) {
  const char* asked = std::getenv("PHASE_SECONDS");
  const Seconds length(asked == nullptr ? 10 : std::stod(asked));
  ClosedLoop loop(db, pin);
  loop.phase(16, length / 2);
  const auto single = loop.phase(1, length);
  std::vector<Report> levels;
  for (const int concurrency : {16, 64, 256}) levels.push_back(loop.phase(concurrency, length));
  const auto rate = [](const Report& level) { return level["per_s"].get<double>(); };
  return {{"single", single}, {"best", std::ranges::max(levels, {}, rate)}, {"levels", levels}};
}

}  // namespace

int main() { return bench::run("chain10", measure); }
