#include "orchestrator/routing/route.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <tuple>

#include "orchestrator/routing/clauses.hpp"

namespace orchestrator {
namespace {

// Each may carry a copy of another clause's references, so their number is bounded.
constexpr std::size_t intents_max = 300;

bool any_clause_has(const std::vector<Clause>& clauses, const Pattern& pattern) {
  return std::ranges::any_of(clauses,
                             [&](const Clause& clause) { return clause.phrase.has(pattern); });
}

Route::Reply reply_in(const Grammar& grammar, const intake::Words& words,
                      const std::vector<Clause>& clauses) {
  const auto shows = [&](const Grammar::Reply& reply) {
    return std::ranges::any_of(reply.signs,
                               [&](const auto& sign) { return words.text().contains(sign); });
  };
  if (words.text().contains('?')) return Route::Reply::none;
  bool denies = shows(grammar.no);
  for (const auto& clause : clauses) {
    const auto is = [&](const Grammar::Reply& reply) {
      return clause.phrase.ends(reply.words, 1) > clause.phrase.words();
    };
    if (!is(grammar.yes) && !is(grammar.no)) return Route::Reply::none;
    denies |= is(grammar.no);
  }
  if (denies) return Route::Reply::no;
  return !clauses.empty() || shows(grammar.yes) ? Route::Reply::yes : Route::Reply::none;
}

bool fits(const Rule& rule, const Clause& clause) {
  using enum Rule::Mood;
  if (rule.mood != any && clause.asks != (rule.mood == question)) return false;
  const auto& phrase = clause.phrase;
  auto from = phrase.everywhere();
  if (rule.mood == statement || rule.mood == fact) from &= ~clause.denied;
  if (rule.mood == fact) from &= ~clause.unreal;
  return phrase.ends(rule.when, from) != 0 && !phrase.has(rule.unless);
}

struct Firing {
  const Rule* rule;
  std::string_view detail;
};
// For each clause.
using Firings = std::vector<std::vector<Firing>>;

// Nothing unless the rule fits the clause and says more about it than earlier rules did.
std::optional<Firing> try_rule(const Rule& rule, const Clause& clause,
                               const std::vector<Firing>& earlier) {
  if (!fits(rule, clause)) return std::nullopt;
  const auto found = std::ranges::find_if(
      rule.details, [&](const auto& detail) { return clause.phrase.has(detail.when); });
  const auto detail = found == rule.details.end() ? std::string_view() : found->name;
  const bool is_said = std::ranges::any_of(earlier, [&](const Firing& other) {
    return other.rule->intent == rule.intent && (detail.empty() || other.detail == detail);
  });
  return is_said ? std::nullopt : std::optional(Firing{&rule, detail});
}

Firings fire_rules(const Rules& rules, std::vector<Clause>& clauses) {
  Firings fired(clauses.size());
  for (const auto& rule : rules.rules) {
    std::vector<std::pair<std::size_t, Firing>> fitting;
    for (std::size_t at = 0; at < clauses.size(); ++at) {
      if (const auto firing = try_rule(rule, clauses[at], fired[at]))
        fitting.emplace_back(at, *firing);
    }
    if (fitting.empty() || any_clause_has(clauses, rule.message_unless) ||
        (rule.message_with.is_given() && !any_clause_has(clauses, rule.message_with)))
      continue;
    for (const auto& [at, firing] : fitting) {
      fired[at].push_back(firing);
      auto& phrase = clauses[at].phrase;
      for (const auto symbol : {rule.id_symbol, rule.intent_symbol, rules.any_intent})
        phrase.add(symbol, phrase.words());
    }
  }
  return fired;
}

bool names_job(const intake::References& refs) {
  return !refs.containers.empty() || !refs.likely_bookings.empty() ||
         std::ranges::any_of(refs.bookings, &intake::TypedBooking::sure);
}

bool names_truck(const intake::References& refs) {
  return !refs.plates.empty() || !refs.plate_endings.empty();
}

// The references of each clause, and what a clause takes from its neighbours.
class Subjects {
 public:
  Subjects(const intake::Reading& reading, const std::vector<Clause>& clauses) {
    for (const auto& clause : clauses) own_.push_back(reading.references(clause.first, clause.end));
    jobs_ = nearest(names_job);
    trucks_ = nearest(names_truck);
  }

