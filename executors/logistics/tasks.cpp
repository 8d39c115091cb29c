#include "executors/logistics/tasks.hpp"

namespace executors {

Executors logistics_tasks() {
  return {{"read_photos", read_photos},
          {"check_unreadable", [](const Call&) { return Proposal(); }},
          {"look_up_sheet", look_up_sheet},
          {"record_container", record_container},
          {"record_seal", record_seal},
          {"review_cont_seal", review_cont_seal},
          {"write_sheet_rows", write_sheet_rows},
          {"tell_customer", tell_customer}};
}

std::vector<const core::Move*> listed_moves(const Call& call) {
  std::vector<const core::Move*> moves;
  for (const core::Id id : call.input.at("moves")) {
    if (const auto* move = call.record.move(id)) moves.push_back(move);
  }
  return moves;
}

}  // namespace executors
