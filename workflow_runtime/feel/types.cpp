#include "workflow_runtime/feel/types.hpp"

#include <algorithm>

namespace feel {
namespace {

TypeTest named_type(std::string_view name) {
  return [name](const Value& value) { return value.is_null() || value.type() == name; };
}

TypeTest container_type(Scanner& in, int& depth, std::string_view name) {
  if (!in.take("<")) return named_type(name);
  const auto item = parse_type(in, depth);
  in.expect(">");
  return [item, outer = named_type(name)](const Value& value) {
    if (!outer(value)) return false;
    if (const auto* range = value.get<Range>()) return item(range->start) && item(range->end);
    return value.is_null() || std::ranges::all_of(*value.get<List>(), item);
  };
}

TypeTest context_type(Scanner& in, int& depth) {
  std::vector<std::pair<std::string, TypeTest>> entries;
  for (bool more = in.take("<"); more; more = in.take(",")) {
    const auto name = in.take_word();
    if (!name) in.refuse("a name");
    in.expect(":");
    entries.emplace_back(*name, parse_type(in, depth));
  }
  if (!entries.empty()) in.expect(">");
  return [entries](const Value& value) {
    const auto* context = value.get<Context>();
    if (context == nullptr) return value.is_null();
    return std::ranges::all_of(entries, [&](const auto& entry) {
      const auto* found = find_entry(*context, entry.first);
      return found != nullptr && entry.second(*found);
    });
  };
}

// Functions carry no types, so any function passes.
TypeTest function_type(Scanner& in, int& depth) {
  if (in.take("<")) {
    while (!in.take(">")) {
      parse_type(in, depth);
      in.take(",");
    }
    in.expect("->");
    parse_type(in, depth);
  }
  return named_type("function");
}

}  // namespace

TypeTest parse_type(Scanner& in, int& depth) {
  Nesting nesting(depth);
  nesting.deepen();
  for (const auto* name : {"date and time", "days and time duration", "years and months duration",
                           "date", "time", "number", "string", "boolean", "Null"}) {
    if (in.take(name)) return named_type(name);
  }
  for (const auto* name : {"list", "range"}) {
    if (in.take(name)) return container_type(in, depth, name);
  }
  if (in.take("context")) return context_type(in, depth);
  if (in.take("function")) return function_type(in, depth);
  if (!in.take("Any")) in.refuse("a type");
  return [](const Value&) { return true; };
}

}  // namespace feel
