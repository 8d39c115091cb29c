// Taking, changing and cancelling an order. A person always does it.
#include <algorithm>

#include "core/base/text.hpp"
#include "core/records/size_type.hpp"
#include "executors/cases/standing.hpp"
#include "executors/logistics/calls.hpp"
#include "executors/logistics/tasks.hpp"

namespace executors {
namespace {

// Those of the order's terms that the answer gives.
std::map<std::string, std::string> answered_terms(const Call& call) {
  namespace names = core::fact;
  std::map<std::string, std::string> terms;
  for (const auto* name : {names::cut_off, names::si_cut_off, names::demurrage_from,
                           names::detention_from, names::planned})
    terms[name] = answered_time(call, name);
  for (const auto* name : {names::vessel, names::return_depot, names::place})
    terms[name] = answered(call, name);
  std::erase_if(terms, [](const auto& term) { return term.second.empty(); });
  return terms;
}

std::string answered_type(const Call& call) {
  const auto type = core::parse_size_type(answered(call, "type"));
  if (!type) refuse("The type must be a container type such as 40HC.");
  return *type;
}

void require_unused(const Call& call, const std::string& reference) {
  if (core::compact(reference).empty()) refuse("The booking number is missing.");
  const auto known = call.tools.find_case(reference);
  if (known && known->case_id != call.record.id)
    refuse("There is a booking " + reference + " already.");
}

Proposal take_order(const Call& call) {
  if (answered(call, "decision") != "create") return {};
  require_unused(call, answered(call, "reference"));
  if (core::fold(answered(call, "customer")).empty()) refuse("The customer is missing.");
  return {.effects = {errand(call, "open", report_of(call).message,
                             {{"reference", answered(call, "reference")},
                              {"customer", answered(call, "customer")},
                              {"is_import", answered(call, "direction") == "import"},
                              {"type", answered_type(call)},
                              {"quantity", call.answer->form.value("quantity", 1)},
                              {"terms", answered_terms(call)}})}};
}

bool is_waiting(const core::Case& record, const core::Move& move) {
  return lacks(record, move, core::fact::picked_up);
}

// Moves that have no truck go first.
void set_quantity(Proposal& proposal, const Call& call, int quantity) {
  const auto& record = call.record;
  const bool is_of_one_type =
      std::ranges::adjacent_find(record.moves, std::not_equal_to(), &core::Move::booked_type) ==
      record.moves.end();
  const auto type = answered(call, "type").empty() && is_of_one_type && !record.moves.empty()
                        ? record.moves.front().booked_type
                        : answered_type(call);
  auto excess = std::ranges::count(record.moves, type, &core::Move::booked_type) - quantity;
  if (std::ssize(record.moves) - excess > core::booking_moves_max)
    refuse("That is too many containers.");
  for (; excess < 0; ++excess) proposal.moves.push_back({.adds = type});
  for (const bool has_truck : {false, true}) {
    for (const auto& move : record.moves) {
      if (excess > 0 && move.booked_type == type && is_waiting(record, move) &&
          is_unassigned(record, move) != has_truck) {
        proposal.removed_moves.push_back(move.id);
        --excess;
      }
    }
  }
  if (excess > 0) refuse("More containers than that have been picked up already.");
}

// The day of pickup is each move's own, and only for those still waiting.
void set_planned(Proposal& proposal, const Call& call, const ProposedFact& planned) {
  for (const auto& move : call.record.moves) {
    if (is_waiting(call.record, move)) proposal.moves.push_back({.move = move.id});
  }
  for (auto& proposed : proposal.moves) proposed.facts[core::fact::planned] = planned;
}

Proposal change_order(const Call& call) {
  const auto decision = answered(call, "decision");
  Proposal proposal{.seen_at = call.record.last_event};
  if (decision == "cancel") {
    // A box that is on the road still has to be brought back, and paid for.
    for (const auto& move : call.record.moves) {
      if (is_waiting(call.record, move)) proposal.removed_moves.push_back(move.id);
    }
  }
  proposal.closes = decision == "close";
  if (decision != "change") return proposal;

  if (const auto reference = answered(call, "reference");
      !reference.empty() && reference != call.record.reference) {
    require_unused(call, reference);
    proposal.facts[core::fact::reference] = vouched(call, reference);
  }
  if (call.answer->form.contains("quantity"))
    set_quantity(proposal, call, call.answer->form["quantity"]);
  for (const auto& [name, value] : answered_terms(call)) {
    if (name == core::fact::planned) {
      set_planned(proposal, call, vouched(call, value));
    } else {
      proposal.facts[name] = vouched(call, value);
    }
  }
  return proposal;
}

}  // namespace

void add_order_tasks(Executors& all) {
  all.insert({{"take_order", take_order}, {"change_order", change_order}});
}

}  // namespace executors
