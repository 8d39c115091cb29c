// Tables that only grow have a partition for each month, so that an old month goes at no cost.
#pragma once

#include <functional>

#include "core/db/connection.hpp"

namespace core {

// Makes sure that this month and the next have their partitions.
void prepare_months(Connection& db, Time now);

// Drops the table's months that ended by `before`. Rows for which `needed` holds, an SQL condition
// on a row called `old`, move to its default partition.
void drop_months(Connection& db, const std::string& table, Time before, const std::string& needed);

}  // namespace core
