// The one way to change a live case. Its unit commits with it, so the unit's version guards the
// change, and its Process Instance learns in the same commit what is now due.
#pragma once

#include "core/records/cases.hpp"
#include "executors/tenant_documents.hpp"
#include "workflow_runtime/runtime.hpp"

namespace executors {

struct HeldCase {
  workflow_runtime::Unit unit;
  // Change it with the functions of core/records/cases.hpp.
  core::Case record{};
  core::Case before{};
  // For the Process Instance. The commit fails if the first does; the others may find nothing.
  std::vector<workflow_runtime::Command> commands{};
};

// For commands of the committer. One command may hold several cases, but each only once.
class CaseKeeper {
 public:
  CaseKeeper(workflow_runtime::Runtime& runtime, TenantDocuments& documents)
      : runtime_(runtime), documents_(documents) {}

  // Fails as not found, or as a conflict if the case is closed.
  core::Result<HeldCase> hold(core::Changes& changes, core::Id tenant, core::Id case_id);

  // For a case's unit that is in hand already.
  static HeldCase hold(core::Changes& changes, workflow_runtime::Unit unit);

  // Opens the case that `record` describes. Its Process Instance starts when it is committed.
  static HeldCase open(core::Changes& changes, core::Pin pin, core::Case record);

  core::Result<void> commit(core::Changes& changes, HeldCase held,
                            const workflow_runtime::Operation& operation = {});

 private:
  workflow_runtime::Runtime& runtime_;
  TenantDocuments& documents_;
};

// The command that ends the case's review of that message, if it has one.
workflow_runtime::Command drop_review(core::Id message);

}  // namespace executors
