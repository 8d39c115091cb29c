#include "workflow_runtime/engine/variables.hpp"

#include <span>

#include <fmt/core.h>

namespace workflow_runtime {
namespace {

// Null at the process, whose variables are the last that a token sees.
Activation* scope_around(State& state, const Activation& token) {
  const bool is_process = token.element == token.process && token.form == Activation::Form::element;
  return is_process ? nullptr : state.find(token.parent);
}

// The nearest scope that has the name, or else the process.
Activation& owner_of(State& state, const Activation& from, const std::string& name) {
  auto* scope = state.find(from.key);
  while (!scope->variables.contains(name)) {
    auto* outer = scope_around(state, *scope);
    if (outer == nullptr) break;
    scope = outer;
  }
  return *scope;
}

const core::Json* value_in(State& state, Variables& variables, const std::string& name) {
  const auto found = variables.find(name);
  return found == variables.end() ? nullptr : state.read(found->second).get();
}

// `whole` with only the member at `path` changed.
core::Json with_member(const core::Json* whole, std::span<const std::string> path,
                       core::Json value) {
  if (path.empty()) return value;
  auto changed = whole != nullptr && whole->is_object() ? *whole : core::Json::object();
  auto& inner = changed[path.front()];
  inner = with_member(&inner, path.subspan(1), std::move(value));
  return changed;
}

// Undoes changes to a token's own variables unless told to keep them, so that an item which gets
// stuck halfway through its mappings can be done again.
class LocalChanges {
 public:
  explicit LocalChanges(Activation& token) : token_(token), before_(token.variables) {}
  LocalChanges(const LocalChanges&) = delete;
  ~LocalChanges() {
    if (before_) token_.variables = std::move(*before_);
  }

  void keep() { before_.reset(); }

 private:
  Activation& token_;
  std::optional<Variables> before_;
};

// A result outlives its token, even where an input has the same name. Only what an iteration
// gives to its multi-instance's output stays with it.
void assign_result(Step& step, Activation& token, Variables result) {
  if (result.empty()) return;
  if (step.loop_of(token) != nullptr) {
    const auto& loop = *step.element_of(token).loop;
    for (const auto& own : {loop.output_variable, loop.item}) {
      if (auto entry = result.extract(own)) token.variables[own] = std::move(entry.mapped());
    }
  }
  assign(step, step.state.at(token.parent), std::move(result));
}

}  // namespace

core::Json evaluate(Step& step, const Activation& from, const Expression& expression,
                    const core::Json& extra) {
  const auto variable = [&](const std::string& name) {
    return extra.contains(name)
               ? &extra[name]
               : value_in(step.state, owner_of(step.state, from, name).variables, name);
  };
  auto value = expression.evaluate({variable, step.setting.now, step.setting.time_zone,
                                    [&](std::size_t steps) { step.charge(steps); }});
  if (!value) {
    step.yield();
    throw Stuck(value.error().message);
  }
  return std::move(*value);
}

bool holds(Step& step, const Activation& from, const Expression& condition,
           const core::Json& extra) {
  return evaluate(step, from, condition, extra) == true;
}

std::optional<std::string> key_text(const core::Json& correlation_key) {
  if (correlation_key.is_number()) return correlation_key.dump();
  if (!correlation_key.is_string()) return std::nullopt;
  return correlation_key.get<std::string>();
}

std::string evaluate_text(Step& step, const Activation& from, const Expression& expression,
                          std::string_view what) {
  constexpr std::size_t bytes_max = 500;
  const auto value = evaluate(step, from, expression);
  const auto text = key_text(value);
  if (!text || text->size() > bytes_max) {
    throw Stuck(fmt::format("The {} {:.80} gives {:.80}, which is {}.", what, expression.source(),
                            value.dump(), text ? "over the limit of 500 bytes" : "no text"));
  }
  return *text;
}

Variable stored(Step& step, const std::string& name, core::Json value) {
  auto variable = step.state.store(std::move(value));
  if (!variable) throw Stuck(fmt::format("The variable {:.80} is over the limit of 1 MB.", name));
  return std::move(*variable);
}

Variables stored(Step& step, const core::Json& values) {
  Variables variables;
  if (values.is_null()) return variables;
  for (const auto& [name, value] : values.items()) variables[name] = stored(step, name, value);
  return variables;
}

core::Json as_json(State& state, Variables variables) {
  auto json = core::Json::object();
  for (auto& [name, variable] : variables) json[name] = *state.read(variable);
  return json;
}

void assign(Step& step, Activation& from, Variables variables) {
  step.variables_changed |= !variables.empty();
  for (auto& [name, variable] : variables)
    owner_of(step.state, from, name).variables[name] = std::move(variable);
}

void assign_locally(Step& step, Activation& token, Variables variables) {
  step.variables_changed |= !variables.empty();
  for (auto& [name, variable] : variables) token.variables[name] = std::move(variable);
}

Variables visible_variables(State& state, const Activation& token) {
  Variables visible;
  // `insert` keeps a name that an inner scope has.
  for (const auto* scope = &token; scope != nullptr; scope = scope_around(state, *scope)) {
    visible.insert(scope->variables.begin(), scope->variables.end());
  }
  return visible;
}

void map_inputs(Step& step, Activation& token, const Element& element) {
  if (element.inputs.empty()) return;
  LocalChanges changes(token);
  for (const auto& [source, target] : element.inputs) {
    const auto& name = target.front();
    token.variables[name] =
        stored(step, name,
               with_member(value_in(step.state, token.variables, name),
                           std::span(target).subspan(1), evaluate(step, token, source)));
  }
  changes.keep();
}

void map_outputs(Step& step, Activation& token, const Element& element, const core::Json& result) {
  if (element.outputs.empty() || token.is_loop()) {
    if (element.takes_all_variables || token.is_loop())
      assign_result(step, token, stored(step, result));
    return;
  }
  LocalChanges changes(token);
  assign_locally(step, token, stored(step, result));
  auto& scope = step.state.at(token.parent);
  Variables mapped;
  for (const auto& [source, target] : element.outputs) {
    const auto& name = target.front();
    const auto* before = value_in(
        step.state, mapped.contains(name) ? mapped : owner_of(step.state, scope, name).variables,
        name);
    mapped[name] =
        stored(step, name,
               with_member(before, std::span(target).subspan(1), evaluate(step, token, source)));
    // Later mappings see it.
    token.variables[name] = mapped[name];
  }
  changes.keep();
  assign_result(step, token, std::move(mapped));
}

}  // namespace workflow_runtime
