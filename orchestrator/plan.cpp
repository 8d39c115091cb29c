#include "orchestrator/plan.hpp"

#include <algorithm>
#include <format>

#include <fmt/core.h>

#include "orchestrator/answers.hpp"
#include "orchestrator/prefill.hpp"
#include "orchestrator/reports.hpp"
#include "orchestrator/waiting.hpp"

namespace orchestrator {
namespace {

using intake::State;

// One order's dates, quantities and new number are spread over many clauses, and make one task.
std::vector<Intent> with_orders_joined(const Context& context) {
  const auto& route = context.content.route;
  std::set<core::Id> cases;
  for (const auto& known : context.cases) cases.insert(known.case_id);
  const std::map<std::string, bool> is_of_one = {
      {"order_change", cases.size() == 1},
      {"new_order", intake::booking_numbers(route.refs).size() <= 1}};
  std::vector<Intent> intents;
  for (const auto& intent : route.intents) {
    const bool joins = is_of_one.contains(intent.name) && is_of_one.at(intent.name);
    if (joins && std::ranges::count(intents, intent.name, &Intent::name) != 0) continue;
    intents.push_back(intent);
    if (joins) intents.back().refs = route.refs;
  }
  return intents;
}

// "This truck takes A and B" is an assignment on each.
std::vector<Intent> with_dispatches_split(const std::vector<Intent>& intents) {
  std::vector<Intent> split;
  for (const auto& intent : intents) {
    const auto& refs = intent.refs;
    if (intent.name != "dispatch" || refs.bookings.size() < 2 || !refs.containers.empty() ||
        refs.plates.size() > 1 || !refs.dates.empty()) {
      split.push_back(intent);
      continue;
    }
    for (const auto& booking : refs.bookings) {
      auto& one = split.emplace_back(intent);
      one.refs.bookings = {booking};
      one.refs.quantities.clear();
      one.clause += " (" + booking.spellings.front() + ")";
    }
  }
  return split;
}

// A truck may be taken off by words that assign nothing, so any other truck or trouble in the
// message leaves it to a person.
bool may_replace_truck(const Content& content, const Intent& dispatch) {
  auto unused = content.typed().plates;
  for (const auto& intent : content.route.intents) {
    if (intent.name == "dispatch")
      std::erase_if(unused, [&](const auto& plate) {
        return std::ranges::count(intent.refs.plates, plate) != 0;
      });
  }
  return dispatch.detail == "change" || dispatch.refs.questions || !unused.empty() ||
         content.has("incident") || content.has("order_cancel");
}

class Planner {
 public:
  Planner(const Context& context, const executors::Policy& policy,
          const executors::Settings& settings)
      : context_(context), content_(context.content), policy_(policy), settings_(settings) {}

  Plan plan() && {
    const auto& envelope = context_.message.envelope;
    if (context_.sender.kinds.empty()) {
      plan_stranger();
    } else if (envelope.recalls) {
      const auto& recalled = context_.quoted;
      if (recalled && !recalled->containers.empty()) plan_intent({"recall", "", "recall", "", {}});
    } else {
      if (context_.sender.customer != 0 && content_.has("correction")) {
        plan_intent({"correction", "", "correction", "", content_.typed()});
      } else if (is_report(context_)) {
        for (const auto& part : parts_of_report(context_)) plan_report(part);
      }
      for (const auto& intent : with_dispatches_split(with_orders_joined(context_))) {
        if (intent.name != "cont_seal" && intent.name != "correction") plan_intent(intent);
      }
      if (outcome_.decisions.empty()) plan_undecided();
    }
    conclude();
    plan_.outcome = std::move(outcome_);
    return std::move(plan_);
  }

