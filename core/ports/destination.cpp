#include "core/ports/destination.hpp"

namespace core {

std::vector<Receipt> Destination::deliver_all(Id tenant, const std::vector<Effect>& effects) {
  std::vector<Receipt> receipts;
  for (const auto& effect : effects) {
    try {
      receipts.push_back(deliver(tenant, effect));
    } catch (const std::exception& failure) {
      receipts.push_back({Receipt::Outcome::unknown, failure.what()});
    }
  }
  return receipts;
}

}  // namespace core
