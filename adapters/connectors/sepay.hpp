// SePay tells of each transfer on a firm's bank account.
#pragma once

#include "core/http/http.hpp"
#include "core/records/links.hpp"

namespace adapters {

inline constexpr const char* sepay_kind = "sepay";

struct BankTransfer {
  // The same each time that SePay repeats it.
  std::string id;
  // The bank's own number for it.
  std::string number;
  std::int64_t amount = 0;
  std::string memo{};
  bool is_to_our_account = false;
};

core::Result<void> check_sepay(const core::Link& link);

bool is_from_sepay(const core::Link& link, const core::Request& request);

// Nothing for money that went out.
core::Result<std::optional<BankTransfer>> read_sepay_notice(const core::Link& link,
                                                            const core::Request& request);

}  // namespace adapters
