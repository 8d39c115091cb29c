// A standard loop. notes.laps: how many iterations it has started.
#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {

void settle_loop(Step& step, Activation& token, const Element& element) {
  if (step.state.has_live_child(token)) return;
  const auto& loop = *element.loop;
  const auto laps = token.note("laps", 0);
  bool again = !loop.count || evaluate(step, token, *loop.count) > laps;
  if (again && loop.condition && (laps > 0 || loop.tests_before)) {
    again = holds(step, token, *loop.condition, {{"loopCounter", laps}});
  }
  if (!again) return step.finish(token);
  token.notes["laps"] = laps + 1;
  step.later(Step::Action::arrive,
             step.add({.parent = token.key,
                       .process = token.process,
                       .element = token.element,
                       .variables = stored(step, {{"loopCounter", laps + 1}})}));
}

}  // namespace workflow_runtime
