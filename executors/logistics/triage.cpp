// Messages that rules could not route, or that found no case.
#include <fmt/format.h>

#include "executors/logistics/calls.hpp"
#include "executors/logistics/tasks.hpp"

namespace executors {
namespace {

// The model chooses among the intents and nothing else. Whatever it says, a person confirms.
core::Result<Proposal> propose_route(const Call& call) {
  auto names = core::Json::array();
  for (const auto& [name, policy] : call.tools.pinned<Policy>().intents) {
    if (!name.contains('.')) names.push_back(name);
  }
  const core::Json intents = {{"type", "array"}, {"maxItems", 4}, {"items", {{"enum", names}}}};
  const auto answer = call.tools.ask_model({"routing",
                                            "This is a message from the group chat of a Vietnamese "
                                            "container trucking firm. List what it "
                                            "does. Chit-chat does nothing, and gets an empty list.",
                                            call.input.at("text"),
                                            {{"type", "object"},
                                             {"required", {"intents"}},
                                             {"additionalProperties", false},
                                             {"properties", {{"intents", intents}}}}});
  // A model that is absent, down or talking nonsense leaves it to a person.
  if (!answer) return Proposal{{{"routed", false}}};
  return Proposal{.output = {{"routed", true}},
                  .effects = {errand(call, "route", report_of(call).message, *answer)}};
}

Proposal triage_message(const Call& call) {
  return {.effects = {errand(call, "route", report_of(call).message, call.answer->form)}};
}

Proposal ask_booking(const Call& call) {
  const auto report = report_of(call);
  const std::vector<std::string> choices = call.input.at("about");
  Proposal proposal;
  const bool asked =
      !report.driver.empty() && !report.asked &&
      add_reply(proposal, call, report.origin, question_key(report.message),
                [&](const Speaker& to) {
                  const Speaker::Values shown = call.input.at("shown");
                  auto text = to.say(choices.empty() ? "ask_booking" : "ask_which_booking",
                                     {{"bookings", fmt::format("{}", fmt::join(choices, ", "))}});
                  return shown.empty() ? text : text + "\n" + to.say("ask_if_right", shown);
                });
  proposal.output["asked"] = asked;
  return proposal;
}

Proposal choose_booking(const Call& call) {
  const auto message = report_of(call).message;
  const auto decision = answered(call, "decision");
  if (decision == "dismiss") return {.effects = {errand(call, "dismiss", message)}};
  if (decision == "link") {
    if (answered(call, "driver").empty()) refuse("The driver's name is missing.");
    return {.effects = {errand(call, "link", message, {{"driver", answered(call, "driver")}})}};
  }
  const auto found = call.tools.find_case(answered(call, "reference"));
  if (!found || !found->open)
    refuse("There is no open booking " + answered(call, "reference") + ".");
  return {.effects = {errand(call, "assign", message, {{"case", found->case_id}})}};
}

}  // namespace

void add_triage_tasks(Executors& all) {
  all.insert({{"propose_route", propose_route},
              {"triage_message", triage_message},
              {"ask_booking", ask_booking},
              {"choose_booking", choose_booking}});
}

}  // namespace executors
