// Container and seal are proposed apart, so that a sure container is not held up by its seal.
#include <algorithm>

#include "executors/cases/standing.hpp"
#include "executors/logistics/boxes/album.hpp"
#include "executors/logistics/calls.hpp"
#include "executors/logistics/tasks.hpp"

namespace executors {
namespace {

std::vector<Box> boxes_in_review(const Call& call) {
  std::vector<Box> boxes;
  for (const auto& task : call.tools.open_tasks(call.record.id)) {
    std::ranges::copy(task.variables.value("draft", std::vector<Box>()), std::back_inserter(boxes));
  }
  return boxes;
}

std::vector<Box> boxes_of(const Call& call, const Report& report) {
  const auto photos = or_refuse(call.tools.read_photos(report.photos));
  const auto in_review = boxes_in_review(call);
  auto boxes = find_boxes(report, photos);
  break_ties(boxes, call.record);
  pair_seals(boxes, report, photos, call.input.at("sheet_seals"), call.record, in_review);
  join_reviews(boxes, in_review);
  return boxes;
}

Proposal read_photos(const Call& call) {
  const auto photos = or_refuse(call.tools.read_photos(report_of(call).photos));
  const auto unreadable =
      std::ranges::count_if(photos, [](const ReadPhoto& photo) { return !photo.problem.empty(); });
  return {{{"unreadable", unreadable}}};
}

// `draft` is what a reviewer starts from, should there be a doubt.
Proposal draft_proposal(const Report& report, const std::vector<Box>& boxes) {
  return {.output = {{"draft", boxes}}, .happened_at = core::from_unix_ms(report.at)};
}

Proposal record_container(const Call& call) {
  const auto report = report_of(call);
  const auto boxes = boxes_of(call, report);
  auto proposal = draft_proposal(report, boxes);
  // An empty move asks a person to look: the reader may have missed the number.
  if (boxes.empty()) proposal.moves.emplace_back();
  // Fleet Dispatch has yet to say what a message about this booking's trucks means.
  const bool is_assignment_in_doubt =
      report.by_assignment &&
      std::ranges::any_of(call.tools.open_tasks(call.record.id), [](const auto& task) {
        return task.type == "assign_trucks" && task.variables.contains("report");
      });
  for (const auto& box : boxes) {
    if (box.container.sources.empty()) continue;
    auto& proposed = proposal.moves.emplace_back(propose_box(box, report, call.record));
    proposed.questioned = report.questions || !report.trusted || is_assignment_in_doubt;
    proposed.by_assignment = report.by_assignment;
    proposed.to_follow[core::fact::seal] = box.seal;
  }
  return proposal;
}

Proposal record_seal(const Call& call) {
  const auto report = report_of(call);
  const auto boxes = boxes_of(call, report);
  auto proposal = draft_proposal(report, boxes);
  for (const auto& box : boxes) {
    if (box.seal.value.empty()) continue;
    auto& proposed = proposal.moves.emplace_back();
    proposed.facts[core::fact::seal] = box.seal;
    proposed.questioned = report.questions || !report.trusted;
    if (const auto* move = call.record.move_with(core::fact::container, box.container.value)) {
      proposed.move = move->id;
      proposed.seen_at = move->revision;
    }
  }
  const bool says_nothing_new = std::ranges::all_of(boxes, [&](const Box& box) {
    return box.seal.value.empty() ||
           call.record.move_with(core::fact::seal, box.seal.value) != nullptr;
  });
  if (report.unsure_pairing && !says_nothing_new)
    proposal.doubts.push_back({Doubt::Code::seal_unconfirmed, boxes.front().seal.value});
  if (report.corrects && says_nothing_new && !boxes.empty())
    proposal.doubts.push_back({Doubt::Code::questioned, boxes.front().container.value});
  return proposal;
}

// `seal_overdue` is what lets the container go out as "seal to follow".
Proposal chase_seals(const Call& call) {
  Proposal proposal{.seen_at = call.record.last_event};
  const auto in_review = boxes_in_review(call);
  for (const auto& move : call.record.moves) {
    const auto deadline = seal_deadline(call.record, move, call.tools.pinned<Settings>());
    if (!deadline || *deadline > call.now) continue;
    const auto container = move.fact(core::fact::container);
    proposal.moves.push_back({.facts = {{core::fact::seal_overdue, {container}}}, .move = move.id});
    const bool was_sent = std::ranges::any_of(in_review, [&](const Box& box) {
      return !box.seal.value.empty() &&
             (box.container.value.empty() || box.container.value == container);
    });
    if (was_sent || !move.has(core::fact::reported_in)) continue;
    const auto reported = core::Json::parse(move.fact(core::fact::reported_in));
    add_reply(proposal, call, reported.at("origin"),
              reminder_key(reported.at("message"), container),
              [&](const Speaker& to) { return to.say("remind_seal", {{"container", container}}); });
  }
  return proposal;
}

}  // namespace

void add_cont_seal_tasks(Executors& all) {
  all.insert({{"read_photos", read_photos},
              {"check_unreadable", [](const Call&) { return Proposal(); }},
              {"record_container", record_container},
              {"record_seal", record_seal},
              {"chase_seals", chase_seals}});
}

}  // namespace executors
