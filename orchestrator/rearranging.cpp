#include "orchestrator/rearranging.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/crypto.hpp"
#include "core/records/case_search.hpp"
#include "core/records/size_type.hpp"

namespace orchestrator {
namespace {

using Values = std::map<std::string, std::string>;

// What goes wherever the box goes. What its customer was told stays, so that they hear it is gone.
bool is_of_the_box(const std::string& name, bool with_notices) {
  const auto topic = core::topic_of(name);
  if (name == core::fact::customer_told || name == core::fact::milestone_told) return with_notices;
  return topic != "order" && topic != "money";
}

Values box_facts(const core::Move& move, bool with_notices) {
  Values values;
  for (const auto& [name, value] : move.facts) {
    if (!value.empty() && is_of_the_box(name, with_notices)) values[name] = value;
  }
  return values;
}

// `wanted`, and a withdrawal of whatever else is in `current`.
Values replacing(const Values& current, Values wanted) {
  for (const auto& [name, value] : current) wanted.emplace(name, "");
  return wanted;
}

// A value keeps the evidence that it had before.
void put_facts(core::Changes& changes, const Operator& who, core::Case& record, core::Id move,
               const Values& values, const std::vector<core::Fact>& history) {
  for (const auto& [name, value] : values) {
    if ((move == 0 ? record.whole : *record.move(move)).fact(name) == value) continue;
    core::Fact fact{name, value, core::Json::array(), ""};
    for (const auto& earlier : history) {
      if (earlier.name == name && earlier.value == value && !value.empty()) fact = earlier;
    }
    fact.producer = "operator";
    fact.approver = who.user;
    core::record_fact(changes, record, move, fact);
  }
}

core::Result<void> require_unclaimed(core::Connection& db, const core::Case& record, core::Id move,
                                     const Values& values) {
  for (const auto& [name, value] : values) {
    if (!core::is_claimed_fact(name) || value.empty()) continue;
    for (const auto& claim : core::find_claims(db, record.tenant, {value})) {
      if (claim.value == value && claim.name == name && claim.move != move)
        return core::fail(core::Fault::conflict,
                          value + " is now on another move, of " + claim.reference + ".");
    }
  }
  return {};
}

}  // namespace

void Rearranging::carry_costs(core::Case& from, core::Id move, core::Case& to, core::Id target) {
  std::vector<core::Entry> costs;
  for (const auto* entry : from.ledger.unbilled()) {
    if (entry->move == move) costs.push_back(*entry);
  }
  for (auto cost : costs) {
    for (auto* record : {&from, &to}) {
      cost.key = "carried:" + core::new_secret();
      cost.amount = -cost.amount;
      cost.move = record == &to ? target : move;
      core::record_entry(changes_, *record, cost, who_.user);
    }
  }
}

core::Result<void> Rearranging::carry(const core::Move& move, bool merges) {
  const bool with_notices = merges && from_.customer == to_.customer;
  if (from_.ledger.has_freight(move.id))
    return core::fail(core::Fault::conflict,
                      move.fact(core::fact::container) + " has been billed.");
  const auto values = box_facts(move, with_notices);
  core::Json step = {
      {"move", move.id}, {"values", values}, {"with_notices", with_notices}, {"target", 0}};
  const auto history = core::fact_history(changes_.db(), who_.tenant, from_.id, move.id);
  if (!move.is_free() || move.has(core::fact::driver) || move.has(core::fact::plate)) {
    const auto free = std::ranges::find_if(to_.moves, [&](const core::Move& one) {
      const bool is_spoken_for =
          move.is_free() && (one.has(core::fact::driver) || one.has(core::fact::plate));
      const bool was_filled =
          std::ranges::count(carried_, core::Json(one.id),
                             [](const core::Json& done) { return done["target"]; }) != 0;
      return one.is_free() && !is_spoken_for && !was_filled &&
             (one.booked_type.empty() || move.size_type().empty() ||
              core::same_size_type(one.booked_type, move.size_type()));
    });
    const bool adds = free == to_.moves.end();
    if (adds && !merges)
      return core::fail(core::Fault::conflict, to_.reference + " has no free move of that size.");
    const auto target = adds ? core::add_move(changes_, to_, move.size_type()) : free->id;
    const auto had = box_facts(*to_.move(target), with_notices);
    step.update({{"target", target}, {"added", adds}, {"had", had}});
    put_facts(changes_, who_, to_, target, replacing(had, values), history);
    carry_costs(from_, move.id, to_, target);
  }
  put_facts(changes_, who_, from_, move.id, replacing(values, {}), {});
  carried_.push_back(std::move(step));
  return {};
}

core::Result<core::Json> Rearranging::move(core::Id move) {
  const auto* found = from_.move(move);
  if (found == nullptr || found->is_free())
    return core::fail(core::Fault::not_found, "The booking has no such box.");
  if (const auto carried = carry(*found, false); !carried) return std::unexpected(carried.error());
  return core::Json{{"from", from_.id}, {"to", to_.id}, {"carried", carried_}};
}

core::Result<core::Json> Rearranging::merge() {
  if (from_.whole.has(core::fact::merged_into) || to_.whole.has(core::fact::merged_into))
    return core::fail(core::Fault::conflict, "One of the bookings has been merged already.");
  if (std::ranges::count(from_.ledger.unbilled(), 0, &core::Entry::move) != 0)
    return core::fail(core::Fault::conflict,
                      from_.reference + " has costs that belong to no container.");
  for (const auto& move : from_.moves) {
    if (const auto carried = carry(move, true); !carried) return std::unexpected(carried.error());
  }
  const auto references = core::references_of(changes_.db(), who_.tenant, from_.id);
  core::take_references(changes_, to_, references);
  put_facts(changes_, who_, from_, 0, {{core::fact::merged_into, to_.reference}}, {});
  return core::Json{
      {"from", from_.id}, {"to", to_.id}, {"carried", carried_}, {"references", references}};
}

core::Result<void> Rearranging::undo(const core::Json& details) {
  for (const auto& step : details.at("carried")) {
    const auto* source = from_.move(step.at("move"));
    const auto* target = to_.move(step.at("target"));
    if (source == nullptr || !source->is_free() ||
        (step.at("target") != 0 && (target == nullptr || to_.ledger.has_freight(target->id) ||
                                    target->fact(core::fact::container) !=
                                        step.at("values").value(core::fact::container, "")))) {
      return core::fail(core::Fault::conflict,
                        "The boxes have changed since, so it cannot be undone.");
    }
    const bool with_notices = step.at("with_notices");
    if (target == nullptr) {
      put_facts(changes_, who_, from_, source->id, step.at("values"), {});
      continue;
    }
    // What the box has gained since goes back with it.
    const auto values = box_facts(*target, with_notices);
    const auto history = core::fact_history(changes_.db(), who_.tenant, to_.id, target->id);
    put_facts(changes_, who_, from_, source->id,
              replacing(box_facts(*source, with_notices), values), history);
    put_facts(changes_, who_, to_, target->id, replacing(values, step.at("had")), history);
    carry_costs(to_, target->id, from_, source->id);
    // A move that was added stays, empty, if its customer has yet to hear that the box is gone.
    if (step.at("added") && !target->has(core::fact::customer_told))
      core::remove_move(changes_, to_, target->id);
  }
  core::take_references(changes_, from_, details.value("references", std::vector<std::string>()));
  if (details.contains("references"))
    put_facts(changes_, who_, from_, 0, {{core::fact::merged_into, ""}}, {});

  return {};
}

core::Result<void> withdraw_message(core::Changes& changes, const Operator& who, core::Case& record,
                                    core::Id message) {
  const auto is_its = [&](const core::Fact& fact) {
    return std::ranges::any_of(fact.sources, [&](const core::Json& source) {
      return source.value("message", core::Id{0}) == message;
    });
  };
  std::vector<core::Id> moves = {0};
  for (const auto& move : record.moves) moves.push_back(move.id);
  for (const auto id : moves) {
    const auto history = core::fact_history(changes.db(), who.tenant, record.id, id);
    Values without;
    Values restored;
    for (const auto& fact : history) {
      if (is_its(fact) && fact.name != core::fact::reference) {
        restored[fact.name] = without[fact.name];
      } else {
        without[fact.name] = fact.value;
        restored.erase(fact.name);
      }
    }
    if (restored.empty()) continue;
    if (record.ledger.has_freight(id))
      return core::fail(core::Fault::conflict, "Its container has been billed.");
    // A seal or a milestone that came later was of the box that is going.
    if (restored.contains(core::fact::container)) {
      for (const auto& [name, value] : box_facts(*record.move(id), false)) {
        if (core::topic_of(name) != "trucks") restored.emplace(name, "");
      }
    }
    if (auto free = require_unclaimed(changes.db(), record, id, restored); !free) return free;
    put_facts(changes, who, record, id, restored, history);
  }
  return {};
}

}  // namespace orchestrator
