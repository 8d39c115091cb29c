#include "executors/logistics/news.hpp"

#include <algorithm>

namespace executors {
namespace {

// A container waits for its seal, until that wait is over.
bool is_ready(const core::Move& move) {
  return move.has(core::fact::seal) || (!move.is_free() && move.fact(core::fact::seal_overdue) ==
                                                               move.fact(core::fact::container));
}

std::optional<News> numbers_news(const core::Move& move) {
  const auto told = move.fact(core::fact::customer_told);
  if (told == move.numbers() || (!is_ready(move) && !move.is_free())) return std::nullopt;
  const auto* what = [&] {
    if (move.is_free()) return "cont_seal_withdrawn";
    if (!move.has(core::fact::seal))
      return told.empty() ? "seal_to_follow" : "container_correction";
    if (told.empty() || told == move.fact(core::fact::container)) return "cont_seal";
    return "cont_seal_correction";
  }();
  return News{&move, what, core::fact::customer_told, move.numbers()};
}

// The furthest milestone that is wanted, unless it was old news when it came.
std::optional<News> milestone_news(const core::Move& move, const core::Preferences& preferences) {
  std::string furthest;
  for (const auto* milestone : core::fact::milestones) {
    if (move.has(milestone) && preferences.milestones.contains(milestone)) furthest = milestone;
  }
  if (move.is_free() ||
      core::rank_of(furthest) <= core::rank_of(move.fact(core::fact::milestone_told)) ||
      move.recorded_at(move.stage()) < move.recorded_at(furthest)) {
    return std::nullopt;
  }
  return News{&move, furthest, core::fact::milestone_told, furthest};
}

// Until when it waits for the booking's other boxes. A correction never does.
std::optional<core::Time> held_until(const News& news, const core::Case& record,
                                     const Settings& settings) {
  const bool is_milestone = news.told == core::fact::milestone_told;
  if (!is_milestone && news.move->has(core::fact::customer_told)) return std::nullopt;
  const bool all_there = std::ranges::all_of(record.moves, [&](const core::Move& move) {
    return is_milestone ? core::rank_of(move.stage()) >= core::rank_of(news.value) : is_ready(move);
  });
  const auto since = news.move->recorded_at(is_milestone ? news.value : core::fact::container);
  if (all_there || !since) return std::nullopt;
  return *since + std::chrono::minutes(settings.booking_wait_minutes);
}

std::optional<core::Time> quiet_until(const core::Preferences& preferences, const core::Zone& zone,
                                      core::Time now) {
  const auto from = core::parse_time_of_day(preferences.quiet_from);
  const auto until = core::parse_time_of_day(preferences.quiet_until);
  if (!from || !until) return std::nullopt;
  const auto soon = now + core::Duration(1);
  const auto end = zone.next(soon, *until);
  return end < zone.next(soon, *from) ? std::optional(end) : std::nullopt;
}

}  // namespace

NewsDue news_due(const core::Case& record, const std::vector<const core::Move*>& moves,
                 const core::Preferences& preferences, const Settings& settings, core::Time now) {
  NewsDue due;
  // An import's numbers came from the customer in the first place.
  const bool wants_numbers = !record.is_import && preferences.milestones.contains("cont_seal");
  for (const auto* move : moves) {
    if (const auto news = numbers_news(*move); news && wants_numbers) due.items.push_back(*news);
    if (const auto news = milestone_news(*move, preferences)) due.items.push_back(*news);
  }
  if (due.items.empty()) return due;
  if (const auto morning = quiet_until(preferences, settings.zone(), now)) return {{}, morning};
  // Once one line goes, the others go with it.
  const bool all_wait =
      preferences.per_booking && std::ranges::all_of(due.items, [&](const News& news) {
        const auto until = held_until(news, record, settings).value_or(now);
        due.later = std::min(until, due.later.value_or(until));
        return until > now;
      });
  return all_wait ? NewsDue{{}, due.later} : NewsDue{std::move(due.items)};
}

}  // namespace executors
