// Container and seal are proposed apart, so that a sure container is not held up by its seal.
#include <algorithm>

#include "executors/logistics/album.hpp"
#include "executors/logistics/tasks.hpp"

namespace executors {
namespace {

core::Result<std::vector<Box>> boxes_of(const Call& call, const Report& report) {
  const auto photos = call.tools.read_photos(report.photos);
  if (!photos) return std::unexpected(photos.error());
  std::vector<Box> in_review;
  for (const auto& draft : call.tools.open_tasks_variable(call.record.id, "draft")) {
    std::ranges::copy(draft.get<std::vector<Box>>(), std::back_inserter(in_review));
  }
  auto boxes = find_boxes(report, *photos);
  break_ties(boxes, call.record);
  pair_seals(boxes, report, *photos, call.input.at("sheet_seals"), call.record, in_review);
  join_reviews(boxes, in_review);
  return boxes;
}

// `draft` is what a reviewer starts from, should there be a doubt.
Proposal draft_proposal(const Call& call, const std::vector<Box>& boxes) {
  return {{{"moves", call.input.at("moves")}, {"draft", boxes}}};
}

}  // namespace

core::Result<Proposal> read_photos(const Call& call) {
  const auto photos = call.tools.read_photos(call.input.at("report").at("photos"));
  if (!photos) return std::unexpected(photos.error());
  const auto unreadable =
      std::ranges::count_if(*photos, [](const ReadPhoto& photo) { return !photo.problem.empty(); });
  return Proposal{{{"unreadable", unreadable}}};
}

core::Result<Proposal> record_container(const Call& call) {
  const Report report = call.input.at("report");
  const auto boxes = boxes_of(call, report);
  if (!boxes) return std::unexpected(boxes.error());
  auto proposal = draft_proposal(call, *boxes);
  // An empty move asks a person to look: the reader may have missed the number.
  if (boxes->empty()) proposal.moves.emplace_back();
  for (const auto& box : *boxes) {
    if (box.container.sources.empty()) continue;
    auto& proposed = proposal.moves.emplace_back(propose_box(box, report, call.record));
    proposed.questioned = report.questions;
    proposed.to_follow[core::fact::seal] = box.seal;
  }
  return proposal;
}

core::Result<Proposal> record_seal(const Call& call) {
  const Report report = call.input.at("report");
  const auto boxes = boxes_of(call, report);
  if (!boxes) return std::unexpected(boxes.error());
  auto proposal = draft_proposal(call, *boxes);
  for (const auto& box : *boxes) {
    if (box.seal.value.empty()) continue;
    auto& proposed = proposal.moves.emplace_back();
    proposed.facts[core::fact::seal] = box.seal;
    proposed.questioned = report.questions;
    if (const auto* move = call.record.move_with(core::fact::container, box.container.value)) {
      proposed.move = move->id;
      proposed.seen_at = move->revision;
    }
  }
  return proposal;
}

}  // namespace executors
