// Listeners run one after another, each as a job with a token of its own.
//
// notes.listener: its place among the element's. A task's listeners see the variables
// `assignee` and, on completion, `answer`.
#include <algorithm>
#include <span>

#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {
namespace {

// Starts the first listener for the event from place `from` on, as a copy of `model`.
bool start_listener(Step& step, Activation model, Listener::Event event, std::size_t from) {
  const auto& listeners = step.element_of(model).listeners;
  const auto next = std::ranges::find(std::span(listeners).subspan(from), event, &Listener::event);
  if (next == std::span(listeners).end()) return false;
  model.notes["listener"] = next - std::span(listeners).begin();
  step.later(Step::Action::run, step.add(std::move(model)));
  return true;
}

void go_on_after(Step& step, Activation& token, Listener::Event event, core::Json payload) {
  switch (event) {
    case Listener::Event::start:
      return step.later(Step::Action::run, token);
    case Listener::Event::end:
      return step.later(Step::Action::leave, token);
    case Listener::Event::create:
      return step.later(Step::Action::open_task, token);
    case Listener::Event::assign:
      return step.wait(token, Waiting::person);
    case Listener::Event::complete:
      return accept_answer(step, token, std::move(payload));
    case Listener::Event::cancel:
      return;
  }
}

}  // namespace

bool run_listeners(Step& step, Activation& token, Listener::Event event, core::Json payload) {
  if (std::ranges::count(step.element_of(token).listeners, event, &Listener::event) == 0)
    return false;
  Activation model{.parent = token.key,
                   .process = token.process,
                   .element = token.element,
                   .form = Activation::Form::listener};
  // The task that it tells of is going, and perhaps its whole instance, so it stands by itself.
  if (event == Listener::Event::cancel) {
    model.parent = 0;
    model.variables = visible_variables(step.state, token);
  }
  if (event >= Listener::Event::assign)
    model.variables["assignee"] = stored(step, "", token.note("assignee", core::Json()));
  if (event == Listener::Event::complete) {
    model.variables["answer"] = stored(step, "answer", std::move(payload));
  }
  return start_listener(step, std::move(model), event, 0);
}

void end_listener(Step& step, Activation& listener, const core::Json& result) {
  const auto place = listener.note("listener", std::size_t{0});
  const auto event = step.element_of(listener).listeners.at(place).event;
  auto* token = step.state.find(listener.parent);
  const bool denied =
      event == Listener::Event::complete && result.contains("denied") && result["denied"] == true;
  if (event == Listener::Event::start) assign_locally(step, *token, stored(step, result));
  if (event == Listener::Event::end) assign(step, *token, stored(step, result));

  Activation model{.parent = listener.parent,
                   .process = listener.process,
                   .element = listener.element,
                   .form = listener.form,
                   .variables = listener.variables,
                   .notes = listener.notes};
  step.remove(listener, Step::What::completed);
  if (denied) {
    step.wait(*token, Waiting::person);
    step.record(Step::What::task_refused, *token,
                key_text(result.value("reason", core::Json())).value_or(""));
  } else if (!start_listener(step, model, event, place + 1) && token != nullptr) {
    go_on_after(step, *token, event, as_json(step.state, model.variables)["answer"]);
  }
}

const std::string& job_type_of(const Activation& token, const Element& element) {
  if (token.form != Activation::Form::listener) return element.job_type;
  return element.listeners.at(token.note("listener", std::size_t{0})).type;
}

}  // namespace workflow_runtime
