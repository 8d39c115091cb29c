#include "executors/executor.hpp"

#include "core/base/text.hpp"
#include "core/records/links.hpp"

namespace executors {

void Tools::require(const std::string& capability) const {
  if (const auto granted = broker_.grant(capability); !granted) throw Refusal(granted.error());
}

core::Database::Borrowed Tools::db_for(const std::string& capability) const {
  require(capability);
  return toolbox_.db.borrow();
}

core::Result<std::vector<ReadPhoto>> Tools::read_photos(
    const std::vector<std::string>& hashes) const {
  require("photos.read");
  if (toolbox_.readings == nullptr) {
    return core::fail(core::Fault::unavailable, "This node has no photo reader.");
  }
  return toolbox_.readings->of(pin_.tenant, hashes);
}

core::Result<core::Json> Tools::read(const std::string& connector, const core::Json& query) const {
  require(connector + ".read");
  const auto found = toolbox_.connectors.find(connector);
  if (found == toolbox_.connectors.end()) {
    return core::fail(core::Fault::not_found, "There is no connector " + connector + ".");
  }
  return found->second->read(requester_, query);
}

std::vector<std::string> Tools::links(std::string_view kind) const {
  return core::link_names(*toolbox_.db.borrow(), pin_.tenant, kind);
}

core::Result<core::Json> Tools::ask_model(const core::Prompt& prompt) const {
  if (toolbox_.model == nullptr || !broker_.grant("model.ask"))
    return core::fail(core::Fault::not_found, "There is no model.");
  auto answer = toolbox_.model->ask(requester_, prompt);
  if (!answer) return answer;
  const auto fits =
      roles::Schema::parse(prompt.schema).value().check(*answer, "The model's answer");
  if (!fits) return std::unexpected(fits.error());
  return answer;
}

Customer Tools::customer(core::Id id) const {
  const auto db = db_for("customers.read");
  return {core::preferences_of(*db, pin_.tenant, id),
          core::find_customer_group(*db, pin_.tenant, id)};
}

core::Id Tools::customer_called(std::string_view name) const {
  return core::find_customer(*db_for("customers.read"), pin_.tenant, name);
}

std::optional<core::Case> Tools::load_case(core::Id id) const {
  auto record = core::load_case(*db_for("cases.read"), pin_.tenant, id);
  return record ? std::optional(visible_to(broker_.role(), std::move(*record))) : std::nullopt;
}

std::optional<core::CaseMatch> Tools::find_case(std::string_view reference) const {
  const auto found =
      core::find_cases(*db_for("cases.read"), pin_.tenant, {core::compact(reference)});
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<core::Fact> Tools::fact_history(core::Id case_id, core::Id move) const {
  auto facts = core::fact_history(*db_for("cases.read"), pin_.tenant, case_id, move);
  std::erase_if(facts, [&](const core::Fact& one) { return !broker_.role().sees_fact(one.name); });
  return facts;
}

std::vector<core::Debt> Tools::debts_of(core::Id customer) const {
  return core::debts_of(*db_for("ledger.read"), pin_.tenant, customer);
}

core::Credit Tools::credit_of(core::Id customer) const {
  return core::credit_of(*db_for("ledger.read"), pin_.tenant, customer);
}

std::optional<core::Entry> Tools::debit_note(core::Id id) const {
  return core::find_debit_note(*db_for("ledger.read"), pin_.tenant, id);
}

core::Fleet Tools::fleet() const { return core::load_fleet(*db_for("fleet.read"), pin_.tenant); }

std::optional<core::Group> Tools::group(const std::string& channel, const std::string& name) const {
  return core::find_group(*toolbox_.db.borrow(), pin_.tenant, channel, name);
}

std::vector<workflow_runtime::OpenTask> Tools::open_tasks(core::Id case_id) const {
  return workflow_runtime::open_tasks(*toolbox_.db.borrow(), {pin_.tenant, case_id});
}

core::Case visible_to(const roles::Role& role, core::Case record) {
  const auto hide = [&](core::Move& move) {
    std::erase_if(move.facts, [&](const auto& one) { return !role.sees_fact(one.first); });
  };
  hide(record.whole);
  for (auto& move : record.moves) hide(move);
  if (!role.context.contains("money")) record.ledger = {};
  return record;
}

}  // namespace executors
