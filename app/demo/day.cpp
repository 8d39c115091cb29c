#include "app/demo/day.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include "app/hosting/home.hpp"
#include "core/base/files.hpp"
#include "roles/members.hpp"

namespace app {
namespace {

void add_people(core::Connection& db, core::Id tenant, const core::Json& day) {
  const auto* channel = gateway::BuiltInChat::channel;
  or_throw(core::put_group(db, tenant, {.channel = channel, .name = "office", .is_office = true}));
  for (const auto& customer : day.at("customers")) {
    const auto id = core::ensure_customer(db, tenant, customer.at("name").get<std::string>());
    core::set_preferences(db, tenant, id, customer);
    or_throw(core::put_group(db, tenant, {channel, customer.at("group"), id}));
  }
  for (const auto& driver : day.at("drivers"))
    core::put_driver(db, tenant, {driver.at("name"), driver.at("plate")});
  for (const auto& [user, role] : day.at("staff").items()) {
    db.transaction([&] { roles::set_roles(db, tenant, user, {role.get<std::string>()}); });
    core::link_sender(db, tenant, {.channel = channel, .sender = user, .user = user});
  }
}

// "{+20h}" is that many hours from now.
std::string booking_file(const core::Json& lines, const core::Zone& zone, core::Time now) {
  static const RE2 ahead(R"(\{\+(\d+)h\})");
  std::string file;
  for (std::string line : lines) {
    for (int hours = 0; RE2::PartialMatch(line, ahead, &hours);) {
      RE2::Replace(&line, ahead, zone.show(now + std::chrono::hours(hours)));
    }
    file += line + "\n";
  }
  return file;
}

// Each step builds on what the one before has set off.
void await_rest(core::Database& db, core::Id tenant) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  while (std::chrono::steady_clock::now() < deadline && !db.query(R"(
           SELECT FROM inbox WHERE tenant_id = $1
           UNION ALL SELECT FROM messages WHERE tenant_id = $1 AND state = 'received'
           UNION ALL SELECT FROM units WHERE tenant_id = $1 AND node IS NOT NULL)",
                                                                  {tenant})
                                                             .empty()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

void answer_task(Services& services, core::Id tenant, const core::Json& step) {
  for (const auto& row : services.db.query(
           R"(
         SELECT t.id, coalesce(variables -> 'prefill', variables #> '{report,prefill}')
         FROM human_tasks t LEFT JOIN cases c ON (c.tenant_id, c.id) = (t.tenant_id, t.case_id)
         WHERE (t.state, t.tenant_id, t.type, coalesce(c.reference, '')) = ('open', $1, $2, $3))",
           {tenant, step.at("task").get<std::string>(), step.at("booking").get<std::string>()})) {
    auto form = core::Json::parse(row.view(1));
    form.update(step.at("form"));
    const auto job =
        or_throw(workflow_runtime::find_human_task(*services.db.borrow(), tenant, row.integer(0)));
    or_throw(services.workflows.runner.answer(row.integer(0), job, {admin_user, form}));
  }
}

}  // namespace

void play_demo_day(Services& services, core::Id tenant) {
  const auto day = core::Json::parse(or_throw(core::read_file(shipped("demo_day.json"))));
  const auto now = services.clock.now();
  or_throw(services.change_settings({tenant, admin_user, now},
                                    {{"steps", executors::all_steps}, {"bill_wait_minutes", 0}}));
  add_people(*services.db.borrow(), tenant, day);
  or_throw(services.import_bookings(
      tenant,
      booking_file(day.at("bookings"), services.current<executors::Settings>(tenant).zone(), now)));
  int number = 0;
  for (const auto& step : day.at("steps")) {
    await_rest(services.db, tenant);
    if (step.contains("task")) {
      answer_task(services, tenant, step);
    } else {
      or_throw(
          services.chat.receive(tenant, {step.at("group"), fmt::format("demo-day-{}", ++number),
                                         step.at("sender"), step.at("text")}));
    }
  }
  await_rest(services.db, tenant);
}

}  // namespace app