 private:
  executors::Report report_of(const Intent& intent) const {
    const auto& message = context_.message;
    return {.message = message.id,
            .sender = context_.sender.name,
            .photos = message.photo_hashes(),
            .containers = intent.refs.containers,
            .intent = intent.name,
            .detail = intent.detail,
            .driver = context_.sender.driver.name,
            .truck = context_.sender.driver.plate,
            .asked = context_.asked,
            .origin = {message.channel, message.envelope.group, message.envelope.id},
            .at = core::unix_ms(message.received_at)};
  }

  // Records the decision. Null, with the reason there, if the intent is to start nothing.
  const executors::IntentPolicy* admit(const Intent& intent) {
    auto& decision =
        outcome_.decisions.emplace_back(intent.name, intent.detail, intent.rule, intent.clause);
    // An earlier try may have started part of the message.
    for (const auto& done : context_.message.outcome.decisions) {
      if (done.workflow.empty() || std::tie(done.intent, done.detail, done.clause) !=
                                       std::tie(intent.name, intent.detail, intent.clause))
        continue;
      decision = done;
      return nullptr;
    }
    const auto* found = policy_.find(intent.name, intent.detail);
    if (found == nullptr || !settings_.has(found->step)) {
      decision.reason = "step_off";
    } else if (!context_.sender.is_in(found->acts) && !context_.sender.is_in(found->asks)) {
      decision.reason = "not_allowed";
    }
    return decision.reason.empty() ? found : nullptr;
  }

  void start(executors::Report report, const executors::IntentPolicy& policy, const Match& match,
             const Intent& intent) {
    const bool in_case = match.is_live() && !policy.in_case.empty();
    report.workflow = in_case ? policy.in_case : policy.without_case;
    report.trusted = context_.sender.is_in(policy.acts) && intent.rule != "triage";
    auto& decision = outcome_.decisions.back();
    decision.reason = report.workflow.empty() || match.case_id != 0 ? match.reason : "no_case";
    decision.workflow = report.workflow;
    if (report.workflow.empty()) return wait(match, std::move(report));
    decision.case_id = match.case_id;
    plan_.starts.push_back({in_case ? match.case_id : 0, std::move(report)});
  }

  void wait(const Match& match, executors::Report report) {
    std::ranges::copy(match.awaits, std::back_inserter(outcome_.awaits));
    if (outcome_.state == State::unmatched) return;
    outcome_.state = State::unmatched;
    outcome_.reason = match.reason;
    // The clocks catch a lost milestone, and a photo with no number is mostly lunch.
    if (report.intent == "milestone" || match.reason == "nothing_read" ||
        match.reason == "follows_unmatched")
      return;
    const bool can_wait = match.reason == "unknown_booking" || match.reason == "told_booking" ||
                          match.reason == "seal_first";
    report.asked |= can_wait || report.intent != "cont_seal" || match.reason == "closed_booking" ||
                    content_.typed().bookings.size() > 1;
    plan_.asks = "matching";
    plan_.variables = {{"report", report},
                       {"subject", match.reason},
                       {"about", match.choices},
                       {"shown", shown_to_driver(content_)},
                       {"can_wait", can_wait}};
  }

  void plan_stranger() {
    if (!context_.sender.may_be_driver || !is_report(context_)) return;
    outcome_.decisions.push_back({.intent = "cont_seal", .reason = "unknown_sender"});
    wait({.reason = "unknown_sender", .awaits = {awaiting_link}},
         report_of({"cont_seal", "", "", "", content_.typed()}));
    if (!content_.mentions_container()) plan_.asks.clear();
  }

  Match own_case() {
    const auto containers = content_.containers();
    plan_.own_case = {std::format("{}-{:%y%m%d}",
                                  containers.empty() ? std::format("M{}", context_.message.id)
                                                     : containers.front(),
                                  settings_.zone().day_of(context_.message.received_at)),
                      std::max<std::size_t>(containers.size(), 1)};
    return {"own_case", own_case_id};
  }

