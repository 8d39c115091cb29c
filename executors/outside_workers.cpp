#include "executors/outside_workers.hpp"

#include "core/base/text.hpp"
#include "roles/tool_broker.hpp"

namespace executors {
namespace {

const roles::Schema& worker_facts_schema() {
  static const auto schema = roles::Schema::parse(core::Json::parse(R"({
    "type": "object", "additionalProperties": false, "properties": {
      "facts": {"type": "object"},
      "moves": {"type": "array", "maxItems": 1000, "items": {
        "type": "object", "required": ["facts"], "additionalProperties": false,
        "properties": {"move_id": {"type": "integer"}, "facts": {"type": "object"}}}}}})"))
                                 .value();
  return schema;
}

// Numbers need the validators, which only look at moves. Quayside's own bookkeeping, and what
// renames or merges a case, are not a worker's to write.
core::Result<ProposedFacts> worker_facts(const core::Json& values, bool of_move) {
  ProposedFacts facts;
  for (const auto& [name, given] : values.items()) {
    const bool is_number = core::topic_of(name) == "boxes";
    if (core::topic_of(name) == "notices" || name == core::fact::reference ||
        name == core::fact::merged_into || (is_number && !of_move)) {
      return core::fail(core::Fault::forbidden,
                        "A worker cannot record the fact " + name + " there.");
    }
    if (!given.is_string() || name.size() > 60 || given.get_ref<const std::string&>().size() > 600)
      return core::fail(core::Fault::invalid, "The fact " + name + " must be a short string.");
    const auto value =
        is_number ? core::compact(given.get<std::string>()) : given.get<std::string>();
    facts[name] = {value, {{Source::Kind::worker, value}}};
  }
  return facts;
}

}  // namespace

core::Result<core::Json> input_of(const workflow_runtime::Job& job,
                                  const roles::TaskDefinition& task) {
  auto input = core::Json::object();
  for (const auto& name : task.input.properties()) {
    if (job.variables.contains(name)) input[name] = *job.variables.at(name);
    if (job.headers.contains(name)) input[name] = job.headers[name];
  }
  if (const auto fits = task.input.check(input, "input"); !fits)
    return std::unexpected(fits.error());
  return input;
}

bool is_for_workers(const roles::Catalog& catalog, const std::string& type) {
  const auto task = catalog.tasks.find(type);
  return task == catalog.tasks.end() || task->second.kind == roles::ExecutorKind::worker;
}

bool brief_worker(const roles::Catalog& catalog, workflow_runtime::OutsideJob& outside) {
  auto& job = outside.job;
  outside.is_in_catalog = catalog.tasks.contains(job.type);
  if (!outside.is_in_catalog) return true;
  const auto broker = roles::ToolBroker::admit(catalog, job.role, job.type);
  if (!broker) return false;
  const auto input = input_of(job, broker->task());
  if (!input) return false;
  std::erase_if(job.variables, [&](const auto& one) { return !input->contains(one.first); });
  return true;
}

core::Result<Proposal> worker_proposal(core::Json result) {
  const auto proposed = result.value("quayside", core::Json::object());
  if (const auto fits = worker_facts_schema().check(proposed, "quayside"); !fits)
    return std::unexpected(fits.error());
  result.erase("quayside");
  auto whole = worker_facts(proposed.value("facts", core::Json::object()), false);
  if (!whole) return std::unexpected(whole.error());
  Proposal proposal{.output = std::move(result), .facts = std::move(*whole)};
  for (const auto& move : proposed.value("moves", core::Json::array())) {
    auto facts = worker_facts(move["facts"], true);
    if (!facts) return std::unexpected(facts.error());
    proposal.moves.push_back({std::move(*facts), move.value("move_id", core::Id{0})});
  }
  return proposal;
}

}  // namespace executors
