#pragma once

#include "core/db/connection.hpp"

namespace app {

// Drops the history, events and logs from before that time, but for what open work still needs.
// Cases, facts, money, messages and photos are never dropped.
void drop_old_records(core::Connection& db, core::Time before);

}  // namespace app
