#include <algorithm>

#include "core/base/text.hpp"
#include "executors/logistics/album.hpp"
#include "executors/logistics/tasks.hpp"

namespace executors {
namespace {

// The drafted box that an answer is about, so that its photos stay the evidence.
Box drafted_for(const std::string& container, const std::vector<Box>& draft, bool only_one) {
  const auto nearest = std::ranges::min_element(
      draft, {}, [&](const Box& box) { return edit_distance(box.container.value, container); });
  if (nearest == draft.end()) return {};
  return only_one || is_near(nearest->container.value, container) ? *nearest : Box();
}

void confirm(ProposedFact& fact, const std::string& value, const Report& report) {
  fact.value = value;
  fact.sources.push_back({Source::Kind::person, value, true, report.message});
}

}  // namespace

core::Result<Proposal> review_cont_seal(const Call& call) {
  Proposal proposal{{{"moves", call.input.at("moves")}}};
  const auto& form = call.answer->form;
  if (form.at("decision") == "reject") return proposal;
  const auto answers = form.value("boxes", core::Json::array());
  if (answers.empty()) return core::fail(core::Fault::invalid, "An approval needs a container.");

  const Report report = call.input.at("report");
  const std::vector<Box> draft = call.input.at("draft");
  for (const auto& answer : answers) {
    const auto container = core::compact(answer.value("container", ""));
    const auto seal = core::compact(answer.value("seal", ""));
    if (container.empty()) return core::fail(core::Fault::invalid, "Each box needs its container.");
    auto box = drafted_for(container, draft, draft.size() == 1 && answers.size() == 1);
    confirm(box.container, container, report);

    auto& proposed = proposal.moves.emplace_back(propose_box(box, report, call.record));
    proposed.move = answer.value("move_id", core::Id{0});
    proposed.replaces = core::compact(answer.value("replaces", ""));
    for (const auto& doubt : call.input.at("doubts")) {
      if (doubt["code"] == "seal_differs" &&
          call.record.move_with(core::fact::seal, doubt["other"].get<std::string>()) ==
              call.record.move_with(core::fact::container, container)) {
        proposed.shown_seal = doubt["other"];
      }
    }
    // The seal and size of a box that is replaced must not stay with the new one.
    const bool swaps = !proposed.replaces.empty() && proposed.replaces != container;
    if (swaps && box.size_type.value.empty())
      confirm(proposed.facts[core::fact::size_type], "", report);
    if (swaps || !seal.empty()) confirm(proposed.facts[core::fact::seal] = box.seal, seal, report);
  }
  return proposal;
}

}  // namespace executors
