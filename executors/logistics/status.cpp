// Answering a question from the facts.
#include <algorithm>

#include <fmt/format.h>

#include "executors/logistics/calls.hpp"
#include "executors/logistics/tasks.hpp"

namespace executors {
namespace {

std::string status_of(const core::Move& move, const Speaker& speaker) {
  if (move.is_free()) return speaker.say("status_free");
  auto line = speaker.say(
      move.has(core::fact::seal) ? "status_sealed" : "status_box",
      {{"container", move.fact(core::fact::container)}, {"seal", move.fact(core::fact::seal)}});
  if (const auto when = move.time(move.stage()))
    line += speaker.say("status_" + move.stage(), {{"time", speaker.show(*when)}});
  return line;
}

// A line for each fact that answers it; none if the case does not know.
std::vector<std::string> answer_lines(const Report& report, const core::Case& record,
                                      const Speaker& speaker) {
  static const std::map<std::string, std::vector<const char*>> terms_asked = {
      {"cutoff", {core::fact::cut_off, core::fact::si_cut_off}},
      {"free_time", {core::fact::demurrage_from, core::fact::detention_from}},
      {"return_depot", {core::fact::return_depot}}};
  std::vector<std::string> lines;
  if (const auto terms = terms_asked.find(report.detail); terms != terms_asked.end()) {
    for (const std::string name : terms->second) {
      const auto time = record.whole.time(name);
      if (record.whole.has(name)) {
        lines.push_back(speaker.say(
            "status_" + name, {{"value", time ? speaker.show(*time) : record.whole.fact(name)}}));
      }
    }
  }
  for (const auto& move : record.moves) {
    const bool is_asked =
        report.containers.empty() ||
        std::ranges::count(report.containers, move.fact(core::fact::container)) != 0;
    if (report.detail == "status" && is_asked) lines.push_back(status_of(move, speaker));
  }
  return lines;
}

Proposal answer_status(const Call& call) {
  const auto report = report_of(call);
  const auto group = call.tools.group(report.origin.channel, report.origin.group);
  const auto record = call.tools.load_case(report.prefill.value("case_id", core::Id{0}));
  // Another customer's case gets the same silence as one that does not exist.
  const bool may_know =
      group && record && (group->customer == 0 || group->customer == record->customer);
  const bool is_settled =
      may_know && (report.detail != "status" || contested_moves(call, *record).empty());
  const auto lines = is_settled ? answer_lines(report, *record, Speaker(call, group->language))
                                : std::vector<std::string>();
  // The office and the drivers answer each other; only a customer must not be left waiting.
  Proposal proposal{{{"needs_person", lines.empty() && group && group->customer != 0}}};
  if (lines.empty()) return proposal;
  const auto key = fmt::format("answer:{}:{}:{}:{}", report.message, record->id, report.detail,
                               fmt::join(report.containers, ","));
  add_reply(proposal, call, report.origin, key, [&](const Speaker& to) {
    return fmt::format("{}\n{}", to.say("status_booking", {{"booking", record->reference}}),
                       fmt::join(lines, "\n"));
  });
  return proposal;
}

}  // namespace

void add_status_tasks(Executors& all) { all.emplace("answer_status", answer_status); }

}  // namespace executors