  // The clause whose booking or container this one speaks of.
  std::size_t job_of(std::size_t at) const { return jobs_[at]; }

  // Whether it has a number or a date of its own.
  bool adds_anything(std::size_t at) const {
    const auto& refs = own_[at];
    return names_truck(refs) || !refs.seals.empty() || !refs.amounts.empty() ||
           !refs.weights.empty() || !refs.dates.empty() || !refs.quantities.empty();
  }

  intake::References references(std::size_t at) const {
    auto refs = own_[at];
    if (names_job(refs)) return refs;
    const auto& job = own_[jobs_[at]];
    if (names_job(job)) {
      refs.bookings = job.bookings;
      refs.containers = job.containers;
      refs.likely_bookings = job.likely_bookings;
      refs.others.insert(refs.others.end(), job.likely_bookings.begin(), job.likely_bookings.end());
      std::ranges::set_intersection(std::set(job.withdrawn.begin(), job.withdrawn.end()),
                                    std::set(job.containers.begin(), job.containers.end()),
                                    std::back_inserter(refs.withdrawn));
    }
    refs.plates = own_[trucks_[at]].plates;
    refs.plate_endings = own_[trucks_[at]].plate_endings;
    return refs;
  }

 private:
  // For each clause: itself or the last before it that `names` holds for, or else the first.
  std::vector<std::size_t> nearest(bool (*names)(const intake::References&)) const {
    const auto first = std::ranges::find_if(own_, names);
    std::size_t last = first == own_.end() ? 0 : first - own_.begin();
    std::vector<std::size_t> found;
    found.reserve(own_.size());
    for (std::size_t at = 0; at < own_.size(); ++at)
      found.push_back(last = names(own_[at]) ? at : last);
    return found;
  }

  std::vector<intake::References> own_;
  std::vector<std::size_t> jobs_;
  std::vector<std::size_t> trucks_;
};

// Nothing if there are more than intents_max.
std::optional<std::vector<Intent>> intents_of(const intake::Reading& reading,
                                              const std::vector<Clause>& clauses,
                                              const Firings& fired) {
  const Subjects subjects(reading, clauses);
  std::vector<Intent> intents;
  std::set<std::tuple<std::string_view, std::string_view, std::size_t>> said;
  for (std::size_t at = 0; at < clauses.size(); ++at) {
    for (const auto& [rule, detail] : fired[at]) {
      // "xe hư, đang chờ cứu hộ" is one incident.
      const bool is_new = said.emplace(rule->intent, detail, subjects.job_of(at)).second;
      if (!is_new && !subjects.adds_anything(at) && subjects.job_of(at) != at) continue;
      if (intents.size() == intents_max) return std::nullopt;
      intents.push_back({rule->intent, std::string(detail), rule->id,
                         std::string(reading.words().text(clauses[at].first, clauses[at].end)),
                         subjects.references(at)});
    }
  }
  return intents;
}

}  // namespace

Route route_text(const Rules& rules, std::string_view text) {
  const intake::Reading reading(text);
  Route route{.intents = {}, .refs = reading.references(), .undecided = true};
  auto clauses = split_clauses(rules, reading);
  if (!clauses) return route;
  route.undecided = false;
  route.reply = reply_in(rules.grammar, reading.words(), *clauses);
  if (route.reply != Route::Reply::none) return route;

  const auto fired = fire_rules(rules, *clauses);
  for (const auto& firing : fired | std::views::join) {
    if (firing.rule->intent != no_intent) continue;
    route.silenced_by = firing.rule->id;
    return route;
  }
  auto intents = intents_of(reading, *clauses, fired);
  if (intents) route.intents = std::move(*intents);
  const bool is_bare_booking = route.refs.only_names_booking ||
                               (reading.words().size() == 1 && !route.refs.likely_bookings.empty());
  route.undecided = !intents || (route.intents.empty() && !is_bare_booking &&
                                 any_clause_has(*clauses, rules.grammar.work));
  return route;
}

}  // namespace orchestrator
