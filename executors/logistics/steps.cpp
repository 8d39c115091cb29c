// Milestones and papers, and the clocks that wait for them.
#include <algorithm>

#include "executors/cases/standing.hpp"
#include "executors/logistics/calls.hpp"
#include "executors/logistics/tasks.hpp"

namespace executors {
namespace {

using Moves = std::vector<const core::Move*>;

bool is_on_the_way(const core::Case& record, const std::string& step) {
  namespace names = core::fact;
  const auto others =
      record.is_import
          ? std::vector{names::stuffed, names::gated_in, names::si, names::vgm, names::release}
          : std::vector{names::delivered, names::returned, names::delivery_order};
  const bool is_step = core::rank_of(step) != 0 || std::ranges::count(names::papers, step) != 0;
  return is_step && std::ranges::count(others, step) == 0;
}

template <class Test>
Moves moves_where(const core::Case& record, Test test) {
  Moves moves;
  for (const auto& move : record.moves) {
    if (test(move)) moves.push_back(&move);
  }
  return moves;
}

Moves moves_meant(const Call& call, const Report& report) {
  const auto& record = call.record;
  if (!report.containers.empty()) {
    const auto named = moves_where(record, [&](const core::Move& move) {
      return std::ranges::count(report.containers, move.fact(core::fact::container)) != 0;
    });
    return named.size() == report.containers.size() ? named : Moves();
  }
  const auto* move = move_implied(
      call, report, core::rank_of(report.detail) <= core::rank_of(core::fact::arrived));
  return move == nullptr ? Moves() : Moves{move};
}

// The first report of a milestone stands, so repeating it moves no clock.
void add_step(Proposal& proposal, const Moves& moves, const std::string& step,
              const ProposedFact& fact) {
  for (const auto* move : moves) {
    if (core::rank_of(step) != 0 && move->has(step)) continue;
    proposal.moves.push_back(
        {.facts = {{step, fact}}, .move = move->id, .seen_at = move->revision});
  }
}

Proposal record_step(const Call& call) {
  const auto report = report_of(call);
  const auto& step = report.detail;
  const bool is_milestone = core::rank_of(step) != 0;
  const auto at = core::from_unix_ms(report.at);
  Proposal proposal{.happened_at = at};
  auto fact = vouched(call, is_milestone ? core::iso(at) : report.prefill.value("value", "done"));
  if (!report.photos.empty()) fact.sources.front().photo = report.photos.front();

  const auto doubt = [&](Doubt::Code code) { proposal.doubts.push_back({code, step}); };
  if (!report.trusted) doubt(Doubt::Code::not_trusted);
  if (!is_on_the_way(call.record, step)) doubt(Doubt::Code::wrong_step);
  if (report.photos.empty() && call.tools.pinned<Policy>().needs_photo.contains(step))
    doubt(Doubt::Code::no_photo);
  if (!is_milestone && report.containers.empty()) {
    proposal.facts[step] = fact;
    return proposal;
  }
  const auto moves = moves_meant(call, report);
  if (moves.empty()) doubt(Doubt::Code::which_box);
  add_step(proposal, moves, step, fact);
  // There is nothing to ask about what is known already.
  if (!moves.empty() && proposal.moves.empty()) proposal.doubts.clear();
  return proposal;
}

Proposal confirm_step(const Call& call) {
  if (answered(call, "decision") != "done") return {};
  const auto step = answered(call, "step");
  if (!is_on_the_way(call.record, step)) refuse("This booking has no step " + step + ".");
  const bool is_milestone = core::rank_of(step) != 0;
  auto value = is_milestone ? answered_time(call, "at") : answered(call, "value");
  if (value.empty()) value = is_milestone ? core::iso(call.now) : "done";

  Moves moves;
  for (const std::string container : call.answer->form.value("containers", core::Json::array())) {
    moves.push_back(&move_of(call, container));
  }
  Proposal proposal;
  if (moves.empty() && !is_milestone) {
    proposal.facts[step] = vouched(call, value);
    return proposal;
  }
  // An export's boxes have no number yet, so these are all that should have set out.
  if (moves.empty() && step == core::fact::picked_up) {
    moves = moves_where(call.record, [&](const core::Move& move) {
      return move.is_free() &&
             move.time(core::fact::planned).value_or(core::Time::max()) <= call.now;
    });
  }
  if (moves.empty() && call.record.moves.size() != 1) refuse("Say which containers.");
  add_step(proposal, moves.empty() ? Moves{&call.record.moves.front()} : moves, step,
           vouched(call, value));
  return proposal;
}

// Committing any Proposal about a case reads its clocks again.
Proposal check_clocks(const Call& call) { return {.seen_at = call.record.last_event}; }

Proposal close_case(const Call& call) {
  const bool is_clear = call.tools.open_tasks(call.record.id).empty();
  return {.output = {{"is_clear", is_clear}}, .closes = is_clear};
}

}  // namespace

void add_step_tasks(Executors& all) {
  all.insert({{"record_step", record_step},
              {"confirm_step", confirm_step},
              {"check_clocks", check_clocks},
              {"close_case", close_case}});
}

}  // namespace executors
