#include "orchestrator/reports.hpp"

#include <algorithm>
#include <ranges>

namespace orchestrator {
namespace {

// Words that put a box past its pickup. Then it is hardly the one for the driver's next booking.
bool is_past_pickup(const Content& content) {
  return std::ranges::any_of(content.route.intents, [](const Intent& one) {
    return one.name == "milestone" &&
           core::rank_of(one.detail) > core::rank_of(core::fact::arrived);
  });
}

void add_typed_seals(executors::Report& report, const Context& context,
                     const intake::References& typed) {
  for (const auto& [number, container, sure] : typed.seals) {
    const bool is_booking = std::ranges::count(context.cases, number, &core::CaseMatch::key) != 0;
    if (!is_booking && std::ranges::count(typed.withdrawn, number) == 0)
      report.seals.push_back({number, container, sure});
  }
}

}  // namespace

bool is_report(const Context& context) {
  const auto& content = context.content;
  if (content.shows_container() || content.has("correction")) return true;
  const bool has_photo =
      std::ranges::any_of(content.photos, [](const auto& one) { return one.problem.empty(); });
  if (content.route.intents.empty() || content.has("cont_seal")) {
    return has_photo || (content.route.silenced_by.empty() &&
                         (content.mentions_container() || content.mentions_seal()));
  }
  if (!content.has("milestone") && !content.has("incident")) return false;
  return content.mentions_seal() ||
         (content.has("milestone") && content.typed().containers.size() > context.holders.size());
}

std::vector<Context> parts_of_report(const Context& context) {
  const auto& content = context.content;
  if (content.typed().bookings.size() < 2 || !content.photos.empty() || content.has("correction") ||
      context.given_case != 0)
    return {context};
  std::vector<Context> parts;
  for (const auto line : std::views::split(context.message.envelope.text, '\n')) {
    const std::string text(line.begin(), line.end());
    const auto refs = intake::find_references(text);
    if (refs.bookings.empty() && refs.containers.empty() && refs.seals.empty()) continue;
    if (refs.bookings.size() != 1 || refs.containers.empty()) return {context};
    parts.emplace_back(context).content.route = {{{"cont_seal", "", "numbers", text, refs}}, refs};
  }
  return parts;
}

bool brings_earlier_seal(const Context& context) {
  const auto& content = context.content;
  return context.earlier.seal && content.containers().size() == 1 && !content.mentions_seal() &&
         !content.has("correction");
}

std::map<std::string, std::string> shown_to_driver(const Content& content) {
  std::set<std::string> seals;
  for (const auto& photo : content.photos) {
    for (const auto& seal : photo.reading.seals) {
      if (seal.clear) seals.insert(seal.number);
    }
  }
  const auto containers = content.containers();
  if (seals.size() != 1 || containers.size() != 1 || !content.typed().seals.empty()) return {};
  return {{"container", containers.front()}, {"seal", *seals.begin()}};
}

executors::Report with_numbers(executors::Report report, const Context& context,
                               const Match& match) {
  const auto& content = context.content;
  const auto& typed = content.typed();
  std::erase_if(report.containers,
                [&](const auto& one) { return std::ranges::count(typed.withdrawn, one) != 0; });
  add_typed_seals(report, context, typed);
  // The driver's word is one witness beside the photo.
  if (const auto shown = shown_to_driver(content); context.confirms_shown && !shown.empty())
    report.seals.push_back({shown.at("seal"), shown.at("container"), false});
  if (brings_earlier_seal(context)) {
    const auto& [message, seal] = *context.earlier.seal;
    add_typed_seals(report, context, seal.typed());
    std::ranges::copy(message.photo_hashes(), std::back_inserter(report.photos));
    report.questions = seal.typed().questions;
  }
  report.size_types = typed.size_types;
  report.follows = match.follows;
  report.by_assignment = match.by_assignment;
  report.unsure_pairing = match.unsure_pairing;
  const bool edits = !context.message.envelope.amends.empty() && !typed.containers.empty();
  report.corrects =
      content.has("correction") || !typed.withdrawn.empty() || context.later.takes_back;
  report.questions |=
      typed.questions || report.corrects || edits ||
      (typed.bookings.size() > 1 && match.reason != "typed_booking") ||
      (match.reason == "assignment" && content.mentions_container() && is_past_pickup(content));
  report.asked |= report.corrects;
  return report;
}

}  // namespace orchestrator
