#include "adapters/connectors/sepay.hpp"

#include <re2/re2.h>

#include "core/base/crypto.hpp"
#include "core/records/ledger.hpp"

namespace adapters {

core::Result<void> check_sepay(const core::Link& link) {
  if (!RE2::FullMatch(link.text("bank_bin"), R"(\d{6})"))
    return core::fail(core::Fault::invalid,
                      "bank_bin must be the bank's six digits, such as 970436.");
  if (!RE2::FullMatch(link.text("account"), "[0-9A-Za-z]{4,19}"))
    return core::fail(core::Fault::invalid,
                      "account must be 4 to 19 digits or letters, with no spaces.");
  if (link.text("key").size() < 16)
    return core::fail(core::Fault::invalid, "key must have at least 16 characters.");
  return {};
}

bool is_from_sepay(const core::Link& link, const core::Request& request) {
  return core::same_secret(request.header("authorization"), "Apikey " + link.text("key"));
}

core::Result<std::optional<BankTransfer>> read_sepay_notice(const core::Link& link,
                                                            const core::Request& request) {
  auto notice = request.json();
  if (!notice) return std::unexpected(notice.error());
  const auto text = [&](const char* name) -> std::string {
    const auto& member = (*notice)[name];
    if (member.is_string()) return member;
    return member.is_number_integer() ? member.dump() : "";
  };
  const auto& given = (*notice)["transferAmount"];
  const double amount = given.is_number() ? given.get<double>() : 0;
  if (text("transferType") == "out") return std::nullopt;
  if (text("id").empty() || text("id").size() > 40 || text("transferType") != "in" || amount < 1 ||
      amount > core::amount_max || amount != std::floor(amount)) {
    return core::fail(
        core::Fault::invalid,
        "A notice needs an id, a transferType of in or out, and a transferAmount in whole VND.");
  }
  return BankTransfer{text("id"),
                      text("referenceCode").empty() ? "SEPAY" + text("id") : text("referenceCode"),
                      static_cast<std::int64_t>(amount), text("content"),
                      text("accountNumber") == link.text("account")};
}

}  // namespace adapters
