#include "orchestrator/errands.hpp"

#include "core/base/text.hpp"

namespace orchestrator {

core::Result<void> Errands::settle_message(const Operator& who, const core::Json& errand) {
  auto message = intake::find_message(*parts_.db.borrow(), who.tenant, errand.at("subject"));
  if (!message) return {};
  const auto done = [](const core::Result<core::Id>& outcome) -> core::Result<void> {
    if (!outcome) return std::unexpected(outcome.error());
    return {};
  };
  const auto& what = errand.at("errand");
  if (what == "assign") {
    return message->outcome.case_id == errand.at("case") &&
                   message->outcome.state == intake::State::matched
               ? core::Result<void>()
               : done(desk_.assign(who, message->id, errand.at("case")));
  }
  if (what == "link") {
    const auto link = core::find_sender(*parts_.db.borrow(), who.tenant, message->channel,
                                        message->envelope.sender);
    core::link_sender(
        *parts_.db.borrow(), who.tenant,
        {message->channel, message->envelope.sender, errand.at("driver"), link ? link->user : ""});
    orchestrator_.look_again();
    return {};
  }
  if (message->outcome.state != intake::State::unmatched) return {};
  if (what == "dismiss" || errand.at("intents").empty())
    return done(desk_.dismiss(who, message->id));
  if (message->outcome.reason != "undecided") return {};
  for (const auto& intent : errand.at("intents").get<std::set<std::string>>()) {
    message->outcome.decisions.push_back({.intent = intent, .rule = "triage", .clause = who.user});
  }
  return orchestrator_.reroute(*message, 0);
}

core::Result<void> Errands::open_order(const Operator& who, const core::Json& errand) {
  const std::string reference = errand.at("reference");
  const auto customer = core::ensure_customer(*parts_.db.borrow(), who.tenant,
                                              errand.at("customer").get<std::string>());
  auto outcome =
      parts_.committer.commit(who.tenant, [&](core::Changes& changes) -> core::Result<void> {
        if (!core::find_cases(changes.db(), who.tenant, {core::compact(reference)}).empty())
          return {};
        auto held = executors::CaseKeeper::open(
            changes, core::current_pin(changes.db(), who.tenant),
            {.reference = reference, .customer = customer, .is_import = errand.at("is_import")});
        std::vector<core::Id> moves;
        while (std::ssize(moves) < errand.at("quantity").get<int>())
          moves.push_back(core::add_move(changes, held.record, errand.at("type")));
        for (const auto& [name, value] : errand.at("terms").items()) {
          const core::Json sources = {executors::Source{executors::Source::Kind::person, value,
                                                        true, errand.at("subject")}};
          for (const auto move : name == core::fact::planned ? moves : std::vector<core::Id>{0})
            core::record_fact(changes, held.record, move,
                              {name, value, sources, "take_order", {}, who.user});
        }
        return parts_.keeper.commit(changes, std::move(held), who.did("take_order"));
      });
  orchestrator_.look_again();
  return outcome;
}

core::Receipt Errands::deliver(core::Id tenant, const core::Effect& effect) {
  const auto& errand = effect.payload;
  const Operator who{tenant, errand.value("user", "model")};
  core::Result<void> outcome;
  if (errand.at("errand") == "note_entry") {
    outcome =
        desk_.change_case(who, "note_entry", errand.at("subject"), [&](auto& changes, auto& held) {
          core::announce_entry(changes, held.record, errand.at("key"));
          return core::Result<void>();
        });
    // A closed case has none.
    if (!outcome && outcome.error().fault == core::Fault::conflict) return {};
  } else {
    outcome = errand.at("errand") == "open" ? open_order(who, errand) : settle_message(who, errand);
  }
  if (outcome) return {};
  const auto fault = outcome.error().fault;
  const bool may_pass = fault == core::Fault::unavailable || fault == core::Fault::conflict;
  return {may_pass ? core::Receipt::Outcome::failed : core::Receipt::Outcome::refused,
          outcome.error().message};
}

}  // namespace orchestrator
