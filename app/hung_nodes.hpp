#pragma once

#include "core/db/connection.hpp"

namespace app {

// Ends the sessions that a hung node has left in the middle of a transaction for 30 seconds. They
// would keep their locks and the node's lease, since PostgreSQL's timeouts pass over half a batch.
void end_hung_sessions(core::Connection& db);

}  // namespace app
