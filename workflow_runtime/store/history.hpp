#pragma once

#include "workflow_runtime/engine/engine.hpp"
#include "workflow_runtime/store/units.hpp"

namespace workflow_runtime {

std::string_view name_of(Record::What what);

// Appends the records under the version that `unit` is about to be saved as.
void append_history(core::Changes& changes, const Unit& unit, const std::vector<Record>& records);

// Makes sure that this month and the next have partitions.
void prepare_history(core::Connection& db, core::Time now);

}  // namespace workflow_runtime
