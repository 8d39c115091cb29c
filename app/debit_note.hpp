// A debit note as a customer gets it, in Vietnamese and English at once.
#pragma once

#include "adapters/connectors/vietqr.hpp"
#include "core/base/zone.hpp"
#include "core/records/cases.hpp"

namespace app {

struct DebitNote {
  core::Id id;
  core::Case record;
  // The note's own entry, in the case's ledger.
  std::string key;
  core::Zone zone;
  // Nothing if the tenant has named no account.
  std::optional<adapters::BankAccount> account{};
  std::string account_name{};
};

std::string debit_note_page(const DebitNote& note);
core::Result<std::string> debit_note_workbook(const DebitNote& note);

}  // namespace app
