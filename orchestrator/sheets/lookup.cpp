#include "orchestrator/sheets/lookup.hpp"

#include "orchestrator/sheets/store.hpp"

namespace orchestrator {

core::Result<core::Json> SheetLookup::read(const core::Requester& requester,
                                           const core::Json& query) {
  auto rows = built_in_.read(requester, query);
  if (!rows) return rows;
  for (auto& box : seen_boxes(*db_.borrow(), requester.tenant, query.value("booking", "")))
    rows->push_back(std::move(box));
  return rows;
}

}  // namespace orchestrator
