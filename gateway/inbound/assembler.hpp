#pragma once

#include "gateway/shared.hpp"

namespace gateway {

// Moves what is ready from the waiting parts to the inbox, in one transaction, and returns whether
// it looked at anything. One node at a time does so. `started_at` is when this one started.
bool assemble(Shared& shared, core::Time started_at);

}  // namespace gateway