  void plan_report(const Context& context) {
    const auto& content = context.content;
    const auto& intents = content.route.intents;
    const auto named = std::ranges::find_if(intents, [](const Intent& one) {
      return one.name == "cont_seal" || one.name == "correction";
    });
    Intent intent{"cont_seal", "", content.photos.empty() ? "numbers" : "photos", "",
                  content.typed()};
    if (named != intents.end())
      intent = {"cont_seal", named->detail, named->rule, named->clause, content.typed()};
    const auto* policy = admit(intent);
    if (policy == nullptr) return;
    auto match = correlate_report(context);
    if (!settings_.case_per_container.empty() && content.mentions_container() &&
        (match.reason == "no_booking" || match.reason == "unknown_booking")) {
      match = own_case();
    }
    auto report = with_numbers(report_of(intent), context, match);
    if (match.is_live() && brings_earlier_seal(context))
      plan_.brings.push_back(context.earlier.seal->first);
    if (match.is_live() && retypes_quoted_album(context))
      plan_.brings.push_back(context.quoted->message);
    start(std::move(report), *policy, match, intent);
    if (plan_.starts.size() == 1 && !report_match_) report_match_ = match;
  }

  void plan_intent(const Intent& intent) {
    const auto* policy = admit(intent);
    if (policy == nullptr) return;
    // Progress that names no step is only talk.
    if (intent.name == "milestone" && intent.detail.empty() && intent.rule != "triage") {
      outcome_.decisions.back().reason = "no_step";
      return;
    }
    auto match = correlate_intent(context_, intent);
    const auto& containers = intent.refs.containers;
    const bool goes_with_report =
        report_match_ && (match.case_id == 0 || containers.empty()) && intent.refs.bookings.empty();
    if (goes_with_report) match = *report_match_;

    auto report = report_of(intent);
    if (containers.empty() && intent.name != "question" && intent.refs.bookings.empty())
      report.containers = content_.containers();
    report.prefill = prefill_for(context_, intent, settings_.zone());
    report.questions = !intent.refs.withdrawn.empty() || content_.has("correction") ||
                       (intent.name == "dispatch" && may_replace_truck(content_, intent)) ||
                       context_.later.takes_back;
    if (intent.name == "question") report.prefill["case_id"] = match.case_id;
    const auto before = plan_.starts.size();
    start(std::move(report), *policy, match, intent);
    auto& starts = plan_.starts;
    if (intent.name == "milestone" && report_match_ && starts.size() > before &&
        !starts.front().then && starts.back().case_id == starts.front().case_id) {
      starts.front().then = std::move(starts.back().report);
      starts.pop_back();
    }
  }

  void plan_undecided() {
    if (!content_.route.undecided || !settings_.has("triage")) return;
    outcome_.state = State::unmatched;
    outcome_.reason = "undecided";
    plan_.asks = "triage";
    plan_.variables = {{"report", report_of({})}, {"text", context_.message.envelope.text}};
  }

  void conclude() {
    const auto& decisions = outcome_.decisions;
    const auto with_case = std::ranges::find_if(decisions, &intake::Decision::case_id);
    if (with_case != decisions.end()) outcome_.case_id = with_case->case_id;
    if (outcome_.state == State::unmatched) return;
    const auto started =
        std::ranges::find_if(decisions, [](const auto& one) { return !one.workflow.empty(); });
    outcome_.state = started == decisions.end() ? State::ignored : State::matched;
    if (decisions.empty()) {
      outcome_.reason = "no_report";
    } else {
      outcome_.reason = (started == decisions.end() ? decisions.front() : *started).reason;
    }
  }

  const Context& context_;
  const Content& content_;
  const executors::Policy& policy_;
  const executors::Settings& settings_;
  Plan plan_;
  intake::Outcome outcome_;
  // Set once the message's containers and seals have gone to a case, as the first start.
  std::optional<Match> report_match_;
};

}  // namespace

Plan plan_for(const Context& context, const executors::Policy& policy,
              const executors::Settings& settings) {
  return Planner(context, policy, settings).plan();
}

}  // namespace orchestrator
