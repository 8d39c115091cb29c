#include "executors/validation/validators.hpp"

#include <algorithm>
#include <set>

#include "core/records/container_number.hpp"
#include "core/records/size_type.hpp"
#include "executors/validation/placement.hpp"

namespace executors {
namespace {

// One proposed fact, with all that a validator may look at.
struct Subject {
  const std::string& name;
  const ProposedFact& fact;
  const ProposedMove& proposed;
  // Null if the fact has found no move.
  const core::Move* move;
  const std::vector<core::Claim>& claims;

  bool is(std::string_view wanted) const { return name == wanted; }
  std::string current() const { return move == nullptr ? "" : move->fact(name); }
  bool by_person() const {
    return std::ranges::count(fact.sources, Source::Kind::person, &Source::kind) != 0;
  }
  bool agrees(const Source& source) const {
    if (is(core::fact::seal)) return same_seal(fact.value, source.value);
    if (is(core::fact::size_type)) return core::same_size_type(fact.value, source.value);
    return fact.value == source.value;
  }
};

struct Validator {
  std::optional<Doubt> (*run)(const Subject&);
  // The names of those that it looks at.
  std::set<std::string> facts;
};

std::optional<Doubt> check_digit(const Subject& subject) {
  // A shipper's own box may be painted so, which a person can vouch for once.
  if (core::is_container_number(subject.fact.value) || subject.fact.value == subject.current())
    return {};
  if (subject.fact.is_overridden() && core::has_container_shape(subject.fact.value)) return {};
  return Doubt{Doubt::Code::check_digit, subject.fact.value};
}

// The check digit cannot tell C from M. So a valid number that the reader thinks likelier than not
// is an objection too, unless the reader also offered the proposed one.
bool is_objection(const Subject& subject, const Source& source) {
  return source.sure || (subject.is(core::fact::container) && source.confidence > 0.5 &&
                         core::is_container_number(source.value) &&
                         std::ranges::count(source.runners_up, subject.fact.value) == 0);
}

std::optional<Doubt> sources_agree(const Subject& subject) {
  if (subject.by_person()) return {};
  for (const auto& source : subject.fact.sources) {
    if (!subject.agrees(source) && is_objection(subject, source)) {
      return Doubt{Doubt::Code::sources_differ, subject.fact.value, source.value};
    }
  }
  return {};
}

// A chat app's smaller copy of a photo has other bytes, but the number in the same place.
bool is_same_view(const Source& a, const Source& b) {
  if (!a.region || !b.region) return a.photo == b.photo;
  return a.photo == b.photo ||
         std::max({std::abs(a.region->x - b.region->x), std::abs(a.region->y - b.region->y),
                   std::abs(a.region->width - b.region->width)}) < 0.01;
}

bool is_confirmed_seal(const Subject& subject) {
  const Source* first = nullptr;
  for (const auto& source : subject.fact.sources) {
    const bool photo = source.kind == Source::Kind::photo;
    if (!photo && source.sure && source.value == subject.fact.value) return true;
    // An ambiguous caption counts as one witness, as does each clear photo.
    if (!subject.agrees(source) || (photo && !source.sure)) continue;
    if (first != nullptr && !is_same_view(*first, source)) return true;
    if (first == nullptr) first = &source;
  }
  return false;
}

// Two views that each nearly convince the reader do convince, if no view has another valid number.
// Each must be likely by itself, since worn paint misleads every view in the same way.
bool views_agree(const Subject& subject) {
  constexpr double likely = 0.8;
  const Source* first = nullptr;
  bool twice = false;
  for (const auto& source : subject.fact.sources) {
    if (!subject.agrees(source) && core::is_container_number(source.value)) return false;
    if (!subject.agrees(source) || source.confidence < likely) continue;
    twice |= first != nullptr && !is_same_view(*first, source);
    if (first == nullptr) first = &source;
  }
  return twice;
}

std::optional<Doubt> seal_shape(const Subject& subject) {
  const auto& seal = subject.fact.value;
  if (seal.size() >= 3 && seal.find_first_of("0123456789") != std::string::npos) return {};
  return Doubt{Doubt::Code::seal_shape, seal};
}

std::optional<Doubt> not_questioned(const Subject& subject) {
  if (!subject.proposed.questioned || subject.fact.value == subject.current()) return {};
  return Doubt{Doubt::Code::questioned, subject.fact.value};
}

std::optional<Doubt> well_founded(const Subject& subject) {
  const auto& [value, sources] = subject.fact;
  if (value == subject.current()) return {};
  if (subject.is(core::fact::seal) && !is_confirmed_seal(subject)) {
    return Doubt{Doubt::Code::seal_unconfirmed, value};
  }
  const auto vouches = [&](const Source& source) { return source.sure && subject.agrees(source); };
  // A number that fails its check digit has a better reason to be doubted.
  if (subject.is(core::fact::container) && core::is_container_number(value) &&
      std::ranges::none_of(sources, vouches) && !views_agree(subject)) {
    return Doubt{Doubt::Code::unsure_container, value};
  }
  return {};
}

std::optional<Doubt> seal_unchanged(const Subject& subject) {
  const auto current = subject.current();
  const bool knowingly =
      current == subject.proposed.shown_seal || !subject.proposed.replaces.empty();
  if (current.empty() || current == subject.fact.value || knowingly) return {};
  return Doubt{Doubt::Code::seal_differs, subject.fact.value, current};
}

std::optional<Doubt> seal_on_bill(const Subject& subject) {
  const auto on_bill = subject.move == nullptr ? "" : subject.move->fact(core::fact::bill_seal);
  if (on_bill.empty() || same_seal(on_bill, subject.fact.value) ||
      subject.fact.value == subject.current() || subject.fact.is_overridden()) {
    return {};
  }
  return Doubt{Doubt::Code::seal_not_on_bill, subject.fact.value, on_bill};
}

std::optional<Doubt> not_elsewhere(const Subject& subject) {
  for (const auto& claim : subject.claims) {
    if (claim.name != subject.name || !subject.agrees({.value = claim.value})) continue;
    if (subject.move != nullptr && claim.move == subject.move->id) continue;
    return Doubt{subject.is(core::fact::seal) ? Doubt::Code::seal_elsewhere
                                              : Doubt::Code::container_elsewhere,
                 claim.value, claim.reference};
  }
  return {};
}

const std::map<std::string, Validator> validators_by_name = {
    {"check_digit", {check_digit, {core::fact::container}}},
    {"seal_shape", {seal_shape, {core::fact::seal}}},
    {"sources_agree",
     {sources_agree, {core::fact::container, core::fact::seal, core::fact::size_type}}},
    {"well_founded", {well_founded, {core::fact::container, core::fact::seal}}},
    {"not_questioned", {not_questioned, {core::fact::container, core::fact::seal}}},
    {"seal_unchanged", {seal_unchanged, {core::fact::seal}}},
    {"seal_on_bill", {seal_on_bill, {core::fact::seal}}},
    {"not_elsewhere", {not_elsewhere, {core::fact::container, core::fact::seal}}}};

void run_validator(const Validator& validator, const ProposedMove& proposed, const core::Move* move,
                   const std::vector<core::Claim>& claims, Doubts& doubts) {
  for (const auto& [name, fact] : proposed.facts) {
    if (fact.value.empty() || !validator.facts.contains(name)) continue;
    if (auto doubt = validator.run({name, fact, proposed, move, claims}))
      doubts.push_back(std::move(*doubt));
  }
}

}  // namespace

bool same_seal(std::string_view a, std::string_view b) {
  if (a.size() < b.size()) std::swap(a, b);
  const auto prefix = a.substr(0, a.size() - b.size());
  return !b.empty() && a.ends_with(b) && prefix.find_first_of("0123456789") == std::string::npos;
}

bool is_validator(const std::string& name) { return validators_by_name.contains(name); }

std::vector<std::string> checks_of(const std::string& name, const ProposedFact& fact,
                                   std::vector<std::string> validators) {
  std::erase_if(validators, [&](const std::string& validator) {
    return !validators_by_name.at(validator).facts.contains(name) ||
           (fact.is_overridden() && (validator == "check_digit" || validator == "seal_on_bill"));
  });
  return validators;
}

void add_policy_doubts(const Proposal& proposal, const core::Case& record,
                       const std::set<std::string>& reviewed, Verdict& verdict) {
  const auto look_at = [&](const ProposedFacts& facts, const core::Move* move) {
    for (const auto& [name, fact] : facts) {
      if (reviewed.contains(name) && !fact.value.empty() &&
          (move == nullptr || move->fact(name) != fact.value))
        verdict.doubts.push_back({Doubt::Code::policy, fact.value, name});
    }
  };
  look_at(proposal.facts, &record.whole);
  for (std::size_t i = 0; i < proposal.moves.size(); ++i)
    look_at(proposal.moves[i].facts, record.move(verdict.moves[i]));
}

std::vector<std::string> claimed_values(const Proposal& proposal) {
  std::vector<std::string> values;
  for (const auto& move : proposal.moves) {
    for (const auto& [name, fact] : move.facts) {
      if (core::is_claimed_fact(name) && !fact.value.empty()) values.push_back(fact.value);
    }
  }
  return values;
}

core::Result<Verdict> validate(const Proposal& proposal, const core::Case& record,
                               const std::vector<core::Claim>& claims,
                               const std::vector<std::string>& validators) {
  Verdict verdict{proposal.doubts, {}};
  const auto moves = place_moves(proposal.moves, record, verdict.doubts);
  for (const auto* move : moves) verdict.moves.push_back(move == nullptr ? 0 : move->id);

  auto values = claimed_values(proposal);
  if (!record.open && !values.empty()) {
    verdict.doubts.push_back({Doubt::Code::case_closed, record.reference});
  }
  std::ranges::sort(values);
  if (const auto twice = std::ranges::adjacent_find(values); twice != values.end()) {
    verdict.doubts.push_back({Doubt::Code::repeated, *twice});
  }

  for (const auto& name : validators) {
    const auto validator = validators_by_name.find(name);
    if (validator == validators_by_name.end()) {
      return core::fail(core::Fault::not_found, "There is no validator " + name + ".");
    }
    for (std::size_t i = 0; i < moves.size(); ++i) {
      run_validator(validator->second, proposal.moves[i], moves[i], claims, verdict.doubts);
    }
  }
  return verdict;
}

}  // namespace executors
