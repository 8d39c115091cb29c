// What a booking's rows change in its case. Pure, so that a preview shows what an import will do.
#pragma once

#include "core/base/zone.hpp"
#include "core/records/cases.hpp"
#include "orchestrator/bookings/memory.hpp"

namespace orchestrator {

struct CaseEdit {
  enum class Kind { set_customer, add_move, remove_move, record_fact };

  Kind kind;
  // 0 for the whole case. A move that the plan itself adds has a negative id.
  core::Id move = 0;
  // The fact's.
  std::string name{};
  // For a move that comes or goes, its type.
  std::string was{};
  std::string value{};
};

// The references of the open cases that hold containers and seals, by the fact's name and value.
using Holders = std::map<std::pair<std::string, std::string>, std::string>;

struct ImportPlan {
  std::vector<CaseEdit> edits{};
  std::vector<RowProblem> problems{};
  RememberedBooking memory{};
  // Those that its edits take.
  Holders claims{};
};

// What holds for all bookings of an import.
struct ImportSetting {
  core::Time now{};
  core::Zone zone{};
  // As the fleet has them, by the file's spelling. A plate that it cannot tell is "".
  CellValues drivers{};
  CellValues plates{};
};

// `record` has no moves if the case is new. Fails as a conflict if none of it can be applied.
core::Result<ImportPlan> plan_import(const Booking& booking, core::Id customer, core::Case record,
                                     const RememberedBooking& last, const ImportSetting& setting,
                                     Holders holders);

}  // namespace orchestrator
