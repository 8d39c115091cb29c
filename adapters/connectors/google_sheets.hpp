#pragma once

#include "adapters/connectors/caller.hpp"
#include "executors/ports/spreadsheet.hpp"

namespace adapters {

// Google Sheets v4, as a service account that the sheet is shared with.
class GoogleSheets : public executors::Spreadsheets {
 public:
  explicit GoogleSheets(const Outside& outside) : outside_(outside) {}

  static core::Result<void> check(const core::Link& link);

  std::expected<std::vector<executors::SheetTab>, executors::SheetFailure> read(
      const core::Link& link) override;
  std::expected<void, executors::SheetFailure> write(
      const core::Link& link, const std::vector<executors::CellWrite>& writes) override;

 private:
  struct Token {
    core::Id version = 0;
    std::string text{};
    core::Time good_until{};
  };

  Called<std::string> token_for(const Caller& caller);
  Called<core::Json> call(const Caller& caller, std::string_view action, const std::string& path,
                          const core::Json& body = {});
  Called<std::vector<executors::SheetTab>> read_tabs(const Caller& caller);

  const Outside& outside_;
  std::mutex mutex_;
  std::map<core::Id, Token> tokens_;
};

}  // namespace adapters
