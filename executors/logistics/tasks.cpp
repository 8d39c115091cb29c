#include "executors/logistics/tasks.hpp"

namespace executors {

Executors logistics_tasks() {
  Executors all = {{"acknowledge", [](const Call&) { return Proposal(); }}};
  for (const auto add : {add_cont_seal_tasks, add_review_tasks, add_sheet_tasks, add_notice_tasks,
                         add_step_tasks, add_assignment_tasks, add_order_tasks, add_money_tasks,
                         add_status_tasks, add_triage_tasks, add_asking_tasks}) {
    add(all);
  }
  return all;
}

}  // namespace executors
