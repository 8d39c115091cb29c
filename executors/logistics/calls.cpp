#include "executors/logistics/calls.hpp"

#include <fmt/core.h>

#include "core/base/crypto.hpp"
#include "core/base/text.hpp"
#include "executors/cases/standing.hpp"

namespace executors {

void refuse(std::string cause) { throw Refusal({core::Fault::invalid, std::move(cause)}); }

Report report_of(const Call& call) { return call.input.value("report", Report()); }

std::vector<const core::Move*> listed_moves(const Call& call) {
  std::vector<const core::Move*> moves;
  for (const core::Id id : call.input.at("moves")) {
    if (const auto* move = call.record.move(id)) moves.push_back(move);
  }
  return moves;
}

const core::Move& move_of(const Call& call, std::string_view container) {
  const auto* move = call.record.move_with(core::fact::container, core::compact(container));
  if (move == nullptr) refuse(fmt::format("The booking has no container {}.", container));
  return *move;
}

const core::Move* move_implied(const Call& call, const Report& report, bool may_be_waiting) {
  const auto& moves = call.record.moves;
  std::vector<const core::Move*> started;
  std::vector<const core::Move*> waiting;
  for (const auto& move : moves) {
    if (!core::is_assigned_to(move, {report.driver, report.truck})) continue;
    (lacks(call.record, move, core::fact::picked_up) ? waiting : started).push_back(&move);
  }
  std::ranges::sort(started, std::greater(), [](const core::Move* move) {
    return std::pair(!move->is_finished(), move->last_news());
  });
  const bool is_on_the_road = !started.empty() && !started[0]->is_finished();
  if (!is_on_the_road && may_be_waiting && waiting.size() == 1) return waiting.front();
  const bool has_two = started.size() > 1 &&
                       started[0]->is_finished() == started[1]->is_finished() &&
                       started[0]->last_news() - started[1]->last_news() < core::one_trip;
  if (!started.empty()) return has_two ? nullptr : started.front();
  return moves.size() == 1 && (may_be_waiting || !moves.front().is_free()) ? &moves.front()
                                                                           : nullptr;
}

std::set<core::Id> contested_moves(const Call& call, const core::Case& record) {
  std::set<core::Id> moves;
  for (const auto& task : call.tools.open_tasks(record.id)) {
    if (task.type != "review_cont_seal") continue;
    const Report report = task.variables.at("report");
    for (const auto& move : record.moves) {
      // It need not say which box it takes back.
      const bool may_be_meant = report.driver.empty() || !move.has(core::fact::driver) ||
                                core::is_assigned_to(move, {report.driver});
      if (report.corrects && may_be_meant) moves.insert(move.id);
    }
  }
  return moves;
}

ProposedFact vouched(const Call& call, const std::string& value) {
  const auto kind = call.answer == nullptr ? Source::Kind::caption : Source::Kind::person;
  return {value, {{kind, value, true, report_of(call).message}}};
}

std::string answered(const Call& call, const char* name) {
  return std::string(core::trim(call.answer->form.value(name, "")));
}

std::string time_in(const Call& call, const std::string& text, const char* name) {
  if (text.empty()) return "";
  const auto time = call.tools.pinned<Settings>().zone().parse(text);
  if (!time || abs(*time - call.now) > std::chrono::years(2)) {
    refuse(fmt::format("{} must be a time within two years, written like 2027-03-20 17:00.", name));
  }
  return core::iso(*time);
}

bool add_reply(Proposal& proposal, const Call& call, const Origin& origin, const std::string& key,
               const std::function<std::string(const Speaker&)>& compose) {
  const auto group = call.tools.group(origin.channel, origin.group);
  if (!group) return false;
  proposal.messages.push_back({key, *group, compose(Speaker(call, group->language)), origin.id});
  return true;
}

std::string day_text(const Call& call, core::Time time) {
  const auto day = call.tools.pinned<Settings>().zone().day_of(time);
  return core::iso(core::Time(day.time_since_epoch())).substr(0, 10);
}

core::Effect erp_write(const Call& call, const std::string& link, std::string key,
                       const char* record, core::Json values) {
  auto address = fmt::format("{}:{}", link, values.at("id").get<std::string>());
  return {std::move(key),
          "erp",
          std::move(address),
          {{"link", link},
           {"record", record},
           {"values", std::move(values)},
           {"role", call.role},
           {"task", call.tools.task()}}};
}

// Only one of a task's Proposals is ever accepted, so its key need not be the same on each run.
core::Effect errand(const Call& call, const std::string& what, core::Id subject,
                    core::Json details) {
  details.update({{"errand", what}, {"subject", subject}});
  if (call.answer != nullptr) details["user"] = call.answer->user;
  return {"errand:" + core::new_secret(), "orchestrator", std::to_string(subject),
          std::move(details)};
}

}  // namespace executors
