#pragma once

#include "core/mail/outbox.hpp"
#include "orchestrator/sheets/visit.hpp"

namespace orchestrator {

struct SheetTimes {
  // The least time between two visits to one sheet, which keeps within its quota.
  core::Duration spacing;
  core::Duration in_doubt;
  core::Duration dead_after;
};

// Keeps firms' own sheets and their cases in step, both ways. An effect {link, case, move} brings a
// move's row up to date, with what is true when it is delivered. Safe to share.
class SheetSync : public core::Destination {
 public:
  static constexpr const char* kind = "google_sheets";

  SheetSync(const Parts& parts, Importer& importer, core::Outbox& outbox, core::Links& links,
            executors::Spreadsheets& sheets, SheetTimes times)
      : parts_(parts),
        importer_(importer),
        outbox_(outbox),
        links_(links),
        sheets_(sheets),
        times_(times) {}

  static core::Result<void> check(const core::Link& link);
  core::Result<std::string> test(const core::Link& link);

  // Imports what has changed. With `reconciles` it also compares every open case with its rows,
  // reports the drift, and has it mended. Fails as a conflict while it is too early for a visit.
  core::Result<void> poll(const core::Link& link, bool reconciles);

  core::Receipt deliver(core::Id tenant, const core::Effect& effect) override {
    return deliver_all(tenant, {effect}).front();
  }
  std::vector<core::Receipt> deliver_all(core::Id tenant,
                                         const std::vector<core::Effect>& effects) override;
  bool is_idempotent() const override { return true; }
  int batch_size() const override { return 500; }

 private:
  std::expected<void, executors::SheetFailure> visit(const core::Link& link,
                                                     const std::function<void(SheetVisit&)>& work);
  std::vector<core::Receipt> update_rows(const core::Link& link,
                                         const std::vector<core::Json>& payloads);

  const Parts& parts_;
  Importer& importer_;
  core::Outbox& outbox_;
  core::Links& links_;
  executors::Spreadsheets& sheets_;
  SheetTimes times_;
};

}  // namespace orchestrator
