#include "intake/reading.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include <re2/re2.h>

#include "intake/codes.hpp"
#include "intake/doubts.hpp"

namespace intake {
namespace {

// Only an order that leaves no doubt pairs them: each seal straight after its own container, or
// each straight before.
void pair_seals(std::span<Mention> mentions) {
  static const RE2 after("(cs)+c*");
  static const RE2 before("(sc)+");
  std::string order;
  std::vector<std::string> containers;
  std::map<std::string, std::size_t> seals;
  std::set<std::string> seen;
  for (const auto& mention : mentions) {
    if (mention.kind == Kind::container && seen.insert(mention.number).second) {
      containers.push_back(mention.number);
      order += 'c';
    }
    if (mention.kind == Kind::seal && seals.emplace(mention.number, seals.size()).second)
      order += 's';
  }
  const bool one = containers.size() == 1;
  if (!one && !RE2::FullMatch(order, after) && !RE2::FullMatch(order, before)) return;
  for (auto& mention : mentions) {
    if (mention.kind == Kind::seal) mention.container = containers[one ? 0 : seals[mention.number]];
  }
}

class Collector {
 public:
  void add(const Mention& mention) {
    const auto& number = mention.number;
    if (mention.withdrawn && mention.kind == Kind::quantity) return;
    if (mention.withdrawn) add_once(found.withdrawn, number);
    switch (mention.kind) {
      case Kind::booking:
      case Kind::doubtful_booking:
        return found.bookings.push_back({mention.spellings, mention.kind == Kind::booking});
      case Kind::likely_booking:
        add_once(found.likely_bookings, number);
        return add_once(found.others, number);
      case Kind::other:
        return add_once(found.others, number);
      case Kind::container:
        return add_once(found.containers, number);
      case Kind::seal:
        if (is_new(&found.seals, number))
          found.seals.push_back({number, mention.container, mention.sure});
        return;
      case Kind::plate:
        return add_once(found.plates, number);
      case Kind::plate_ending:
        return add_once(found.plate_endings, number);
      case Kind::amount:
        return found.amounts.push_back(mention.value);
      case Kind::weight:
        return found.weights.push_back(mention.value);
      case Kind::quantity:
        found.quantities[number] += static_cast<int>(mention.value);
        return;
      case Kind::date:
        return found.dates.push_back(mention.date);
      case Kind::unrelated:
        return;
    }
  }

  void add_size_types(const Words& words, std::size_t first, std::size_t end) {
    for (auto at = first; at < end; ++at) {
      if (!words[at].has_digit()) continue;
      for (const auto& key : {words[at].key, words[at].key + words[at + 1].key}) {
        if (const auto size = size_type_in(key)) add_once(found.size_types, *size);
      }
    }
  }

  References found;

 private:
  bool is_new(const void* list, const std::string& number) {
    return listed_.emplace(list, number).second;
  }

  void add_once(std::vector<std::string>& list, const std::string& number) {
    if (is_new(&list, number)) list.push_back(number);
  }

  std::set<std::pair<const void*, std::string>> listed_;
};

}  // namespace

Reading::Reading(std::string_view text) : words_(text), mentions_(find_mentions(words_)) {
  pair_seals(mentions_);
  mark_withdrawn(words_, mentions_);
}

References Reading::references(std::size_t first, std::size_t end) const {
  const auto from = std::ranges::lower_bound(mentions_, first, {}, &Mention::first);
  const std::span within(from, std::ranges::lower_bound(mentions_, end, {}, &Mention::first));
  Collector collector;
  auto unread = first;
  for (const auto& mention : within) {
    collector.add(mention);
    // No size is part of a booking, a container or a seal.
    if (mention.kind != Kind::booking && mention.kind != Kind::container &&
        mention.kind != Kind::seal)
      continue;
    collector.add_size_types(words_, unread, mention.first);
    unread = mention.end;
  }
  collector.add_size_types(words_, unread, end);
  auto found = std::move(collector.found);
  found.questions = !found.withdrawn.empty() || reads_as_doubt(words_.text_around(first, end));
  found.only_names_booking = within.size() == 1 && found.bookings.size() == 1 &&
                             within[0].first == first && within[0].end == end;
  return found;
}

}  // namespace intake
