#include "orchestrator/context.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "core/mail/sends.hpp"
#include "executors/logistics/report.hpp"

namespace orchestrator {
namespace {

using executors::ReadPhoto;

constexpr std::chrono::hours seal_follows_within(12);
constexpr std::chrono::minutes album_follows_within(3);
constexpr std::chrono::minutes container_follows_within(15);

std::optional<Content> load_content(core::Connection& db, const Rules& rules,
                                    const intake::MessageEvent& message) {
  auto photos = executors::stored_readings(db, message.tenant, message.photo_hashes());
  if (!photos) return std::nullopt;
  return Content{route_text(rules, message.envelope.text), std::move(*photos)};
}

void add_containers(std::set<std::string>& containers, const Content& content) {
  const auto sure = content.containers();
  containers.insert(sure.begin(), sure.end());
  if (sure.empty() && content.mentions_container()) containers.emplace();
}

bool is_chatter(const intake::MessageEvent& message, const Content& content) {
  const auto& typed = content.typed();
  return message.envelope.photos.empty() && message.outcome.case_id == 0 &&
         !content.mentions_container() && !content.mentions_seal() && typed.others.empty() &&
         std::ranges::none_of(typed.bookings, &intake::TypedBooking::sure);
}

void note_last(Earlier& earlier, const intake::MessageEvent& last, const Content& content,
               core::Duration age) {
  earlier.last = last;
  if (last.outcome.reason == "seal_first" && age <= container_follows_within)
    earlier.seal = {last, content};
  const auto& typed = content.typed();
  if (typed.only_names_booking && last.envelope.photos.empty() && age <= album_follows_within)
    earlier.bookings = typed.bookings;
}

// What the sender has said lately, as far as it bears on this message.
Earlier load_earlier(core::Connection& db, const Rules& rules,
                     const intake::MessageEvent& message) {
  Earlier earlier;
  std::set<core::Id> cases;
  for (auto& before :
       intake::earlier_messages(db, message, message.received_at - seal_follows_within)) {
    earlier.said_no |= !earlier.last && before.outcome.reason == "said_no";
    if (before.outcome.reason == "answer" || before.outcome.reason == "said_no") continue;
    const auto content = load_content(db, rules, before).value_or(Content());
    if (is_chatter(before, content)) continue;
    if (!earlier.last)
      note_last(earlier, before, content, message.received_at - before.received_at);
    const auto& decisions = before.outcome.decisions;
    const bool was_report =
        std::ranges::count(decisions, "cont_seal", &intake::Decision::intent) != 0;
    if (!was_report && before.outcome.state != intake::State::reading) continue;
    if (content.mentions_seal()) break;
    if (!content.mentions_container()) continue;
    cases.insert(before.outcome.case_id);
    if (!earlier.box) earlier.box = {std::move(before)};
    add_containers(earlier.box->containers, content);
  }
  earlier.spans_cases = cases.size() > 1;
  return earlier;
}

Later load_later(core::Connection& db, const Rules& rules, const intake::MessageEvent& message) {
  Later later;
  for (const auto& after : intake::later_messages(db, message)) {
    const auto content = load_content(db, rules, after).value_or(Content());
    const auto& envelope = after.envelope;
    const bool changes_it = envelope.amends == message.envelope.id &&
                            (envelope.recalls || envelope.photos.empty()) &&
                            !content.typed().only_names_booking;
    const bool is_about_it = envelope.quoted == message.envelope.id || !later.moves_on;
    later.takes_back |=
        changes_it ||
        (is_about_it && (content.has("correction") || !content.typed().withdrawn.empty()));
    later.moves_on |= content.mentions_container() || content.has("milestone");
  }
  return later;
}

std::optional<Antecedent> load_quoted(core::Connection& db, const Rules& rules,
                                      const intake::MessageEvent& message) {
  static const RE2 our_key(R"((?:ask|stop|remind):(\d{1,18}):?(\w*))");
  const auto& envelope = message.envelope;
  const auto& id = envelope.amends.empty() ? envelope.quoted : envelope.amends;
  if (id.empty()) return std::nullopt;
  core::Id album = 0;
  std::string container;
  auto found = intake::find_posted(db, message, id);
  if (!found && RE2::FullMatch(id, our_key, &album, &container))
    found = intake::find_message(db, message.tenant, album);
  if (!found || found->channel != message.channel || found->envelope.group != envelope.group)
    return std::nullopt;
  Antecedent quoted{std::move(*found)};
  if (!container.empty()) {
    quoted.containers = {container};
  } else {
    add_containers(quoted.containers, load_content(db, rules, quoted.message).value_or(Content()));
  }
  return quoted;
}

// A person or a model has routed what the rules could not, and that stands on each later try.
void add_triaged_intents(Route& route, const intake::Outcome& outcome) {
  for (const auto& decision : outcome.decisions) {
    if (decision.rule != "triage") continue;
    route.intents.push_back({decision.intent, "", decision.rule, decision.clause, route.refs});
    route.undecided = false;
  }
}

void load_open_work(core::Connection& db, Context& context) {
  const auto tenant = context.message.tenant;
  auto keys = context.content.typed().others;
  for (const auto* bookings :
       {&context.content.typed().bookings, &std::as_const(context).earlier.bookings,
        &std::as_const(context).told_bookings}) {
    for (const auto& booking : *bookings)
      std::ranges::copy(booking.spellings, std::back_inserter(keys));
  }
  context.cases = core::find_cases(db, tenant, keys);
  context.holders =
      core::find_moves(db, tenant, core::fact::container, context.content.containers());
  if (const auto customer = context.sender.customer; customer != 0) {
    std::erase_if(context.cases, [&](const auto& one) { return one.customer != customer; });
    std::erase_if(context.holders, [&](const auto& one) { return one.customer != customer; });
  }
  context.assignments = assignments_of(db, tenant, context.sender.driver);
  if (context.content.has("dispatch")) context.fleet = core::load_fleet(db, tenant);
}

}  // namespace

bool Content::has(std::string_view intent) const {
  return std::ranges::count(route.intents, intent, &Intent::name) != 0;
}

std::vector<std::string> Content::containers() const {
  auto numbers = typed().containers;
  for (const auto& photo : photos) {
    for (const auto& seen : photo.reading.containers) {
      if (seen.accepted && std::ranges::count(numbers, seen.number) == 0)
        numbers.push_back(seen.number);
    }
  }
  return numbers;
}

bool Content::shows_container() const {
  return std::ranges::any_of(photos, [](const ReadPhoto& photo) {
    return std::ranges::count(photo.reading.containers, false,
                              &executors::ContainerReading::neighbour) != 0;
  });
}

bool Content::mentions_seal() const {
  // The figures on a receipt can pass for a seal.
  const bool is_paper = has("expense") || has("billing") || has("document");
  return !typed().seals.empty() ||
         (!is_paper && std::ranges::any_of(photos, [](const ReadPhoto& photo) {
           return !photo.reading.seals.empty();
         }));
}

std::vector<core::FoundMove> assignments_of(core::Connection& db, core::Id tenant,
                                            const core::Driver& driver) {
  if (driver.name.empty()) return {};
  auto moves = core::find_moves(db, tenant, core::fact::driver, {driver.name});
  std::erase_if(moves, [&](const auto& one) { return !core::is_assigned_to(one.move, driver); });
  if (driver.plate.empty()) return moves;
  for (auto& found : core::find_moves(db, tenant, core::fact::plate, {driver.plate})) {
    if (!found.move.has(core::fact::driver)) moves.push_back(std::move(found));
  }
  return moves;
}

std::optional<Context> load_context(core::Connection& db, const Rules& rules,
                                    const intake::MessageEvent& message, Sender sender) {
  // A customer's photos are kept as evidence, and never read.
  auto content = sender.customer != 0 ? Content{route_text(rules, message.envelope.text)}
                                      : load_content(db, rules, message);
  if (!content) return std::nullopt;
  Context context{message, std::move(sender), std::move(*content)};
  add_triaged_intents(context.content.route, message.outcome);
  const auto& route = context.content.route;
  const bool is_chatter = message.envelope.photos.empty() && route.intents.empty() &&
                          !route.undecided && route.reply == Route::Reply::none &&
                          !message.envelope.recalls && route.refs.others.empty() &&
                          route.refs.bookings.empty() && !context.content.mentions_container() &&
                          !context.content.mentions_seal();
  if (is_chatter || context.sender.kinds.empty()) return context;

  context.quoted = load_quoted(db, rules, message);
  if (context.sender.customer == 0) context.earlier = load_earlier(db, rules, message);
  if (message.outcome.reason == "told_booking") context.told_bookings = {{message.outcome.awaits}};
  if (message.outcome.state == intake::State::unmatched) {
    context.asked =
        core::find_send(db, message.tenant, executors::question_key(message.id)).has_value();
    context.later = load_later(db, rules, message);
  }
  load_open_work(db, context);
  return context;
}

}  // namespace orchestrator
