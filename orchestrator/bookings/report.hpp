#pragma once

#include "orchestrator/bookings/importer.hpp"

namespace orchestrator {

// As the API shows it.
core::Json report_json(ImportReport report);

}  // namespace orchestrator
