// For Prometheus. docs/alerts.yml has the alerts that go with these.
#include <fmt/format.h>
#include <sys/resource.h>

#include "adapters/connectors/subscribers.hpp"
#include "app/api/api.hpp"
#include "app/commands/commands.hpp"
#include "app/connectors.hpp"
#include "core/records/tenants.hpp"

namespace app {
namespace {

struct TenantGauge {
  const char* name;
  const char* help;
  // Gives a tenant_id and a value. `now` is the time.
  const char* sql;
};

// Each looks only at open work.
constexpr auto tenant_gauges = std::to_array<TenantGauge>({
    {"incidents_open", "Incidents that wait for a person.",
     "SELECT tenant_id, count(*) FROM incidents WHERE resolved_at IS NULL GROUP BY 1"},
    {"stuck_instance_age_seconds", "How long the oldest incident of an instance has been open.",
     "SELECT tenant_id, extract(epoch FROM now - min(raised_at)) FROM incidents WHERE resolved_at "
     "IS NULL AND unit_id IS NOT NULL GROUP BY 1"},
    {"tasks_open", "Human tasks that are open.",
     "SELECT tenant_id, count(*) FROM human_tasks WHERE state = 'open' GROUP BY 1"},
    {"unclaimed_task_age_seconds",
     "How long the oldest task that nobody has claimed has been open.",
     "SELECT tenant_id, extract(epoch FROM now - min(opened_at)) FROM human_tasks WHERE state = "
     "'open' AND assignee IS NULL GROUP BY 1"},
    {"job_wait_seconds", "How long the oldest job has been free for an outside worker.",
     "SELECT tenant_id, (unix_ms(now) - min(free_at)) / 1000.0 FROM jobs WHERE free_at <= "
     "unix_ms(now) GROUP BY 1"},
    {"timer_lag_seconds", "How long the oldest timer that is due has waited.",
     "SELECT tenant_id, extract(epoch FROM now - min(due_at)) FROM subscriptions WHERE due_at <= "
     "now GROUP BY 1"},
    {"inbox_lag_seconds", "How long the oldest message has waited for intake.",
     "SELECT tenant_id, extract(epoch FROM now - min(received_at)) FROM inbox GROUP BY 1"},
    {"outbox_lag_seconds", "How long the oldest effect has waited for delivery.",
     "SELECT tenant_id, extract(epoch FROM now - min(created_at)) FROM outbox WHERE state IN "
     "('pending', 'sending', 'failed') GROUP BY 1"},
});

class Exposition {
 public:
  void begin(std::string_view name, std::string_view help) {
    name_ = fmt::format("quayside_{}", name);
    text += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name_, help,
                        name.ends_with("_total") ? "counter" : "gauge");
  }

  void add(const auto& value, std::string_view labels = "") {
    text += fmt::format("{}{} {}\n", name_, labels, value);
  }

  std::string text;

 private:
  std::string name_;
};

void add_node_metrics(Exposition& out, Services& services) {
  const auto add = [&](const char* name, const char* help, auto value) {
    out.begin(name, help);
    out.add(value);
  };
  const auto& counts = services.workflows.committer.counts();
  add("commands_total", "Commands that this node has answered.", counts.commands.load());
  add("commits_total", "Batches that it has written.", counts.commits.load());
  add("conflicts_total", "Commands that it has decided again after a race.",
      counts.conflicts.load());
  add("commands_waiting", "Commands that it has in hand.", counts.waiting.load());
  add("starts_refused_total", "Starts that it has refused under load.",
      services.workflows.refused());
  rusage used{};
  getrusage(RUSAGE_SELF, &used);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  add("cpu_seconds_total", "Processor time.", seconds(used.ru_utime) + seconds(used.ru_stime));
  add("memory_peak_bytes", "The most memory that it has held.", used.ru_maxrss * 1024);
  add("nodes", "Nodes that are alive.",
      services.db.query("SELECT count(*) FROM live_nodes()").front().integer(0));
}

core::Result<core::Response> show_metrics(Services& services, const core::Request& request) {
  if (request.tenant != core::find_tenant(*services.db.borrow(), first_tenant))
    return core::fail(core::Fault::forbidden,
                      "Only the first tenant's admin may see the server's metrics.");
  Exposition out;
  add_node_metrics(out, services);
  for (const auto& [name, help, sql] : tenant_gauges) {
    out.begin(name, help);
    for (const auto& row : services.db.query(
             fmt::format(
                 "SELECT one.* FROM (SELECT $1::timestamptz AS now) clock, LATERAL ({}) one", sql),
             {services.clock.now()})) {
      out.add(row.view(1), fmt::format(R"({{tenant="{}"}})", row.view(0)));
    }
  }
  std::map<std::string, core::Json> feeds;
  for (const auto tenant : core::all_tenants(*services.db.borrow())) {
    for (const auto& link : services.connectors->links.all(tenant)) {
      if (!adapters::is_subscription(link) || link.settings.is_null()) continue;
      feeds[fmt::format(R"({{tenant="{}",subscription="{}"}})", tenant, link.name)] =
          core::Feed(services.db, services.clock, link).standing();
    }
  }
  out.begin("subscription_lag_events", "Events that a subscriber has yet to get.");
  for (const auto& [labels, standing] : feeds) out.add(standing["lag"].dump(), labels);
  out.begin("subscription_dead_letters", "Events that were given up on.");
  for (const auto& [labels, standing] : feeds) out.add(standing["dead_letters"].dump(), labels);
  return core::Response{200, "text/plain; version=0.0.4; charset=utf-8", std::move(out.text)};
}

}  // namespace

void add_metric_routes(Routes& routes, Services& services) {
  routes.push_back(
      {"GET", "/metrics", std::bind_front(show_metrics, std::ref(services)), Route::For::admin});
}

}  // namespace app
