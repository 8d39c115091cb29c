// Telling the customer.
#include <algorithm>

#include <fmt/format.h>

#include "executors/logistics/calls.hpp"
#include "executors/logistics/news.hpp"
#include "executors/logistics/tasks.hpp"

namespace executors {
namespace {

std::string line_of(const News& news, const core::Case& record, const Speaker& speaker) {
  const auto& move = *news.move;
  const auto when = move.time(news.what);
  return speaker.say(news.what, {{"booking", record.reference},
                                 {"container", move.fact(core::fact::container)},
                                 {"seal", move.fact(core::fact::seal)},
                                 {"told", move.fact(core::fact::customer_told)},
                                 {"time", when ? speaker.show(*when) : ""}});
}

// Only those that show the very numbers that are told.
void add_photos(std::vector<std::string>& photos, const Call& call, const News& news) {
  if (news.told != core::fact::customer_told) return;
  for (const auto& fact : call.tools.fact_history(call.record.id, news.move->id)) {
    if (!core::is_claimed_fact(fact.name) || fact.value != news.move->fact(fact.name)) continue;
    for (const Source source : fact.sources) {
      if (source.photo && source.value == fact.value &&
          std::ranges::count(photos, source.photo) == 0)
        photos.push_back(*source.photo);
    }
  }
}

void mark_told(Proposal& proposal, const News& news) {
  auto found = std::ranges::find(proposal.moves, news.move->id, &ProposedMove::move);
  auto& proposed = found != proposal.moves.end() ? *found : proposal.moves.emplace_back();
  proposed.move = news.move->id;
  proposed.seen_at = news.move->revision;
  proposed.facts[news.told] = {news.value, {{Source::Kind::caption, news.value}}};
}

// As news_due, but holding back a box that a correction has put in doubt.
NewsDue settled_news(const Call& call, const std::vector<const core::Move*>& moves,
                     const core::Preferences& preferences) {
  auto due = news_due(call.record, moves, preferences, call.tools.pinned<Settings>(), call.now);
  if (due.items.empty()) return due;
  const auto contested = contested_moves(call, call.record);
  if (std::erase_if(due.items, [&](const News& news) {
        return !news.move->is_free() && contested.contains(news.move->id);
      }) != 0)
    due.later = call.now + std::chrono::minutes(5);
  return due;
}

core::Json when_to_look_again(const NewsDue& due) {
  return {{"later", due.later ? core::Json(core::iso(*due.later)) : core::Json()}};
}

std::vector<const core::Move*> all_moves(const core::Case& record) {
  std::vector<const core::Move*> moves;
  moves.reserve(record.moves.size());
  for (const auto& move : record.moves) moves.push_back(&move);
  return moves;
}

void set_untold(Proposal& proposal, const core::Case& record, const std::string& text) {
  if (record.whole.fact(core::fact::untold) == text) return;
  proposal.facts[core::fact::untold] = {text, {{Source::Kind::caption, text}}};
  proposal.seen_at = record.last_event;
}

// With no group, the text waits for a person to copy it. It is rewritten at each change, so that
// nobody copies a number that has since been corrected.
Proposal keep_for_a_person(const Call& call, core::Preferences preferences) {
  preferences.per_booking = false;
  preferences.quiet_from.clear();
  const auto due = settled_news(call, all_moves(call.record), preferences);
  const Speaker speaker(call, preferences.language.empty() ? "vi" : preferences.language);
  std::vector<std::string> lines;
  lines.reserve(due.items.size());
  for (const auto& news : due.items) lines.push_back(line_of(news, call.record, speaker));
  auto text = fmt::format("{}", fmt::join(lines, "\n"));

  Proposal proposal{when_to_look_again(due)};
  if (text == call.input.value("told_by_hand", "")) {
    for (const auto& news : due.items) mark_told(proposal, news);
    text.clear();
  }
  set_untold(proposal, call.record, text);
  return proposal;
}

Proposal tell_customer(const Call& call) {
  const auto& record = call.record;
  const auto [preferences, group] = call.tools.customer(record.customer);
  if (!group || call.input.contains("told_by_hand")) return keep_for_a_person(call, preferences);

  const bool takes_all = preferences.per_booking || record.whole.has(core::fact::untold);
  const auto due =
      settled_news(call, takes_all ? all_moves(record) : listed_moves(call), preferences);
  Proposal proposal{when_to_look_again(due)};
  if (!due.later) set_untold(proposal, record, "");
  const Speaker speaker(call,
                        preferences.language.empty() ? group->language : preferences.language);
  for (const auto& news : due.items) {
    mark_told(proposal, news);
    const auto line = line_of(news, record, speaker);
    if (preferences.per_booking && !proposal.messages.empty()) {
      proposal.messages.back().text += "\n" + line;
    } else {
      proposal.messages.push_back(
          {fmt::format("{}:{}:{}", news.told, news.move->id, news.move->revision), *group, line});
    }
    if (preferences.photos) add_photos(proposal.messages.back().photos, call, news);
  }
  return proposal;
}

}  // namespace

void add_notice_tasks(Executors& all) { all.emplace("tell_customer", tell_customer); }

}  // namespace executors
