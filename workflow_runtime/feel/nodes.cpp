#include "workflow_runtime/feel/nodes.hpp"

#include <algorithm>
#include <span>

namespace feel {
namespace {

// Whole numbers or days, up or down. Nothing for any other ends.
std::optional<List> count_through(const Value& from, const Value& to, Evaluation& evaluation) {
  const auto order = compare(from, to);
  const auto* first = from.get<Decimal>();
  const bool whole = order && first != nullptr && first->integer() && to.get<Decimal>()->integer();
  if (!whole && !(order && from.type() == "date")) return std::nullopt;
  const auto step = multiply(whole ? number(1) : Span{nanos_per_day}, number(-*order));
  List items = {from};
  while (compare(items.back(), to) != 0) {
    evaluation.spend(1);
    items.push_back(add(items.back(), step));
  }
  return items;
}

// Calls `visit` for each combination until it returns false. False if an iterator has no list.
bool iterate(std::span<const Iterator> iterators, Evaluation& evaluation, const Binding* scope,
             const std::function<bool(const Binding*)>& visit, bool& going) {
  if (iterators.empty()) {
    going = visit(scope);
    return true;
  }
  const Evaluation::Level level(evaluation);
  const auto& [name, from, to] = iterators.front();
  const auto first = from(evaluation, scope);
  if (first.is_null() || first.get<Range>() != nullptr) return false;
  const auto items =
      to ? count_through(first, (*to)(evaluation, scope), evaluation) : as_list(first);
  if (!items) return false;
  for (auto item = items->begin(); going && item != items->end(); ++item) {
    if (!iterate(iterators.subspan(1), evaluation, evaluation.bind(scope, name, *item), visit,
                 going)) {
      return false;
    }
  }
  return true;
}

// From 1, or from the end if negative.
Value item_at(const Value& of, Decimal place) {
  const auto* list = of.get<List>();
  const auto size = list == nullptr ? 1 : std::ssize(*list);
  const auto index = place.integer().value_or(0);
  if (index == 0 || index > size || index < -size) return {};
  return list == nullptr ? of : (*list)[index > 0 ? index - 1 : size + index];
}

}  // namespace

List evaluate_all(const std::vector<Node>& nodes, Evaluation& evaluation, const Binding* scope) {
  List values;
  values.reserve(nodes.size());
  for (const auto& one : nodes) values.push_back(one(evaluation, scope));
  return values;
}

std::optional<List> in_order(const List& values, const std::vector<std::string>& names,
                             const std::vector<std::string>& parameters) {
  if (names.empty()) return values;
  List ordered;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::size_t place = std::ranges::find(parameters, names[i]) - parameters.begin();
    if (place == parameters.size()) return std::nullopt;
    ordered.resize(std::max(ordered.size(), place + 1));
    ordered[place] = values[i];
  }
  return ordered;
}

