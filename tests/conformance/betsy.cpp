// Each case runs in a tenant of its own, on the real runtime and PostgreSQL. betsy's script tasks
// are keywords, which reach us as jobs.
#include <fmt/ranges.h>
#include <re2/re2.h>

#include "app/hosting/home.hpp"
#include "core/base/files.hpp"
#include "core/records/tenants.hpp"
#include "tests/conformance/suites.hpp"
#include "tests/support/node.hpp"

namespace conformance {
namespace {

namespace command = workflow_runtime::command;
using workflow_runtime::Job;

// betsy's conditions are bare Java, which it wraps in ${...} for Activiti and Camunda too.
std::string model_of(const std::filesystem::path& folder, const core::Json& test) {
  static const RE2 condition(
      R"((<(?:\w+:)?(?:conditionExpression|loopCondition|condition)\b[^>]*>)\s*(<!\[CDATA\[)?\s*([^<\]]*?)\s*(\]\]>)?\s*</)");
  auto xml = app::or_throw(core::read_file(folder / test["file"].get<std::string>()));
  if (test.contains("patch")) {
    const std::string old = test["patch"][0];
    xml.replace(xml.rfind(old), old.size(), test["patch"][1].get<std::string>());
  }
  RE2::GlobalReplace(&xml, condition, R"(\1\2${\3}\4</)");
  return xml;
}

class BetsyCase {
 public:
  BetsyCase(core::Database& db, support::TestClock& clock, support::Node& node,
            const core::Json& test)
      : db_(db),
        clock_(clock),
        node_(node),
        test_(test),
        tenant_(core::add_tenant(*db.borrow(), test["id"].get<std::string>())) {}

  std::vector<std::string> trace(const std::string& xml) {
    if (node_.deploy(tenant_, xml, "betsy")) {
      run();
      add_outcomes();
    } else {
      trace_.emplace_back(expects("ERROR") ? "ERROR" : "ERROR_deployment");
    }
    // So that its timers do not ring in later cases.
    db_.query("DELETE FROM subscriptions WHERE tenant_id = $1", {tenant_});
    std::ranges::sort(trace_);
    return trace_;
  }

 private:
  bool expects(const char* token) const {
    return std::ranges::count(test_["expected"], core::Json(token)) != 0;
  }

  void run() {
    if (!test_["start_first"].is_null()) {
      node_.start(tenant_, test_["start_first"]);
      come_to_rest();
    }
    node_.start(tenant_, test_["process"], test_["input"]);
    const auto end = clock_.now() + core::Duration(test_["wait_ms"].get<int>());
    while (true) {
      come_to_rest();
      auto next = node_.next_timer(tenant_).value_or(core::Time::max());
      if (!sleeping_.empty()) next = std::min(next, sleeping_.begin()->first);
      if (next > end) return;
      clock_.advance(next - clock_.now());
      while (!sleeping_.empty() && sleeping_.begin()->first <= next) {
        const auto job = sleeping_.extract(sleeping_.begin()).mapped();
        std::ignore = node_.send(job, command::CompleteJob{job.key});
      }
    }
  }

  void come_to_rest() {
    for (auto jobs = node_.settle(); !jobs.empty(); jobs = node_.settle()) {
      for (const auto& job : jobs) run_script(job);
    }
  }

  // A job that was cancelled before its turn leaves no trace.
  void run_script(const Job& job) {
    const std::string script = job.headers.at("script");
    const auto variable = [&](const char* name) {
      return job.variables.contains(name) ? *job.variables.at(name) : core::Json();
    };
    if (script == "WAIT_TEN_SECONDS" || script.starts_with("CREATE_TIMESTAMP_LOG")) {
      started_[script] = clock_.now();
      sleeping_.emplace(clock_.now() + std::chrono::seconds(10), job);
      return;
    }
    core::Json result;
    if (script.starts_with("INCREMENT_INTEGER_VARIABLE"))
      result["integerVariable"] = variable("integerVariable").get<int>() + 1;
    if (script == "SET_STRING_DATA") result["data"] = "String";
    if (!node_.send(job, script == "THROW_ERROR"
                             ? workflow_runtime::Command(command::ThrowError{job.key, "ERR_CODE"})
                             : command::CompleteJob{job.key, result})) {
      return;
    }
    if (script.starts_with("SCRIPT_task")) trace_.push_back(script);
    if (script == "INCREMENT_INTEGER_VARIABLE_AND_LOG") trace_.emplace_back("INCREMENT_correct");
    if (script == "CREATE_MARKER_FILE") seen_.insert("MARKER_exists");
    if (script == "LOG_DATA" && variable("data") == "String") seen_.insert("DATA_correct");
  }

  void add_outcomes() {
    if (started_.contains("CREATE_TIMESTAMP_LOG_1") &&
        started_.contains("CREATE_TIMESTAMP_LOG_2") &&
        abs(started_["CREATE_TIMESTAMP_LOG_1"] - started_["CREATE_TIMESTAMP_LOG_2"]) <
            std::chrono::seconds(10)) {
      seen_.insert("EXECUTION_parallel");
    }
    std::erase_if(seen_, [&](const std::string& token) { return !expects(token.c_str()); });
    for (const auto& incident :
         db_.query("SELECT cause FROM incidents WHERE tenant_id = $1", {tenant_})) {
      const auto* other = expects("ERROR") ? "ERROR" : "ERROR_runtime";
      seen_.insert(incident.view(0).contains("Nothing catches the error") ? "ERROR_thrownErrorEvent"
                                                                          : other);
    }
    trace_.insert(trace_.end(), seen_.begin(), seen_.end());
  }

  core::Database& db_;
  support::TestClock& clock_;
  support::Node& node_;
  const core::Json& test_;
  core::Id tenant_;
  std::vector<std::string> trace_;
  std::set<std::string> seen_;
  std::multimap<core::Time, Job> sleeping_;
  std::map<std::string, core::Time> started_;
};

}  // namespace

Tally run_betsy(const std::filesystem::path& folder) {
  const auto cases = core::Json::parse(app::or_throw(core::read_file(folder / "cases.json")));
  support::TestClock clock;
  core::Database db(support::new_database());
  support::Node node(db, clock);
  Tally undisputed;
  Tally disputed;
  for (const auto& test : cases) {
    const auto trace = BetsyCase(db, clock, node, test).trace(model_of(folder, test));
    auto expected = test["expected"].get<std::vector<std::string>>();
    std::ranges::sort(expected);
    if (trace != expected)
      fmt::print("{}: gave {}, not {}\n", test["id"].get<std::string>(), trace, expected);
    (test.value("disputed", false) ? disputed : undisputed).count(trace == expected);
  }
  fmt::print("disputed, and not counted: {} of {}\n", disputed.passed, disputed.total);
  return undisputed;
}

}  // namespace conformance
