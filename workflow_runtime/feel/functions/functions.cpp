#include "workflow_runtime/feel/functions/functions.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"

namespace feel {
namespace {

struct Overload {
  explicit Overload(const Builtin& builtin) : run(builtin.run) {
    for (const auto part : std::views::split(builtin.parameters, ',')) {
      const auto name = core::trim({part.begin(), part.end()});
      if (name == "...") {
        takes_more = true;
        continue;
      }
      parameters.emplace_back(name.substr(0, name.find('?')));
      if (!name.ends_with('?')) ++required;
    }
  }

  bool takes(std::size_t count) const {
    return count >= required && (takes_more || count <= parameters.size());
  }

  Value (*run)(const Arguments&);
  std::vector<std::string> parameters;
  std::size_t required = 0;
  bool takes_more = false;
};

const std::map<std::string, std::vector<Overload>>& overloads_by_name() {
  static const auto all = [] {
    std::map<std::string, std::vector<Overload>> found;
    for (const auto& family : {number_functions(), string_functions(), list_functions(),
                               context_functions(), temporal_functions(), range_functions()}) {
      for (const auto& builtin : family) found[builtin.name].emplace_back(builtin);
    }
    return found;
  }();
  return all;
}

}  // namespace

std::int64_t Arguments::integer(std::size_t place) const {
  const auto whole = number(place).rounded(Rounding::down).integer();
  if (!whole) throw Mismatch();
  return *whole;
}

List Arguments::list(std::size_t place) const {
  if (values_.at(place).is_null()) throw Mismatch();
  return as_list(values_[place]);
}

std::pair<std::size_t, std::size_t> slice_of(std::size_t size, std::int64_t start,
                                             std::optional<std::int64_t> length) {
  const auto count = static_cast<std::int64_t>(size);
  if (start == 0 || start > count || start < -count || length.value_or(0) < 0) throw Mismatch();
  const auto offset = start > 0 ? start - 1 : count + start;
  return {offset, std::min(length.value_or(count), count - offset)};
}

const std::vector<std::string>& builtin_names() {
  static const auto keys = std::views::keys(overloads_by_name());
  static const std::vector<std::string> names(keys.begin(), keys.end());
  return names;
}

Node call_builtin(const std::string& name, Call call) {
  return [&overloads = overloads_by_name().at(name), call = std::move(call)](
             Evaluation& run, const Binding* scope) -> Value {
    const auto values = evaluate_all(call.values, run, scope);
    for (const auto& value : values) run.spend_on(value);
    for (const auto& overload : overloads) {
      auto ordered = in_order(values, call.names, overload.parameters);
      if (!ordered || !overload.takes(ordered->size())) continue;
      try {
        auto result = overload.run(Arguments(run, std::move(*ordered)));
        run.spend_on(result);
        return result;
      } catch (const Mismatch&) {
        // Throwing takes as long as this many steps.
        run.spend(20);
      }
    }
    return {};
  };
}

}  // namespace feel
