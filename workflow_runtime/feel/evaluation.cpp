#include "workflow_runtime/feel/evaluation.hpp"

namespace feel {
namespace {

// An expression runs on the committer's thread, so it must end soon and fit in its stack.
constexpr std::size_t steps_max = 1'000'000;
constexpr int run_depth_max = 1000;
// Handling this many bytes or items of a value costs about as much as a step.
constexpr std::size_t weight_per_step = 16;

}  // namespace

Evaluation::Level::Level(Evaluation& evaluation) : evaluation_(evaluation) {
  evaluation.spend(1);
  if (++evaluation.depth_ > run_depth_max) throw PastLimit("it recurses over 1,000 deep");
}

Value Node::operator()(Evaluation& evaluation, const Binding* scope) const {
  const Evaluation::Level level(evaluation);
  return (*run_)(evaluation, scope);
}

void Evaluation::spend(std::size_t steps) {
  steps_ += steps;
  if (steps_ > steps_max) throw PastLimit("it takes over 1,000,000 steps");
}

void Evaluation::spend_on(const Value& value) { spend(value.weight() / weight_per_step); }

Value Evaluation::look_up(const Binding* scope, const std::string& name) {
  for (; scope != nullptr; scope = scope->outer) {
    if (scope->name == name) return scope->value;
    const auto* context = scope->name.empty() ? scope->value.get<Context>() : nullptr;
    if (const auto* entry = context == nullptr ? nullptr : find_entry(*context, name))
      return *entry;
  }
  const auto [read, is_new] = variables_read_.try_emplace(name);
  if (is_new) read->second = variables_(name);
  return read->second;
}

Binding* Evaluation::bind(const Binding* outer, std::string_view name, Value value) {
  spend(1);
  return &bindings_.emplace_back(outer, name, std::move(value));
}

}  // namespace feel
