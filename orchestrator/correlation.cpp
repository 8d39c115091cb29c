#include "orchestrator/correlation.hpp"

#include <algorithm>

#include "orchestrator/current_work.hpp"
#include "orchestrator/waiting.hpp"

namespace orchestrator {
namespace {

using intake::State;
using std::chrono::days;

constexpr core::Duration next_trip_possible = std::chrono::minutes(45);
constexpr core::Duration seal_is_late = std::chrono::hours(12);

const core::CaseMatch* first_known(const Context& context, const std::vector<std::string>& keys) {
  const auto key = std::ranges::find_first_of(keys, context.cases, {}, {}, &core::CaseMatch::key);
  return key == keys.end() ? nullptr
                           : &*std::ranges::find(context.cases, *key, &core::CaseMatch::key);
}

// `moves` must not be empty.
Match one_case(const FoundMoves& moves, const char* reason, const char* if_several) {
  std::map<core::Id, std::string> cases;
  for (const auto* found : moves) cases[found->case_id] = found->reference;
  if (cases.size() == 1) return {reason, cases.begin()->first};
  Match match{if_several};
  for (const auto& [id, reference] : cases) match.choices.push_back(reference);
  return match;
}

// The case of a message that had just one.
core::Id case_of(const intake::MessageEvent& message) {
  const auto& outcome = message.outcome;
  const bool has_one = std::ranges::all_of(outcome.decisions, [&](const intake::Decision& one) {
    return one.case_id == 0 || one.case_id == outcome.case_id;
  });
  return has_one ? outcome.case_id : 0;
}

// What goes with another message goes where that one does, and waits for as long as it waits.
Match following(const Antecedent& other, const char* reason) {
  if (const auto case_id = case_of(other.message); case_id != 0)
    return {.reason = reason, .case_id = case_id, .follows = other.containers};
  return {.reason = "follows_unmatched", .awaits = {awaiting_message(other.message.id)}};
}

std::optional<Match> by_holders(const Context& context, const FoundMoves& waiting) {
  const auto at = context.message.received_at;
  FoundMoves holders;
  for (const auto& holder : context.holders) {
    const auto& move = holder.move;
    const bool has_new_job = std::ranges::any_of(
        waiting, [&](const auto* one) { return one->case_id != holder.case_id; });
    // On its driver's next booking, a box that is still on an open move goes to review.
    const bool may_be_back = holder.is_import
                                 ? move.has(core::fact::delivered)
                                 : move.recorded_at(core::fact::container) < at - days(5);
    if (!move.is_finished() && !(may_be_back && has_new_job)) holders.push_back(&holder);
    if (!move.is_finished() || move.recorded_at(move.stage()) < at - days(3)) continue;
    if (std::ranges::count(context.holders, move.fact(core::fact::container), [](const auto& one) {
          return one.move.is_finished() ? "" : one.move.fact(core::fact::container);
        }) != 0) {
      continue;
    }
    // An emptied import box may be taken straight on for an export.
    holders.push_back(&holder);
    if (holder.is_import) holders.insert(holders.end(), waiting.begin(), waiting.end());
  }
  if (holders.empty()) return std::nullopt;
  auto match = one_case(holders, "known_container", "several_bookings");
  // A second box beside a known one need not be of the same booking.
  match.by_assignment = true;
  return match;
}

std::optional<Match> by_quote(const Context& context, const FoundMoves& waiting) {
  if (!context.quoted) return std::nullopt;
  const auto& quoted = context.quoted->message;
  const bool is_waiting =
      quoted.outcome.state == State::unmatched || quoted.outcome.state == State::reading;
  if (case_of(quoted) == 0 && (!is_waiting || context.content.mentions_container()))
    return std::nullopt;
  const bool goes_against_assignment =
      context.content.mentions_container() && !waiting.empty() &&
      context.message.envelope.amends.empty() &&
      std::ranges::count(waiting, case_of(quoted), &core::FoundMove::case_id) == 0;
  return goes_against_assignment ? Match{"several_bookings"} : following(*context.quoted, "quoted");
}

Match seal_by_itself(const Context& context, const FoundMoves& waiting) {
  const auto& earlier = context.earlier;
  const auto at = context.message.received_at;
  for (const auto& [case_id, reference, is_import, customer, move] : context.assignments) {
    for (const auto& seal : context.content.typed().seals) {
      if (seal.number == move.fact(core::fact::seal)) return {"same_sender", case_id};
    }
  }
  if (earlier.spans_cases) return {"no_booking"};
  // The seal may be of the box that the driver is fetching next.
  const auto is_unsure = [&](core::Time reported) {
    return at - reported > (waiting.empty() ? seal_is_late : next_trip_possible);
  };
  if (earlier.box && !earlier.box->containers.empty()) {
    auto match = following(*earlier.box, "same_sender");
    match.unsure_pairing = is_unsure(earlier.box->message.received_at);
    return match;
  }
  const auto boxes = boxes_to_seal(context);
  if (boxes.size() != 1) return {"seal_first"};
  const auto& box = *boxes.front();
  return {.reason = "assignment",
          .case_id = box.case_id,
          .follows = {box.move.fact(core::fact::container)},
          .unsure_pairing = !box.is_import && is_unsure(box.move.last_news())};
}

std::optional<Match> by_senders_work(const Context& context, const FoundMoves& waiting) {
  const auto& content = context.content;
  const auto& last = context.earlier.last;
  if (auto match = by_bookings(context, context.earlier.bookings, "follows_booking")) return match;
  // It corrects what they last said, and is not about the job that comes next.
  if (content.has("correction")) {
    if (!last || (case_of(*last) == 0 && last->outcome.state != State::unmatched))
      return std::nullopt;
    return following(
        {*last, context.earlier.box ? context.earlier.box->containers : std::set<std::string>()},
        "same_sender");
  }
  if (!content.mentions_container() && content.mentions_seal())
    return seal_by_itself(context, waiting);
  // With no number and no word of one, it is as likely to be lunch.
  if (waiting.empty() || (!content.mentions_container() && !content.has("cont_seal")))
    return std::nullopt;
  auto match = one_case(of_the_size_seen(waiting, content), "assignment", "several_assignments");
  match.by_assignment = true;
  return match;
}

}  // namespace

std::optional<Match> by_bookings(const Context& context,
                                 const std::vector<intake::TypedBooking>& bookings,
                                 const char* reason) {
  std::optional<Match> match;
  for (const auto& [spellings, sure] : bookings) {
    const auto* known = first_known(context, spellings);
    if (known == nullptr && sure) return Match{.reason = "unknown_booking", .awaits = spellings};
    if (known == nullptr) continue;
    if (match && match->case_id != known->case_id) return Match{"several_bookings"};
    match = {known->open ? reason : "closed_booking", known->case_id, known->open};
  }
  return match;
}

std::optional<Match> by_typed(const Context& context, const intake::References& refs) {
  if (auto match = by_bookings(context, refs.bookings, "typed_booking")) return match;
  std::vector<intake::TypedBooking> others;
  others.reserve(refs.others.size());
  for (const auto& other : refs.others) others.push_back({{other}, false});
  return by_bookings(context, others, "typed_booking");
}

Match correlate_report(const Context& context) {
  const auto& content = context.content;
  const auto& typed = content.typed();
  const auto with_follows = [&](Match match) {
    const auto& before = context.quoted ? context.quoted : context.earlier.box;
    if (before) match.follows = before->containers;
    return match;
  };
  if (context.given_case != 0) return with_follows({"assigned", context.given_case});
  if (auto match = by_bookings(context, context.told_bookings, "told_booking")) {
    if (match->case_id == 0) match->reason = "told_booking";
    return *match;
  }
  if (auto match = by_typed(context, typed)) return with_follows(*match);

  const auto waiting = waiting_moves(context);
  if (auto match = by_holders(context, waiting)) return *match;
  if (auto match = by_quote(context, waiting)) return *match;
  // Any of these may yet turn out to be a booking.
  auto unknown = typed.others;
  for (const auto& booking : typed.bookings)
    std::ranges::copy(booking.spellings, std::back_inserter(unknown));
  if (typed.likely_bookings.empty() && (unknown.empty() || content.mentions_container())) {
    if (auto match = by_senders_work(context, waiting)) return *match;
  }
  if (!content.mentions_container() && !content.mentions_seal() && !content.has("correction"))
    return {.reason = "nothing_read", .awaits = unknown};
  if (content.mentions_container() && !context.sender.driver.name.empty())
    unknown.emplace_back(awaiting_assignment);
  return {.reason = "no_booking", .awaits = unknown};
}

Match correlate_intent(const Context& context, const Intent& intent) {
  if (context.given_case != 0) return {"assigned", context.given_case};
  auto refs = intent.refs;
  // A roll names the new number beside the old.
  if (intent.name == "order_change") {
    for (auto& booking : refs.bookings) booking.sure = false;
  }
  if (auto match = by_typed(context, refs)) return *match;

  auto containers = refs.containers.empty() ? context.content.containers() : refs.containers;
  FoundMoves holders;
  for (const auto& holder : context.holders) {
    if (std::ranges::count(containers, holder.move.fact(core::fact::container)) != 0)
      holders.push_back(&holder);
  }
  if (auto unfinished = where(holders, [](const auto& one) { return !one.move.is_finished(); });
      !unfinished.empty())
    holders = std::move(unfinished);
  if (!holders.empty()) return one_case(holders, "known_container", "several_bookings");
  if (!refs.containers.empty() || !refs.bookings.empty() || !refs.likely_bookings.empty()) {
    return {.reason = "no_booking", .awaits = refs.others};
  }
  if (context.quoted && case_of(context.quoted->message) != 0)
    return {"quoted", case_of(context.quoted->message)};
  if (intent.name == "dispatch") return {"no_booking"};
  auto job = job_on_the_road(context);
  // Only some words can be about a job that has not set out. A fee, or a second word of a gate-in,
  // comes a moment after the job is over.
  const bool fits_next_job =
      intent.name == "expense"
          ? intent.detail == "lift_on" || intent.detail == "waiting" || intent.detail == "advance"
          : core::rank_of(intent.detail) <= core::rank_of(core::fact::arrived);
  if (job.empty() && fits_next_job) job = next_job(context);
  if (!job.empty()) return one_case(job, "assignment", "several_assignments");
  const auto& last = context.earlier.last;
  if (last && case_of(*last) != 0 &&
      context.message.received_at - last->received_at < core::one_trip &&
      (intent.name == "expense" || !fits_next_job))
    return {"same_sender", case_of(*last)};
  // An import's first word may be its delivery.
  if (job = where(next_job(context), [](const auto& one) { return one.is_import; }); !job.empty())
    return one_case(job, "assignment", "several_assignments");
  return {"no_booking"};
}

}  // namespace orchestrator
