// A doubt about a box: who is asked, and what their answer proposes.
#include <algorithm>

#include "core/base/text.hpp"
#include "core/records/incidents.hpp"
#include "executors/logistics/boxes/album.hpp"
#include "executors/logistics/calls.hpp"
#include "executors/logistics/tasks.hpp"

namespace executors {
namespace {

// A seal that a person typed in the sheet is Documentation's to judge, so that is a doubt apart.
std::set<std::string> doubt_codes(const Call& call, const std::vector<Box>& draft) {
  std::set<std::string> codes;
  for (const auto& doubt : call.input.at("doubts")) codes.emplace(doubt.at("code"));
  for (const auto& box : draft) {
    if (codes.contains("sources_differ") &&
        std::ranges::count(box.seal.sources, Source::Kind::sheet, &Source::kind) != 0)
      codes.emplace("sheet_differs");
  }
  return codes;
}

// The name of the template, or "" where the driver's word would not be enough.
std::string question_for(const std::set<std::string>& codes, const std::vector<Box>& draft,
                         const Policy& policy) {
  if (draft.size() > 1 || !std::ranges::includes(policy.driver_settles, codes)) return "";
  if (codes.contains("no_container") || codes.contains("check_digit")) return "ask_container";
  if (draft.empty() || draft.front().container.value.empty()) return "";
  return draft.front().seal.value.empty() ? "confirm_container" : "confirm_cont_seal";
}

Proposal refer_doubts(const Call& call) {
  const auto report = report_of(call);
  const std::vector<Box> draft = call.input.at("draft");
  const auto codes = doubt_codes(call, draft);
  Proposal proposal{.output = {{"reviewer", nullptr}}, .seen_at = call.record.last_event};
  // Another message may have settled it a moment ago.
  if (is_overtaken(draft, report, call.record, call.record)) return proposal;

  const auto& policy = call.tools.pinned<Policy>();
  const auto found = std::ranges::find_if(
      policy.reviewers, [&](const Reviewer& one) { return codes.contains(one.doubt); });
  const auto reviewer = found == policy.reviewers.end() ? Reviewer{.role = call.role} : *found;
  const auto box = draft.empty() ? Box() : draft.front();
  const auto reply = [&](const std::string& key, const std::string& name) {
    return add_reply(proposal, call, report.origin, key, [&](const Speaker& to) {
      return to.say(name, {{"container", box.container.value}, {"seal", box.seal.value}});
    });
  };
  auto question = report.driver.empty() || report.asked ? "" : question_for(codes, draft, policy);
  if (!question.empty() && !reply(question_key(report.message), question)) question.clear();
  if (codes.contains("seal_not_on_bill"))
    reply("stop:" + std::to_string(report.message), "do_not_cut");
  proposal.output = {{"reviewer", reviewer.role},
                     {"urgent", reviewer.urgent},
                     {"asked", !question.empty()},
                     {"question", question}};
  return proposal;
}

// The drafted box that an answer is about, so that its photos stay the evidence.
Box drafted_for(const std::string& container, const std::vector<Box>& draft, bool only_one) {
  const auto nearest = std::ranges::min_element(
      draft, {}, [&](const Box& box) { return edit_distance(box.container.value, container); });
  if (nearest == draft.end()) return {};
  return only_one || is_near(nearest->container.value, container) ? *nearest : Box();
}

// The seal of the container's move, if the doubts showed it to the reviewer.
std::string shown_seal(const Call& call, const std::string& container) {
  const auto* move = call.record.move_with(core::fact::container, container);
  const bool was_shown =
      move != nullptr && std::ranges::any_of(call.input.at("doubts"), [&](const core::Json& doubt) {
        return doubt["code"] == "seal_differs" && doubt["other"] == move->fact(core::fact::seal);
      });
  return was_shown ? move->fact(core::fact::seal) : "";
}

ProposedMove approved_box(const Call& call, const core::Json& answer, bool only_one) {
  const auto report = report_of(call);
  const std::vector<Box> draft = call.input.at("draft");
  const auto container = core::compact(answer.value("container", ""));
  const auto seal = core::compact(answer.value("seal", ""));
  if (container.empty()) refuse("Each box needs its container.");
  const auto confirm = [&](ProposedFact& fact, const std::string& value) {
    fact.value = value;
    fact.sources.push_back(
        {.kind = Source::Kind::person,
         .value = value,
         .message = report.message,
         .override_reason = std::string(core::trim(answer.value("override_reason", "")))});
  };
  auto box = drafted_for(container, draft, only_one && draft.size() == 1);
  confirm(box.container, container);

  auto proposed = propose_box(box, report, call.record);
  proposed.move = answer.value("move_id", core::Id{0});
  proposed.replaces = core::compact(answer.value("replaces", ""));
  proposed.shown_seal = shown_seal(call, container);
  if (answer.value("add_move", false)) {
    const auto& moves = call.record.moves;
    proposed.adds = box.size_type.value.empty() && !moves.empty() ? moves.front().booked_type
                                                                  : box.size_type.value;
  }
  // The seal and size of a box that is replaced must not stay with the new one.
  const bool swaps = !proposed.replaces.empty() && proposed.replaces != container;
  if (swaps && box.size_type.value.empty()) confirm(proposed.facts[core::fact::size_type], "");
  if (swaps || !seal.empty()) confirm(proposed.facts[core::fact::seal] = box.seal, seal);
  return proposed;
}

Proposal review_cont_seal(const Call& call) {
  const auto report = report_of(call);
  const auto decision = answered(call, "decision");
  Proposal proposal{.output = {{"reviewer", nullptr}},
                    .happened_at = core::from_unix_ms(report.at)};
  if (decision == "escalate") proposal.output["reviewer"] = core::supervisor;
  if (decision == "other_booking") {
    const auto other = call.tools.find_case(answered(call, "reference"));
    if (!other || !other->open || other->case_id == call.record.id)
      refuse("There is no other open booking " + answered(call, "reference") + ".");
    proposal.effects.push_back(errand(call, "assign", report.message, {{"case", other->case_id}}));
  }
  if (decision != "approve") return proposal;
  const auto answers = call.answer->form.value("boxes", core::Json::array());
  if (answers.empty()) refuse("An approval needs a container.");
  for (const auto& answer : answers) {
    proposal.moves.push_back(approved_box(call, answer, answers.size() == 1));
  }
  return proposal;
}

}  // namespace

void add_review_tasks(Executors& all) {
  all.insert({{"refer_doubts", refer_doubts}, {"review_cont_seal", review_cont_seal}});
}

}  // namespace executors
