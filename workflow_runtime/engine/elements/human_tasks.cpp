// notes.open: people can see the task. notes.assignee, if it has one.
#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {

void create_human_task(Step& step, Activation& token, const Element&) {
  if (!run_listeners(step, token, Listener::Event::create))
    step.then(Step::Action::open_task, token);
}

void open_human_task(Step& step, Activation& token, const Element& element) {
  const auto& work = element.human;
  const auto assignee =
      work.assignee ? key_text(evaluate(step, token, *work.assignee)) : std::nullopt;
  core::Json due;
  if (work.due) {
    const Schedule schedule{evaluate_text(step, token, *work.due, "due date"), step.setting.now,
                            step.setting.time_zone};
    const auto first = schedule.first();
    if (!first) throw Stuck("The due date " + first.error().message);
    if (*first) due = core::unix_ms(**first);
  }
  token.notes["open"] = true;
  step.wait(token, Waiting::person);
  step.record(Step::What::task_opened, token, {{"due", due}});
  if (assignee && !assignee->empty()) assign_human_task(step, token, *assignee);
}

// Until its listeners have run, the task can be neither answered nor assigned again.
void assign_human_task(Step& step, Activation& task, const std::string& assignee) {
  task.notes["assignee"] = assignee;
  step.record(Step::What::task_assigned, task, assignee);
  if (run_listeners(step, task, Listener::Event::assign)) step.wait(task, Waiting::nothing);
}

void answer_human_task(Step& step, Activation& task, const core::Json& answer) {
  if (!run_listeners(step, task, Listener::Event::complete, answer))
    return accept_answer(step, task, answer);
  step.wait(task, Waiting::nothing);
}

void accept_answer(Step& step, Activation& task, core::Json answer) {
  close_human_task(step, task, "completed");
  step.finish(task, std::move(answer));
}

void close_human_task(Step& step, Activation& task, const char* how) {
  if (!task.note("open", false)) return;
  task.notes.erase("open");
  step.record(Step::What::task_closed, task, how);
}

void cancel_human_task(Step& step, Activation& token) {
  if (!token.note("open", false)) return;
  close_human_task(step, token, "cancelled");
  run_listeners(step, token, Listener::Event::cancel);
}

}  // namespace workflow_runtime
