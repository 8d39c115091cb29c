#include <span>

#include "workflow_runtime/feel/functions/functions.hpp"

namespace feel {
namespace {

// Finding a name takes a step for every so many entries.
void put(const Arguments& a, Context& context, const std::string& name, Value value) {
  a.evaluation.spend(context.size() / 16);
  put_entry(context, name, std::move(value));
}

Value entries_of(const Arguments& a) {
  List entries;
  for (const auto& [name, value] : a.as<Context>(0)) {
    entries.emplace_back(Context{{"key", name}, {"value", value}});
  }
  return entries;
}

Value from_entries(const Arguments& a) {
  Context context;
  for (const auto& entry : a.list(0)) {
    const auto* value = find_entry(Arguments::required<Context>(entry), "value");
    const auto key = member(entry, "key");
    const auto& name = Arguments::required<std::string>(key);
    if (value == nullptr || find_entry(context, name) != nullptr) return {};
    put(a, context, name, *value);
  }
  return context;
}

Value put_along(const Arguments& a, Context context, std::span<const Value> keys) {
  if (keys.empty()) throw Mismatch();
  const auto& name = Arguments::required<std::string>(keys.front());
  if (keys.size() == 1) {
    put(a, context, name, a[2]);
  } else {
    const auto* inner = find_entry(context, name);
    if (inner == nullptr) throw Mismatch();
    put(a, context, name, put_along(a, Arguments::required<Context>(*inner), keys.subspan(1)));
  }
  return context;
}

Value merge_contexts(const Arguments& a) {
  Context merged;
  for (const auto& item : a.items()) {
    for (const auto& [name, value] : Arguments::required<Context>(item))
      put(a, merged, name, value);
  }
  return merged;
}

}  // namespace

Builtins context_functions() {
  using A = const Arguments&;
  return {
      {"get value", "m, key", [](A a) { return member(a.as<Context>(0), a.text(1)); }},
      {"get entries", "m", entries_of},
      {"context", "entries", from_entries},
      {"context put", "context, key, value",
       [](A a) {
         return put_along(a, a.as<Context>(0),
                          List{Value(Arguments::required<std::string>(a.all()[1]))});
       }},
      {"context put", "context, keys, value",
       [](A a) { return put_along(a, a.as<Context>(0), a.list(1)); }},
      {"context merge", "contexts", merge_contexts},
      // Camunda's additions, which its modelers' files use.
      {"is defined", "value", [](A a) -> Value { return !a[0].is_null(); }},
      {"get or else", "value, default", [](A a) { return a[a[0].is_null() ? 1 : 0]; }},
  };
}

}  // namespace feel
