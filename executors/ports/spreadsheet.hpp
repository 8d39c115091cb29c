#pragma once

#include "core/base/json.hpp"
#include "core/base/tab.hpp"
#include "core/records/links.hpp"

namespace executors {

// A tab of an online sheet, as it stood at one moment.
struct SheetTab {
  // It stays the same when the tab is renamed.
  core::Id id = 0;
  core::Tab shown{};
  // What each cell holds, in ragged rows: a string, number or boolean, or {"formula": TEXT}.
  core::Json entered = core::Json::array();
};

// "" outside the rows.
inline const core::Json& cell_at(const core::Json& rows, std::size_t row, std::size_t column) {
  static const core::Json empty = "";
  return row < rows.size() && column < rows[row].size() ? rows[row][column] : empty;
}

struct CellWrite {
  std::string tab;
  // From 0.
  std::size_t row = 0;
  std::size_t column = 0;
  // Stored as it is, never as a formula.
  core::Json value{};
};

struct SheetFailure {
  core::Error error;
  // For a write: it may have landed, or may yet.
  bool is_in_doubt = false;
  core::Duration retry_after{};
};

// A firm's own online sheet. Nothing in it can be locked. Safe to share between threads.
class Spreadsheets {
 public:
  virtual ~Spreadsheets() = default;

  // The tabs that are not hidden.
  virtual std::expected<std::vector<SheetTab>, SheetFailure> read(const core::Link& link) = 0;

  // All or none.
  virtual std::expected<void, SheetFailure> write(const core::Link& link,
                                                  const std::vector<CellWrite>& writes) = 0;
};

}  // namespace executors
