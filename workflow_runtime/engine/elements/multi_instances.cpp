// Each iteration is a part of its own, and keeps its output until all are done. So finishing one
// reads and writes no other.
//
// notes.total, .started, .completed: counts of iterations. notes.done: no more are wanted.
// An iteration's notes.index is its place from 0, and its `items` its output.
#include <fmt/core.h>

#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {
namespace {

constexpr std::int64_t spawned_at_once = 100;

std::int64_t count_of(const Activation& token, const char* name) {
  return token.note(name, std::int64_t{0});
}

// As Zeebe and as Activiti name them, counting the iteration that is ending as completed.
core::Json counters(const Activation& body) {
  const auto total = count_of(body, "total");
  const auto completed = count_of(body, "completed") + 1;
  const auto active = count_of(body, "started") - completed;
  return {{"numberOfInstances", total},
          {"numberOfCompletedInstances", completed},
          {"numberOfActiveInstances", active},
          {"numberOfTerminatedInstances", 0},
          {"nrOfInstances", total},
          {"nrOfCompletedInstances", completed},
          {"nrOfActiveInstances", active}};
}

void start_iteration(Step& step, Activation& body, const Loop& loop, std::int64_t index) {
  core::Json own = {{"loopCounter", step.definition_of(body).from_activiti ? index : index + 1}};
  if (!loop.index.empty()) own[loop.index] = index;
  if (!loop.output_variable.empty() && !own.contains(loop.output_variable))
    own[loop.output_variable] = nullptr;
  if (loop.collection && !loop.item.empty())
    own[loop.item] = step.state.read(body.items)->at(index);
  ++step.state.header.iterations;
  step.later(Step::Action::arrive, step.add({.parent = body.key,
                                             .process = body.process,
                                             .element = body.element,
                                             .variables = stored(step, own),
                                             .notes = {{"index", index}}},
                                            true));
}

// The ids of the body's subscriptions that this iteration's notices are for.
std::vector<Key> noticed(Step& step, const Activation& iteration, const Activation& body,
                         const Loop& loop) {
  std::vector<Key> ids;
  for (const auto& [condition, trigger] : loop.notices) {
    if (!holds(step, iteration, condition, counters(body))) continue;
    const auto name = evaluate_text(step, iteration, trigger.name, "name");
    for (const auto& subscription : body.subscriptions) {
      if (subscription.type == trigger.type && subscription.name == name)
        ids.push_back(subscription.id);
    }
  }
  return ids;
}

}  // namespace

void open_multi_instance(Step& step, Activation& token, const Element& element) {
  const auto& loop = *element.loop;
  auto given = evaluate(step, token, loop.collection ? *loop.collection : *loop.count);
  if (loop.collection ? !given.is_array() : !given.is_number_integer() || given < 0) {
    throw Stuck(fmt::format("The multi-instance needs {}, not {:.80}.",
                            loop.collection ? "a list" : "a count", given.dump()));
  }
  const std::int64_t total = loop.collection ? std::ssize(given) : given.get<std::int64_t>();
  if (total > iterations_max) {
    throw Stuck(
        fmt::format("The multi-instance has {} iterations, over the limit of 100,000.", total));
  }
  if (loop.collection) token.items = stored(step, "of the collection", std::move(given));
  token.notes["total"] = total;
  step.wait(token, Waiting::children);
  step.later(total == 0 ? Step::Action::settle : Step::Action::spawn, token);
}

void spawn_iterations(Step& step, Activation& token, const Element& element) {
  if (token.note("done", false) || token.waiting != Waiting::children) return;
  const bool parallel = element.loop->type == Loop::Type::parallel;
  const auto from = count_of(token, "started");
  const auto to = std::min(count_of(token, "total"), from + (parallel ? spawned_at_once : 1));
  for (auto index = from; index < to; ++index) start_iteration(step, token, *element.loop, index);
  token.notes["started"] = to;
  // Once these have come to rest, so that the agenda stays short.
  if (parallel && to < count_of(token, "total")) step.afterwards(Step::Action::spawn, token);
}

void end_iteration(Step& step, Activation& token, const Element& element) {
  auto& body = step.state.at(token.parent);
  const auto& loop = *element.loop;
  const bool collects = loop.output && !loop.output_collection.empty();
  if (collects)
    token.items = stored(step, loop.output_collection, evaluate(step, token, *loop.output));
  const bool enough = loop.condition && holds(step, token, *loop.condition, counters(body));
  const auto notices = noticed(step, token, body, loop);

  retire(step, token, collects);
  body.notes["completed"] = count_of(body, "completed") + 1;
  if (enough || body.notes["completed"] == body.notes["total"]) {
    body.notes["done"] = true;
    if (enough && !start_reaping(step, body)) step.terminate_children(body);
    step.later(Step::Action::settle, body);
  } else if (loop.type == Loop::Type::sequential) {
    step.later(Step::Action::spawn, body);
  }
  for (const Key key = body.key; const Key subscription : notices) {
    if (auto* owner = step.state.find(key)) catch_subscribed(step, *owner, subscription, {});
  }
}

void settle_multi_instance(Step& step, Activation& token, const Element& element) {
  if (token.note("reaping", false)) return;
  const auto& name = element.loop->output_collection;
  if (name.empty()) return step.finish(token);
  core::Json outputs(static_cast<std::size_t>(count_of(token, "total")), nullptr);
  const auto iterations = step.state.children_of(token);
  std::size_t large_bytes = 0;
  for (auto* iteration : element.loop->output ? iterations : std::vector<Activation*>()) {
    const auto& output = outputs[count_of(*iteration, "index")] =
        *step.state.read(iteration->items);
    // Checked on the way, since all of them might not fit in memory.
    large_bytes += iteration->items.part == 0 ? 0 : output.dump().size();
    if (large_bytes > value_bytes_max)
      throw Stuck("The variable " + name + " is over the limit of 1 MB.");
  }
  for (auto* iteration : iterations) {
    if (!is_compensable(step, *iteration)) step.discard(*iteration);
  }
  step.finish(token, {{name, std::move(outputs)}});
}

}  // namespace workflow_runtime
