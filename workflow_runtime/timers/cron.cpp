#include "workflow_runtime/timers/cron.hpp"

#include <iterator>
#include <ranges>
#include <sstream>
#include <vector>

#include <re2/re2.h>

#include "core/base/text.hpp"

namespace workflow_runtime {
namespace {

struct CronField {
  int least;
  int most;
  // Three letters for each value from `least`.
  std::string_view names{};

  std::optional<int> value_of(const std::string& word) const {
    const auto place = word.size() == 3 ? names.find(core::compact(word)) : std::string_view::npos;
    const auto value = place != std::string_view::npos && place % 3 == 0
                           ? least + static_cast<int>(place / 3)
                           : core::parse_integer(word).value_or(-1);
    return value < least || value > most ? std::nullopt : std::optional(static_cast<int>(value));
  }

  std::optional<std::bitset<60>> parse(std::string_view text) const {
    static const RE2 form(R"((?:[*?]|(\w+)(?:-(\w+))?)(?:/([1-9]\d?))?)");
    std::bitset<60> values;
    for (const auto part : std::views::split(text, ',')) {
      std::array<std::string, 3> words;
      auto& [from, to, step] = words;
      if (!RE2::FullMatch(std::string_view(part.begin(), part.end()), form, &from, &to, &step))
        return {};
      const auto first = from.empty() ? least : value_of(from);
      auto last = from.empty() || !step.empty() ? most : first;
      if (!to.empty()) last = value_of(to);
      if (!first || !last) return std::nullopt;
      // A range may wrap, as FRI-MON does. The week has seven days, whatever its numbers.
      const int span = names.starts_with("SUN") ? 7 : most - least + 1;
      const int length = *last >= *first ? *last - *first : *last - *first + span;
      for (int i = 0; i <= length; i += step.empty() ? 1 : std::stoi(step)) {
        values.set(least + (*first - least + i) % span);
      }
    }
    return values;
  }
};

}  // namespace

std::optional<Cron> Cron::parse(std::string_view text, bool quartz) {
  std::istringstream stream{std::string(text)};
  std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
  if (words.size() == 5) words.insert(words.begin(), "0");
  if (words.size() == 7 && words.back() == "*") words.pop_back();
  if (words.size() != 6) return std::nullopt;
  const std::array<CronField, 6> fields = {{{0, 59},
                                            {0, 59},
                                            {0, 23},
                                            {1, 31},
                                            {1, 12, "JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC"},
                                            {quartz ? 1 : 0, 7, "SUNMONTUEWEDTHUFRISAT"}}};
  Cron cron;
  cron.last_day_ = words[3] == "L";
  if (cron.last_day_) words[3] = "*";
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const auto values = fields.at(i).parse(words[i]);
    if (!values) return std::nullopt;
    cron.fields_.at(i) = *values;
  }
  if (quartz) cron.fields_[5] >>= 1;
  return cron;
}

bool Cron::has_day(cctz::civil_day day) const {
  return fields_[3][day.day()] && fields_[4][day.month()] && (!last_day_ || (day + 1).day() == 1) &&
         fields_[5][(static_cast<int>(cctz::get_weekday(day)) + 1) % 7];
}

std::optional<cctz::civil_second> Cron::next(cctz::civil_second after) const {
  // 29 February falls on each day of the week within 40 years.
  for (auto at = after + 1; at.year() <= after.year() + 40;) {
    if (!has_day(cctz::civil_day(at))) {
      at = cctz::civil_day(at) + 1;
    } else if (!fields_[2][at.hour()]) {
      at = cctz::civil_hour(at) + 1;
    } else if (!fields_[1][at.minute()]) {
      at = cctz::civil_minute(at) + 1;
    } else if (!fields_[0][at.second()]) {
      ++at;
    } else {
      return at;
    }
  }
  return std::nullopt;
}

}  // namespace workflow_runtime
