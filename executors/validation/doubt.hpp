#pragma once

#include <string>
#include <vector>

#include "core/base/json.hpp"

namespace executors {

// Why a Proposal is not accepted as it is. A machine's Proposal goes to review with its doubts,
// and a person's is refused with them.
struct Doubt {
  enum class Code {
    no_container,
    check_digit,
    unsure_container,
    sources_differ,
    seal_unconfirmed,
    seal_unpaired,
    seal_differs,
    seal_shape,
    questioned,
    no_free_move,
    wrong_size,
    which_move,
    move_taken,
    repeated,
    container_elsewhere,
    seal_elsewhere,
    case_closed,
    seal_not_on_bill,
    not_assigned,
    entered_before,
    policy,
    not_trusted,
    wrong_step,
    no_photo,
    which_box,
    which_truck,
  };

  Code code;
  // The number in doubt, and what it conflicts with.
  std::string value{};
  std::string other{};

  std::string message() const;
};

using Doubts = std::vector<Doubt>;

void to_json(core::Json& json, const Doubt& doubt);

}  // namespace executors
