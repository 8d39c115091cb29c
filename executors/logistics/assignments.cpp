#include "executors/logistics/assignments.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "executors/cases/standing.hpp"
#include "executors/logistics/calls.hpp"
#include "executors/logistics/tasks.hpp"

namespace executors {
namespace {

Assignment as_the_fleet_knows(Assignment assignment, const core::Fleet& fleet) {
  const auto* driver = fleet.driver_called(assignment.driver);
  assignment.driver = driver == nullptr ? std::string(core::trim(assignment.driver)) : driver->name;
  assignment.plate = core::compact(assignment.plate);
  assignment.trailer = core::compact(assignment.trailer);
  return assignment;
}

bool is_same_truck(const Assignment& assignment, const core::Move& move) {
  return core::is_assigned_to(move, {assignment.driver, assignment.plate});
}

// The move that it names; else the one that this truck is waiting to pick up, so that saying it
// twice assigns once; else one that has no truck. Null if there is none.
const core::Move* move_for(const Assignment& assignment, const core::Case& record,
                           const Proposal& so_far) {
  if (assignment.move_id != 0) return record.move(assignment.move_id);
  if (!assignment.container.empty())
    return record.move_with(core::fact::container, core::compact(assignment.container));
  const core::Move* unassigned = nullptr;
  for (const auto& move : record.moves) {
    if (std::ranges::count(so_far.moves, move.id, &ProposedMove::move) != 0) continue;
    if (lacks(record, move, core::fact::picked_up) && is_same_truck(assignment, move)) return &move;
    if (unassigned == nullptr && is_unassigned(record, move)) unassigned = &move;
  }
  return unassigned;
}

Proposal propose_assignments(const Call& call, const std::vector<Assignment>& assignments) {
  const auto fleet = call.tools.fleet();
  Proposal proposal{.seen_at = call.record.last_event};
  for (const auto& given : assignments) {
    const auto assignment = as_the_fleet_knows(given, fleet);
    const auto* move = move_for(assignment, call.record, proposal);
    if (move == nullptr || (assignment.driver.empty() && assignment.plate.empty())) {
      proposal.doubts.push_back({Doubt::Code::which_truck, assignment.plate + assignment.driver});
      continue;
    }
    auto& proposed = proposal.moves.emplace_back(ProposedMove{.move = move->id});
    for (const auto& [name, value] : assignment_facts(assignment, *move, fleet))
      proposed.facts[name] = vouched(call, value);
  }
  if (assignments.empty()) proposal.doubts.push_back({Doubt::Code::which_truck});
  return proposal;
}

Proposal record_assignment(const Call& call) {
  const auto report = report_of(call);
  auto proposal = propose_assignments(call, report.prefill.value("trucks", core::Json::array()));
  // "Change A for B" must not put both on the booking.
  if (!report.trusted || report.questions)
    proposal.doubts.push_back({Doubt::Code::not_trusted, "assignment"});
  return proposal;
}

Proposal assign_trucks(const Call& call) {
  if (answered(call, "decision") != "assign") return {{{"more", false}}};
  std::vector<Assignment> assignments = call.answer->form.value("trucks", core::Json::array());
  for (auto& one : assignments) one.planned = time_in(call, one.planned, "planned");
  auto proposal = propose_assignments(call, assignments);
  proposal.output["more"] =
      !call.input.contains("report") &&
      std::ranges::any_of(call.record.moves, [&](const core::Move& move) {
        return is_unassigned(call.record, move) &&
               std::ranges::count(proposal.moves, move.id, &ProposedMove::move) == 0;
      });
  return proposal;
}

}  // namespace

std::map<std::string, std::string> assignment_facts(const Assignment& given, const core::Move& move,
                                                    const core::Fleet& fleet) {
  const auto assignment = as_the_fleet_knows(given, fleet);
  std::map<std::string, std::string> facts = {{core::fact::driver, assignment.driver},
                                              {core::fact::plate, assignment.plate},
                                              {core::fact::trailer, assignment.trailer},
                                              {core::fact::planned, assignment.planned}};
  std::erase_if(facts, [&](const auto& fact) {
    const bool is_kept = fact.first == core::fact::planned || is_same_truck(assignment, move);
    return fact.second == move.fact(fact.first) || (fact.second.empty() && is_kept);
  });
  return facts;
}

void add_assignment_tasks(Executors& all) {
  all.insert({{"record_assignment", record_assignment}, {"assign_trucks", assign_trucks}});
}

}  // namespace executors
