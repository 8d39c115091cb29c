#include <algorithm>
#include <span>

#include "workflow_runtime/feel/functions/functions.hpp"

namespace feel {
namespace {

bool holds(const List& list, const Value& wanted) {
  return std::ranges::any_of(list,
                             [&](const Value& item) { return equal(item, wanted).is_true(); });
}

// `Sign` is 1 for the greatest, and -1 for the least.
template <int Sign>
Value extreme(const Arguments& a) {
  const auto items = a.items();
  auto best = items.empty() ? Value() : items.front();
  for (const auto& item : items) {
    const auto order = compare(item, best);
    if (!order) return {};
    if (*order == Sign) best = item;
  }
  return best;
}

template <Operator Join, bool Start>
Value fold_truths(const Arguments& a) {
  Value result = Start;
  for (const auto& item : a.items()) {
    if (!item.is_null() && item.get<bool>() == nullptr) return {};
    result = Join(result, item);
  }
  return result;
}

std::ptrdiff_t place_in(const List& list, std::int64_t position) {
  return static_cast<std::ptrdiff_t>(slice_of(list.size(), position, 1).first);
}

Value sublist(const Arguments& a) {
  const auto list = a.list(0);
  const auto [offset, count] =
      slice_of(list.size(), a.integer(1), a.has(2) ? std::optional(a.integer(2)) : std::nullopt);
  const auto part = std::span(list).subspan(offset, count);
  return List(part.begin(), part.end());
}

Value append(const Arguments& a) {
  auto list = a.list(0);
  list.insert(list.end(), a.all().begin() + 1, a.all().end());
  return list;
}

List concatenated(const Arguments& a) {
  List whole;
  for (std::size_t i = 0; a.has(i); ++i) std::ranges::copy(a.list(i), std::back_inserter(whole));
  return whole;
}

Value distinct(const Arguments& a) {
  List kept;
  for (const auto& item : concatenated(a)) {
    a.evaluation.spend(kept.size() * (1 + item.weight() / 16) / 4);
    if (!holds(kept, item)) kept.push_back(item);
  }
  return kept;
}

Value insert_before(const Arguments& a) {
  auto list = a.list(0);
  list.insert(list.begin() + place_in(list, a.integer(1)), a[2]);
  return list;
}

Value remove_item(const Arguments& a) {
  auto list = a.list(0);
  list.erase(list.begin() + place_in(list, a.integer(1)));
  return list;
}

Value replace_at(const Arguments& a) {
  auto list = a.list(0);
  list[place_in(list, a.integer(1))] = a[2];
  return list;
}

bool ask(const Arguments& a, const Function& question, const List& about) {
  return Arguments::required<bool>(question.call(a.evaluation, about));
}

Value replace_matching(const Arguments& a) {
  auto list = a.list(0);
  const auto& matches = a.as<Function>(1);
  for (auto& item : list) {
    if (ask(a, matches, {item, a[2]})) item = a[2];
  }
  return list;
}

Value index_of(const Arguments& a) {
  const auto list = a.list(0);
  List places;
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (equal(list[i], a[1]).is_true()) places.push_back(number(i + 1));
  }
  return places;
}

void flatten_into(List& flat, const List& list) {
  for (const auto& item : list) {
    const auto* inner = item.get<List>();
    inner == nullptr ? flat.push_back(item) : flatten_into(flat, *inner);
  }
}

// A merge sort of our own, since the standard ones may run off the list if `precedes` is no order.
List merge_sorted(std::span<const Value> items,
                  const std::function<bool(const Value&, const Value&)>& precedes) {
  if (items.size() < 2) return {items.begin(), items.end()};
  List merged;
  std::ranges::merge(merge_sorted(items.first(items.size() / 2), precedes),
                     merge_sorted(items.subspan(items.size() / 2), precedes),
                     std::back_inserter(merged), precedes);
  return merged;
}

Value sort_list(const Arguments& a) {
  return merge_sorted(a.list(0), [&](const Value& x, const Value& y) {
    return a.has(1) ? ask(a, a.as<Function>(1), {x, y}) : Arguments::required<bool>(less(x, y));
  });
}

}  // namespace

Builtins list_functions() {
  using A = const Arguments&;
  return {
      {"not", "negand", [](A a) { return opposite(a[0]); }},
      {"all", "list, ...", fold_truths<both, true>},
      {"any", "list, ...", fold_truths<either, false>},
      {"list contains", "list, element", [](A a) -> Value { return holds(a.list(0), a[1]); }},
      {"count", "list", [](A a) { return number(a.list(0).size()); }},
      {"is empty", "list", [](A a) -> Value { return a.list(0).empty(); }},
      {"min", "list, ...", extreme<-1>},
      {"max", "list, ...", extreme<1>},
      {"sublist", "list, start position, length?", sublist},
      {"append", "list, item, ...", append},
      {"concatenate", "list, ...", [](A a) -> Value { return concatenated(a); }},
      {"union", "list, ...", distinct},
      {"distinct values", "list", distinct},
      {"insert before", "list, position, newItem", insert_before},
      {"remove", "list, position", remove_item},
      {"list replace", "list, position, newItem", replace_at},
      {"list replace", "list, match, newItem", replace_matching},
      {"index of", "list, match", index_of},
      {"sort", "list, precedes?", sort_list},
      {"reverse", "list",
       [](A a) -> Value {
         const auto list = a.list(0);
         return List(list.rbegin(), list.rend());
       }},
      {"flatten", "list",
       [](A a) -> Value {
         List flat;
         flatten_into(flat, a.list(0));
         return flat;
       }},
  };
}

}  // namespace feel
