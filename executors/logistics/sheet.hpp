#pragma once

#include "core/ports/destination.hpp"

namespace executors {

// Has a move's row in a firm's own sheet brought up to date: see
// orchestrator/sheets/sheet_sync.hpp.
core::Effect row_update(std::string key, const std::string& link, core::Id case_id, core::Id move);

}  // namespace executors
