#include "orchestrator/held_case.hpp"

namespace orchestrator {

core::Result<HeldCase> hold_case(core::Changes& changes, workflow_runtime::Runtime& runtime,
                                 core::Id tenant, core::Id case_id) {
  auto unit = runtime.load(changes, {tenant, case_id});
  auto record = unit ? core::load_case(changes.db(), tenant, case_id) : std::nullopt;
  if (!record) return core::fail(core::Fault::not_found, "There is no such case.");
  return HeldCase{std::move(*unit), std::move(*record)};
}

}  // namespace orchestrator
