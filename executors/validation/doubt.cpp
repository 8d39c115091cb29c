#include "executors/validation/doubt.hpp"

#include <map>

#include <fmt/core.h>

namespace executors {
namespace {

struct Wording {
  const char* code;
  // {0} is the value and {1} the other.
  const char* sentence;
};

Wording wording_of(Doubt::Code code) {
  using enum Doubt::Code;
  static const std::map<Doubt::Code, Wording> wordings = {
      {no_container, {"no_container", "No container number was found."}},
      {check_digit, {"check_digit", "{0} is incomplete or fails its check digit."}},
      {unsure_container, {"unsure_container", "The photo may show {0}, but not clearly."}},
      {sources_differ, {"sources_differ", "One source says {0} and another {1}."}},
      {seal_unconfirmed, {"seal_unconfirmed", "The seal {0} needs a second source."}},
      {seal_unpaired, {"seal_unpaired", "It is not clear which container has the seal {0}."}},
      {seal_differs, {"seal_differs", "The seal {0} differs from {1}, which the move has."}},
      {seal_shape, {"seal_shape", "{0} does not look like a seal number."}},
      {questioned,
       {"questioned", "The message with {0} reads like a question, a denial or a correction."}},
      {no_free_move, {"no_free_move", "The booking has no free move for {0}."}},
      {wrong_size, {"wrong_size", "The container is a {0}, but the booking wants {1}."}},
      {which_move, {"which_move", "The size of {0} is unknown, and the booking wants {1}."}},
      {move_taken, {"move_taken", "The move chosen for {0} now has {1}."}},
      {repeated, {"repeated", "{0} is given twice."}},
      {container_elsewhere, {"container_elsewhere", "{0} is on another open move, of {1}."}},
      {seal_elsewhere, {"seal_elsewhere", "The seal {0} is on another open move, of {1}."}},
      {case_closed, {"case_closed", "The booking {0} is closed."}},
      {seal_not_on_bill,
       {"seal_not_on_bill", "The seal {0} differs from {1}, which the B/L gives."}},
      {not_assigned, {"not_assigned", "The driver of {0} has no move waiting on this booking."}},
      {entered_before, {"entered_before", "The ledger already has this entry: {0}."}},
      {policy, {"policy", "The role's policy wants a person to confirm the {1} {0}."}},
      {not_trusted, {"not_trusted", "This message alone is not enough for the {0}."}},
      {wrong_step, {"wrong_step", "The booking has no such step."}},
      {no_photo, {"no_photo", "The step {0} needs a photo, or a person's word."}},
      {which_box, {"which_box", "It is not clear which container is meant."}},
      {which_truck, {"which_truck", "It is not clear which truck goes on which move."}},
  };
  return wordings.at(code);
}

}  // namespace

std::string Doubt::message() const {
  return fmt::format(fmt::runtime(wording_of(code).sentence), value, other);
}

void to_json(core::Json& json, const Doubt& doubt) {
  json = {{"code", wording_of(doubt.code).code},
          {"value", doubt.value},
          {"other", doubt.other},
          {"message", doubt.message()}};
}

}  // namespace executors
