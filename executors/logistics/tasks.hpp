// The executors of the tasks in processes/catalog.json.
#pragma once

#include "executors/executor.hpp"

namespace executors {

Executors logistics_tasks();

// Each adds those of the file of its name.
void add_cont_seal_tasks(Executors& all);
void add_review_tasks(Executors& all);
void add_sheet_tasks(Executors& all);
void add_notice_tasks(Executors& all);
void add_step_tasks(Executors& all);
void add_assignment_tasks(Executors& all);
void add_order_tasks(Executors& all);
void add_money_tasks(Executors& all);
void add_status_tasks(Executors& all);
void add_triage_tasks(Executors& all);
void add_asking_tasks(Executors& all);

}  // namespace executors
