#include "orchestrator/plan.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "orchestrator/correlation.hpp"
#include "orchestrator/prefill.hpp"
#include "orchestrator/waiting.hpp"

namespace orchestrator {
namespace {

using intake::State;

// A container number that only says which job is meant is no report of that box.
bool is_report(const Context& context) {
  const auto& content = context.content;
  const auto& typed = content.typed();
  if (content.shows_container() || content.has("correction")) return true;
  const bool has_photo =
      std::ranges::any_of(content.photos, [](const auto& one) { return one.problem.empty(); });
  if (content.route.intents.empty() || content.has("cont_seal")) {
    return has_photo || (content.route.silenced_by.empty() &&
                         (content.mentions_container() || content.mentions_seal()));
  }
  if (!content.has("milestone") && !content.has("incident")) return false;
  return content.mentions_seal() ||
         (content.has("milestone") && typed.containers.size() > context.holders.size());
}

// Words that put a box past its pickup. Then it is hardly the one for the driver's next booking.
bool is_past_pickup(const Content& content) {
  return std::ranges::any_of(content.route.intents, [](const Intent& one) {
    return one.name == "milestone" &&
           core::rank_of(one.detail) > core::rank_of(core::fact::arrived);
  });
}

// A driver is asked only once, so the question about the booking also shows a seal that will need
// their word. Empty unless the photos have one clear container and one clear seal.
std::map<std::string, std::string> shown_to_driver(const Content& content) {
  std::set<std::string> seals;
  for (const auto& photo : content.photos) {
    for (const auto& seal : photo.reading.seals) {
      if (seal.clear) seals.insert(seal.number);
    }
  }
  const auto containers = content.containers();
  if (seals.size() != 1 || containers.size() != 1 || !content.typed().seals.empty()) return {};
  return {{"container", containers.front()}, {"seal", *seals.begin()}};
}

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
      if (is_report(context_)) plan_report();
      for (const auto& intent : with_orders_joined(context_)) {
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
    const bool can_wait = match.reason == "unknown_booking" || match.reason == "told_booking";
    report.asked |= can_wait || report.intent != "cont_seal" || match.reason == "closed_booking";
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
    const std::chrono::year_month_day day(settings_.zone().day_of(context_.message.received_at));
    plan_.own_case = {
        fmt::format(
            "{}-{:02}{:02}{:02}",
            containers.empty() ? fmt::format("M{}", context_.message.id) : containers.front(),
            int(day.year()) % 100, unsigned(day.month()), unsigned(day.day())),
        std::max<std::size_t>(containers.size(), 1)};
    return {"own_case", own_case_id};
  }

  void plan_report() {
    const auto& intents = content_.route.intents;
    const auto named = std::ranges::find_if(intents, [](const Intent& one) {
      return one.name == "cont_seal" || one.name == "correction";
    });
    const auto& typed = content_.typed();
    Intent intent{"cont_seal", "", content_.photos.empty() ? "numbers" : "photos", "", typed};
    if (named != intents.end())
      intent = {"cont_seal", named->detail, named->rule, named->clause, typed};
    const auto* policy = admit(intent);
    if (policy == nullptr) return;
    auto match = correlate_report(context_);
    if (!settings_.case_per_container.empty() && content_.mentions_container() &&
        (match.reason == "no_booking" || match.reason == "unknown_booking")) {
      match = own_case();
    }

    auto report = report_of(intent);
    const auto is_withdrawn = [&](const std::string& number) {
      return std::ranges::count(typed.withdrawn, number) != 0;
    };
    std::erase_if(report.containers, is_withdrawn);
    for (const auto& [number, container, sure] : typed.seals) {
      const bool is_booking =
          std::ranges::count(context_.cases, number, &core::CaseMatch::key) != 0;
      if (!is_booking && !is_withdrawn(number)) report.seals.push_back({number, container, sure});
    }
    // The driver's word is one witness beside the photo.
    if (const auto shown = shown_to_driver(content_); context_.confirms_shown && !shown.empty())
      report.seals.push_back({shown.at("seal"), shown.at("container"), false});
    report.size_types = typed.size_types;
    report.follows = match.follows;
    report.by_assignment = match.by_assignment;
    const bool edits = !context_.message.envelope.amends.empty() && !typed.containers.empty();
    report.corrects = content_.has("correction") || !typed.withdrawn.empty();
    report.questions =
        typed.questions || report.corrects || edits ||
        (match.reason == "assignment" && content_.mentions_container() && is_past_pickup(content_));
    report.asked |= report.corrects;
    start(std::move(report), *policy, match, intent);
    if (!plan_.starts.empty()) report_match_ = match;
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
                       (intent.name == "dispatch" && intent.refs.questions);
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
