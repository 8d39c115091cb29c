// The stages that every token goes through: arrive, activate, run, finish, leave.
//
// notes.caught: the event has already happened, with these variables.
#include <utility>

#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {
namespace {

void activate(Step& step, Activation& token, const Element& element) {
  // Boundary events belong to a loop as a whole, and mappings and listeners to each iteration.
  auto boundary = boundary_subscriptions(step, token);
  if (!token.is_loop()) map_inputs(step, token, element);
  if (token.is_loop() || !run_listeners(step, token, Listener::Event::start))
    step.then(Step::Action::run, token);
  subscribe_all(step, token, std::move(boundary));
}

void run_element(Step& step, Activation& token, const Element& element) {
  if (token.notes.contains("caught")) return step.finish(token, std::move(token.notes["caught"]));
  switch (element.kind) {
    case Kind::process:
    case Kind::event_sub_process:
    case Kind::sub_process:
    case Kind::transaction:
      return open_scope(step, token, element);
    case Kind::ad_hoc_sub_process:
      return open_ad_hoc(step, token, element);
    case Kind::call_activity:
      return call_process(step, token, element);
    case Kind::job_task:
      return offer_job(step, token);
    case Kind::user_task:
      return create_human_task(step, token, element);
    case Kind::script_task:
      return run_script(step, token, element);
    case Kind::receive_task:
    case Kind::catch_event:
    case Kind::event_gateway:
      return await_event(step, token, element);
    case Kind::send_task:
    case Kind::throw_event:
    case Kind::end_event:
      return element.job_type.empty() ? throw_triggers(step, token, element)
                                      : offer_job(step, token);
    case Kind::plain_task:
    case Kind::start_event:
    case Kind::boundary_event:
    case Kind::exclusive_gateway:
    case Kind::parallel_gateway:
    case Kind::inclusive_gateway:
    case Kind::complex_gateway:
      return step.finish(token);
  }
}

void run(Step& step, Activation& token, const Element& element) {
  switch (token.form) {
    case Activation::Form::element:
      return run_element(step, token, element);
    case Activation::Form::listener:
      return offer_job(step, token);
    case Activation::Form::multi_instance:
      return open_multi_instance(step, token, element);
    case Activation::Form::loop:
      step.wait(token, Waiting::children);
      return step.then(Step::Action::settle, token);
  }
}

void finish(Step& step, Activation& token, const Element& element, const core::Json& result) {
  if (token.form == Activation::Form::listener) return end_listener(step, token, result);
  if (element.kind != Kind::process) map_outputs(step, token, element, result);
  if (token.is_loop() || !run_listeners(step, token, Listener::Event::end))
    step.then(Step::Action::leave, token);
}

void leave(Step& step, Activation& token, const Element& element) {
  if (element.kind == Kind::process) return end_process(step, token, element);
  const auto* loop = step.loop_of(token);
  if (loop == nullptr) return take_flows(step, token, element);
  if (loop->form == Activation::Form::multi_instance) return end_iteration(step, token, element);
  retire(step, token);
  step.later(Step::Action::settle, *loop);
}

// It may be asked for twice, or too early, so each of these first looks at how things stand.
void settle(Step& step, Activation& token, const Element& element) {
  if (token.waiting != Waiting::children) return;
  if (token.form == Activation::Form::multi_instance)
    return settle_multi_instance(step, token, element);
  if (token.form == Activation::Form::loop) return settle_loop(step, token, element);
  settle_joins(step, token, element);
  if (element.kind == Kind::ad_hoc_sub_process) return settle_ad_hoc(step, token, element);
  if (step.state.has_live_child(token)) return;
  is_scope(element.kind) ? step.finish(token) : settle_compensation(step, token, element);
}

}  // namespace

void perform_item(Step& step, Activation& token, const Item& item) {
  const auto& element = step.element_of(token);
  switch (item.action) {
    case Step::Action::arrive:
      if (pass_join(step, token, element)) step.then(Step::Action::activate, token);
      return;
    case Step::Action::activate:
      return activate(step, token, element);
    case Step::Action::run:
      return run(step, token, element);
    case Step::Action::finish:
      return finish(step, token, element, item.payload);
    case Step::Action::leave:
      return leave(step, token, element);
    case Step::Action::settle:
      return settle(step, token, element);
    case Step::Action::spawn:
      return spawn_iterations(step, token, element);
    case Step::Action::publish:
      return publish_triggers(step, token, element);
    case Step::Action::ring:
      return catch_subscribed(step, token, item.payload, {});
    case Step::Action::test_conditions:
      return test_conditions(step, token);
    case Step::Action::reap:
      return reap(step, token, item.payload);
    case Step::Action::open_task:
      return open_human_task(step, token, element);
  }
}

void retire(Step& step, Activation& token, bool keep) {
  if (!keep && !is_compensable(step, token)) return step.remove(token, Step::What::completed);
  step.unsubscribe(token);
  step.resolve_incident(token);
  step.record(Step::What::completed, token);
  token.finished = true;
  token.notes["order"] = ++step.state.header.completions;
}

}  // namespace workflow_runtime