namespace node {

Node constant(Value value) {
  return [value = std::move(value)](Evaluation&, const Binding*) { return value; };
}

Node variable(std::string name) {
  return [name = std::move(name)](Evaluation& run, const Binding* scope) {
    return run.look_up(scope, name);
  };
}

Node binary(Operator operation, const Node& left, const Node& right) {
  return [=](Evaluation& run, const Binding* scope) {
    const auto a = left(run, scope);
    const auto b = right(run, scope);
    run.spend_on(a);
    run.spend_on(b);
    return operation(a, b);
  };
}

Node conjunction(const Node& left, const Node& right) {
  return [=](Evaluation& run, const Binding* scope) {
    auto first = left(run, scope);
    return opposite(first).is_true() ? first : both(first, right(run, scope));
  };
}

Node disjunction(const Node& left, const Node& right) {
  return [=](Evaluation& run, const Binding* scope) {
    auto first = left(run, scope);
    return first.is_true() ? first : either(first, right(run, scope));
  };
}

Node negation(const Node& operand) {
  return [=](Evaluation& run, const Binding* scope) { return negate(operand(run, scope)); };
}

Node between(const Node& value, const Node& low, const Node& high) {
  return binary(is_in, value, range({.start_included = true, .end_included = true}, low, high));
}

Node instance_of(const Node& value, const TypeTest& test) {
  return [=](Evaluation& run, const Binding* scope) -> Value {
    const auto tested = value(run, scope);
    run.spend_on(tested);
    return !tested.is_null() && test(tested);
  };
}

Node choice(const Node& condition, const Node& then, const Node& otherwise) {
  return [=](Evaluation& run, const Binding* scope) {
    return (condition(run, scope).is_true() ? then : otherwise)(run, scope);
  };
}

Node path(const Node& of, const std::string& name) {
  return [=](Evaluation& run, const Binding* scope) {
    const auto owner = of(run, scope);
    if (const auto* items = owner.get<List>()) run.spend(items->size());
    return member(owner, name);
  };
}

Node filter(const Node& of, const Node& condition) {
  return [=](Evaluation& run, const Binding* scope) -> Value {
    const auto whole = of(run, scope);
    if (whole.is_null()) return {};
    const auto* items = whole.get<List>();
    const auto test = [&](const Value& item) {
      return condition(run, run.bind(run.bind(scope, "item", item), "", item));
    };
    // A number is a place in the list, which only evaluating the condition can tell.
    const auto first = test(items == nullptr ? whole : item_at(whole, 1));
    if (const auto* place = first.get<Decimal>()) return item_at(whole, *place);
    List kept = as_list(whole);
    std::erase_if(kept, [&](const Value& item) { return !test(item).is_true(); });
    return kept;
  };
}

Node list(std::vector<Node> items) {
  return [items = std::move(items)](Evaluation& run, const Binding* scope) -> Value {
    return evaluate_all(items, run, scope);
  };
}

Node context(std::vector<std::pair<std::string, Node>> entries) {
  return [entries = std::move(entries)](Evaluation& run, const Binding* scope) -> Value {
    Context values;
    for (const auto& [name, entry] : entries) {
      if (find_entry(values, name) != nullptr) return {};
      // The name takes effect once its entry is evaluated: then a function can call itself, while
      // {a: a + 1} still means the outer a.
      auto* binding = run.bind(scope, "", {});
      binding->value = entry(run, binding);
      if (!name.empty()) {
        binding->name = name;
        scope = binding;
      }
      values.emplace_back(name, binding->value);
    }
    return values;
  };
}

Node range(const Range& shape, const std::optional<Node>& start, const std::optional<Node>& end) {
  return [=](Evaluation& run, const Binding* scope) -> Value {
    auto made = shape;
    if (start) made.start = (*start)(run, scope);
    if (end) made.end = (*end)(run, scope);
    return made;
  };
}

Node for_each(const std::vector<Iterator>& iterators, const Node& body, bool partial) {
  return [=](Evaluation& run, const Binding* scope) -> Value {
    List results;
    std::size_t weight = 0;
    const auto visit = [&](const Binding* inner) {
      if (partial) {
        run.spend(results.size());
        inner = run.bind(inner, "partial", results);
      }
      results.push_back(body(run, inner));
      require_weight(weight += results.back().weight());
      return true;
    };
    bool going = true;
    return iterate(iterators, run, scope, visit, going) ? std::move(results) : Value();
  };
}

Node quantified(bool every, const std::vector<Iterator>& iterators, const Node& condition) {
  return [=](Evaluation& run, const Binding* scope) -> Value {
    const auto visit = [&](const Binding* inner) {
      return condition(run, inner).is_true() == every;
    };
    bool going = true;
    return iterate(iterators, run, scope, visit, going) ? Value(going == every) : Value();
  };
}

Node function(const std::vector<std::string>& parameters, const Node& body) {
  return [=](Evaluation&, const Binding* scope) -> Value {
    return Function{parameters, [&, scope](Evaluation& run, const List& arguments) -> Value {
                      if (arguments.size() != parameters.size()) return {};
                      const auto* inner = scope;
                      for (std::size_t i = 0; i < arguments.size(); ++i) {
                        inner = run.bind(inner, parameters[i], arguments[i]);
                      }
                      return body(run, inner);
                    }};
  };
}

Node invocation(const Node& callee, const Call& call) {
  return [=](Evaluation& run, const Binding* scope) -> Value {
    const auto called = callee(run, scope);
    const auto* target = called.get<Function>();
    if (target == nullptr) return {};
    auto arguments =
        in_order(evaluate_all(call.values, run, scope), call.names, target->parameters);
    if (arguments && !call.names.empty()) arguments->resize(target->parameters.size());
    return arguments ? target->call(run, *arguments) : Value();
  };
}

}  // namespace node
}  // namespace feel
