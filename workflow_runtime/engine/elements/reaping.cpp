// Ending a large multi-instance takes many commands, so that it holds up no other unit. Its
// iterations are doomed from the first: none of them can act again.
//
// notes.reaping: its iterations are being ended. With no parent, the multi-instance itself is over.
#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {
namespace {

std::size_t reaped_at_once(const Step& step) { return 1 + step.setting.items_max / 4; }

}  // namespace

bool is_doomed(State& state, const Activation& token) {
  const auto* outer = &token;
  while (outer != nullptr && part_of(outer->key) != 0) outer = state.find(outer->parent);
  return outer != &token && outer != nullptr && outer->note("reaping", false);
}

bool start_reaping(Step& step, Activation& token) {
  // One inside an iteration could not outlast that iteration's part.
  if (token.form != Activation::Form::multi_instance || part_of(token.key) != 0) return false;
  if (token.note("reaping", false)) return true;
  if (token.note("started", std::size_t{0}) <= reaped_at_once(step)) return false;
  token.notes["reaping"] = token.notes["done"] = true;
  step.later(Step::Action::reap, token, 0);
  auto* halted = step.state.find(step.state.header.halted_at);
  if (halted != nullptr && is_doomed(step.state, *halted)) step.resolve_incident(*halted);
  return true;
}

void reap(Step& step, Activation& token, Key after_part) {
  const auto iterations = step.state.iterations_after(token, after_part, reaped_at_once(step));
  if (iterations.empty()) {
    token.notes.erase("reaping");
    return token.parent == 0 ? step.discard(token) : step.later(Step::Action::settle, token);
  }
  step.later(Step::Action::reap, token, part_of(iterations.back()->key));
  for (auto* iteration : iterations) {
    if (!iteration->finished) {
      step.terminate(*iteration);
    } else if (token.parent == 0) {
      step.discard(*iteration);
    }
  }
  step.yield();
}

}  // namespace workflow_runtime
