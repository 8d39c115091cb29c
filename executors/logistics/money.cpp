// Costs, debit notes and payments. A chat only ever claims; Finance confirms.
#include <algorithm>

#include <fmt/core.h>

#include "core/base/crypto.hpp"
#include "core/base/text.hpp"
#include "core/records/payment_code.hpp"
#include "executors/logistics/calls.hpp"
#include "executors/logistics/tasks.hpp"

namespace executors {
namespace {

using Kind = core::Entry::Kind;

core::Json sources_of(const Call& call, std::int64_t amount) {
  auto fact = vouched(call, std::to_string(amount));
  if (const auto photos = report_of(call).photos; !photos.empty())
    fact.sources.front().photo = photos.front();
  return fact.sources;
}

// For an entry on another case than the task's own.
core::Effect entry_errand(const Call& call, const core::Entry& entry) {
  return errand(call, "note_entry", entry.case_id, {{"key", entry.key}});
}

std::int64_t answered_amount(const Call& call) {
  const auto amount = call.answer->form.value("amount", std::int64_t{0});
  if (amount <= 0) refuse("The amount must be above zero.");
  return amount;
}

Kind usual_kind_of(const std::string& cost) {
  if (cost == "fuel" || cost == "toll" || cost == "advance") return Kind::own_cost;
  return cost == "waiting" ? Kind::extra : Kind::on_behalf;
}

// The same cost from the same sender in the same half hour is one claim, and troubles Finance once.
Proposal claim_expense(const Call& call) {
  const auto report = report_of(call);
  const auto* move = report.containers.size() == 1
                         ? call.record.move_with(core::fact::container, report.containers.front())
                         : move_implied(call, report, report.detail == "lift_on");
  const auto amount = std::min(report.prefill.value("amount", std::int64_t{0}), core::amount_max);
  core::Json prefill = {{"name", report.detail}, {"kind", usual_kind_of(report.detail)}};
  if (move != nullptr) prefill["container"] = move->fact(core::fact::container);
  Proposal proposal{{{"prefill", prefill}}};
  if (amount == 0) return proposal;

  proposal.output["prefill"]["amount"] = amount;
  const auto half_hour = core::Duration(report.at) / std::chrono::minutes(30);
  const auto same = fmt::format("{}:{}:{}:{}:{}:{}", call.record.id, move == nullptr ? 0 : move->id,
                                report.detail, amount, half_hour, report.sender);
  proposal.entries.push_back({Kind::claimed, "claim:" + core::sha256(same), amount, report.detail,
                              call.record.id, move == nullptr ? 0 : move->id, 0,
                              sources_of(call, amount)});
  return proposal;
}

core::Case case_charged(const Call& call) {
  const auto reference = answered(call, "reference");
  if (reference.empty()) return call.record;
  const auto found = call.tools.find_case(reference);
  if (!found || !found->open) refuse("There is no open booking " + reference + ".");
  return call.tools.load_case(found->case_id).value();
}

// One move has one cost of a name and amount, unless Finance says that there really are two.
Proposal confirm_expense(const Call& call) {
  if (answered(call, "decision") != "confirm") return {};
  const auto& form = call.answer->form;
  const auto record = case_charged(call);
  const auto* move =
      record.move_with(core::fact::container, core::compact(answered(call, "container")));
  if (move == nullptr && !answered(call, "container").empty())
    refuse("The booking has no container " + answered(call, "container") + ".");
  core::Entry entry{form.value("kind", Kind::own_cost),
                    "",
                    answered_amount(call),
                    answered(call, "name"),
                    record.id,
                    move == nullptr ? 0 : move->id,
                    record.customer};
  if (entry.is_billable() && record.id == 0) refuse("Say which booking it is to be billed on.");
  entry.sources = sources_of(call, entry.amount);
  entry.key = entry.case_id == 0 || form.value("again", false)
                  ? "cost:" + core::new_secret()
                  : fmt::format("cost:{}:{}:{}:{}", entry.case_id, entry.move, entry.amount,
                                core::fold(entry.name));
  Proposal proposal{.entries = {std::move(entry)}};
  if (record.id != call.record.id)
    proposal.effects.push_back(entry_errand(call, proposal.entries.back()));
  return proposal;
}

Proposal draft_debit_note(const Call& call) {
  auto freight = core::Json::array();
  for (const auto& move : call.record.moves) {
    if (call.record.ledger.has_freight(move.id)) continue;
    auto& line = freight.emplace_back(
        core::Json{{"move_id", move.id}, {"container", move.fact(core::fact::container)}});
    if (const auto agreed = core::parse_integer(
            call.record.holder(move, core::fact::freight).fact(core::fact::freight)))
      line["amount"] = *agreed;
  }
  return {{{"prefill", {{"freight", freight}}}}};
}

// The Proposal's last entry is the debit note.
void add_invoices(Proposal& proposal, const Call& call, std::int64_t number, core::Time due) {
  const auto& record = call.record;
  auto billed = record.ledger.unbilled();
  for (const auto& entry : proposal.entries) {
    if (entry.is_billable()) billed.push_back(&entry);
  }
  auto lines = core::Json::array();
  for (const auto* entry : billed)
    lines.push_back({{"kind", entry->kind}, {"name", entry->name}, {"amount", entry->amount}});
  const auto& note = proposal.entries.back();
  for (const auto& link : call.tools.links("erp")) {
    proposal.effects.push_back(erp_write(call, link, fmt::format("{}:{}", note.key, link),
                                         "invoice",
                                         {{"id", fmt::format("QS-NOTE-{}-{}", record.id, number)},
                                          {"number", note.name},
                                          {"booking", record.reference},
                                          {"customer", record.customer_name},
                                          {"date", day_text(call, call.now)},
                                          {"due_date", day_text(call, due)},
                                          {"total", note.amount},
                                          {"lines", lines}}));
  }
}

// A move's freight has the move's id for its key, so it is billed once.
Proposal issue_debit_note(const Call& call) {
  const auto& record = call.record;
  const auto lines = call.answer->form.value("freight", core::Json::array());
  Proposal proposal{.seen_at = record.last_event};
  std::int64_t total = 0;
  for (const auto* entry : record.ledger.unbilled()) total += entry->amount;
  for (const auto& move : record.moves) {
    if (record.ledger.has_freight(move.id)) continue;
    const auto container = move.fact(core::fact::container);
    const auto line = std::ranges::find(lines, core::Json(move.id),
                                        [](const core::Json& one) { return one["move_id"]; });
    if (line == lines.end())
      refuse(fmt::format("The freight of move {} {} is missing.", move.id, container));
    const std::int64_t amount = line->at("amount");
    total += amount;
    proposal.entries.push_back({Kind::freight, fmt::format("freight:{}", move.id), amount,
                                container, record.id, move.id, 0, sources_of(call, amount)});
  }
  const auto number =
      std::ranges::count(record.ledger.entries, Kind::debit_note, &core::Entry::kind) + 1;
  proposal.entries.push_back({Kind::debit_note, fmt::format("note:{}:{}", record.id, number), total,
                              fmt::format("{}-{}", record.reference, number), record.id});
  const std::chrono::days term(call.tools.customer(record.customer).preferences.credit_days);
  add_invoices(proposal, call, number, call.now + term);
  // The key counts the customer's entries, so that two notes cannot spend one credit.
  const auto credit = call.tools.credit_of(record.customer);
  if (const auto used = std::min(credit.amount, record.ledger.owed() + total); used > 0) {
    const auto key = fmt::format("credit:{}:{}", record.customer, credit.entries);
    proposal.entries.push_back({Kind::payment, key, -used, "credit", 0, 0, record.customer});
    proposal.entries.push_back({Kind::payment, key + ":used", used, "credit", record.id});
  }
  if (record.ledger.owed() <= 0) {
    proposal.facts[core::fact::payment_due] = vouched(call, core::iso(call.now + term));
  }
  return proposal;
}

struct Payment {
  core::Id customer;
  std::int64_t amount;
  // The bank's number for it, compact.
  std::string transfer;
  // The cases that it names.
  std::set<core::Id> named;
  core::Json sources;
};

// The bookings that it names are paid first, then the oldest debts. The rest is the customer's
// credit.
Proposal enter_payment(const Call& call, const Payment& payment) {
  auto debts = call.tools.debts_of(payment.customer);
  std::ranges::stable_partition(
      debts, [&](const core::Debt& debt) { return payment.named.contains(debt.case_id); });
  Proposal proposal;
  auto left = payment.amount;
  const auto pay = [&](core::Id case_id, std::int64_t amount, std::optional<std::string> turn) {
    if (amount == 0) return;
    proposal.entries.push_back(
        {Kind::payment,
         fmt::format("payment:{}:{}", payment.transfer, proposal.entries.size()),
         amount,
         payment.transfer,
         case_id,
         0,
         payment.customer,
         payment.sources,
         {},
         std::move(turn)});
    if (case_id != 0) proposal.effects.push_back(entry_errand(call, proposal.entries.back()));
    left -= amount;
  };
  for (const auto& debt : debts) pay(debt.case_id, std::min(left, debt.amount), debt.turn);
  pay(0, left, std::nullopt);
  return proposal;
}

Proposal confirm_payment(const Call& call) {
  if (answered(call, "decision") != "confirm") return {};
  const auto customer = call.tools.customer_called(answered(call, "customer"));
  if (customer == 0) refuse("There is no customer " + answered(call, "customer") + ".");
  const auto transfer = core::compact(answered(call, "transfer"));
  if (transfer.empty()) refuse("The bank's number for the transfer is missing.");
  const auto named = call.tools.find_case(answered(call, "reference"));
  const auto amount = answered_amount(call);
  return enter_payment(
      call, {customer, amount, transfer, {named ? named->case_id : 0}, sources_of(call, amount)});
}

// Only a debit note's code is trusted to say whose money it is.
Proposal match_transfer(const Call& call) {
  const auto& transfer = call.input.at("transfer");
  const std::int64_t amount = transfer.at("amount");
  std::set<core::Id> customers;
  std::set<core::Id> cases;
  std::optional<core::Case> first;
  for (const auto id : core::debit_notes_named(transfer.at("memo").get<std::string>())) {
    const auto note = call.tools.debit_note(id);
    const auto record = note ? call.tools.load_case(note->case_id) : std::nullopt;
    customers.insert(record ? record->customer : 0);
    if (record) cases.insert(record->id);
    if (!first) first = record;
  }
  core::Json prefill = {{"amount", amount}, {"transfer", transfer.at("number")}};
  if (first) prefill.update({{"customer", first->customer_name}, {"reference", first->reference}});
  Proposal proposal;
  if (first && customers.size() == 1 && transfer.at("is_to_our_account")) {
    const core::Json sources = {Source{Source::Kind::bank, std::to_string(amount)}};
    proposal =
        enter_payment(call, {first->customer, amount,
                             core::compact(transfer["number"].get<std::string>()), cases, sources});
  } else {
    proposal.doubts.push_back({Doubt::Code::not_trusted, transfer.at("number")});
  }
  proposal.output["prefill"] = prefill;
  return proposal;
}

}  // namespace

void add_money_tasks(Executors& all) {
  all.insert({{"claim_expense", claim_expense},
              {"confirm_expense", confirm_expense},
              {"draft_debit_note", draft_debit_note},
              {"issue_debit_note", issue_debit_note},
              {"confirm_payment", confirm_payment},
              {"match_transfer", match_transfer}});
}

}  // namespace executors
