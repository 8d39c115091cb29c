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

using Validator = std::optional<Doubt> (*)(const Subject&);

std::optional<Doubt> check_digit(const Subject& subject) {
  if (!subject.is(core::fact::container) || core::is_container_number(subject.fact.value))
    return {};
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

bool is_confirmed_seal(const Subject& subject) {
  std::set<std::string> witnesses;
  for (const auto& source : subject.fact.sources) {
    const bool photo = source.kind == Source::Kind::photo;
    if (!photo && source.sure && source.value == subject.fact.value) return true;
    // An ambiguous caption counts as one witness, as does each clear photo.
    if (subject.agrees(source) && (source.sure || !photo))
      witnesses.insert(source.photo.value_or(""));
  }
  return witnesses.size() >= 2;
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
      std::ranges::none_of(sources, vouches)) {
    return Doubt{Doubt::Code::unsure_container, value};
  }
  return {};
}

std::optional<Doubt> seal_unchanged(const Subject& subject) {
  const auto current = subject.current();
  if (!subject.is(core::fact::seal) || subject.by_person() || current.empty() ||
      current == subject.fact.value) {
    return {};
  }
  return Doubt{Doubt::Code::seal_differs, subject.fact.value, current};
}

std::optional<Doubt> not_elsewhere(const Subject& subject) {
  for (const auto& claim : subject.claims) {
    if (claim.name != subject.name || claim.value != subject.fact.value) continue;
    if (subject.move != nullptr && claim.move == subject.move->id) continue;
    return Doubt{subject.is(core::fact::seal) ? Doubt::Code::seal_elsewhere
                                              : Doubt::Code::container_elsewhere,
                 claim.value, claim.reference};
  }
  return {};
}

const std::map<std::string, Validator> validators_by_name = {{"check_digit", check_digit},
                                                             {"sources_agree", sources_agree},
                                                             {"well_founded", well_founded},
                                                             {"seal_unchanged", seal_unchanged},
                                                             {"not_elsewhere", not_elsewhere}};

void run_validator(Validator validator, const ProposedMove& proposed, const core::Move* move,
                   const std::vector<core::Claim>& claims, Doubts& doubts) {
  for (const auto& [name, fact] : proposed.facts) {
    if (fact.value.empty()) continue;
    if (auto doubt = validator({name, fact, move, claims})) doubts.push_back(std::move(*doubt));
  }
}

}  // namespace

bool same_seal(std::string_view a, std::string_view b) {
  if (a.size() < b.size()) std::swap(a, b);
  const auto prefix = a.substr(0, a.size() - b.size());
  return !b.empty() && a.ends_with(b) && prefix.find_first_of("0123456789") == std::string::npos;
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
  Verdict verdict;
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
