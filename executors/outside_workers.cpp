#include "executors/outside_workers.hpp"

#include "core/base/text.hpp"
#include "core/base/zone.hpp"
#include "core/records/facts.hpp"
#include "core/records/size_type.hpp"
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

bool is_time_fact(const std::string& name) {
  namespace fact = core::fact;
  constexpr std::array terms = {fact::planned,        fact::cut_off,        fact::si_cut_off,
                                fact::demurrage_from, fact::detention_from, fact::payment_due};
  return core::rank_of(name) != 0 || std::ranges::count(terms, name) != 0;
}

// In the form that facts of that name have, which every other executor gives by construction.
core::Result<std::string> worker_value(const std::string& name, const core::Json& given) {
  const auto must_be = [&](const char* what) {
    return core::fail(core::Fault::invalid, "The fact " + name + " must be " + what + ".");
  };
  std::string text(given.is_string() ? core::trim(given.get_ref<const std::string&>()) : "");
  if (text.empty() || text.size() > 600 || name.size() > 60) return must_be("a short string");
  if (is_time_fact(name)) {
    const auto time = core::Zone().parse(text);
    const bool has_offset = text.ends_with('Z') ||
                            (text.size() > 16 && text.find_first_of("+-", 16) != std::string::npos);
    if (!time || !has_offset) return must_be("a time with its offset, as in RFC 3339");
    return core::iso(*time);
  }
  if (name == core::fact::freight && core::parse_integer(text).value_or(-1) < 0)
    return must_be("a whole number of VND");
  if (name == core::fact::size_type) {
    const auto code = core::parse_size_type(text);
    if (!code) return must_be("a size and type, such as 40HC");
    return *code;
  }
  if (core::topic_of(name) == "boxes" || name == core::fact::plate || name == core::fact::trailer)
    text = core::compact(text);
  // An empty value would withdraw the fact, past every validator.
  if (text.empty()) return must_be("letters and digits");
  return text;
}

// Numbers need the validators, which only look at moves. Quayside's own bookkeeping, and what
// renames or merges a case, are not a worker's to write.
core::Result<ProposedFacts> worker_facts(const core::Json& values, bool of_move,
                                         const roles::Role& role) {
  ProposedFacts facts;
  for (const auto& [name, given] : values.items()) {
    const auto topic = core::topic_of(name);
    if (topic == "notices" || name == core::fact::reference || name == core::fact::merged_into ||
        (!of_move && (topic == "boxes" || topic == "progress"))) {
      return core::fail(core::Fault::forbidden,
                        "A worker cannot record the fact " + name + " there.");
    }
    if (!role.sees_fact(name)) {
      return core::fail(core::Fault::forbidden,
                        "The fact " + name + " is outside the context of the task's role.");
    }
    const auto value = worker_value(name, given);
    if (!value) return std::unexpected(value.error());
    facts[name] = {*value, {{Source::Kind::worker, *value}}};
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

core::Result<Proposal> worker_proposal(core::Json result, const roles::Role& role) {
  const auto proposed = result.value("quayside", core::Json::object());
  if (const auto fits = worker_facts_schema().check(proposed, "quayside"); !fits)
    return std::unexpected(fits.error());
  result.erase("quayside");
  auto whole = worker_facts(proposed.value("facts", core::Json::object()), false, role);
  if (!whole) return std::unexpected(whole.error());
  Proposal proposal{.output = std::move(result), .facts = std::move(*whole)};
  for (const auto& move : proposed.value("moves", core::Json::array())) {
    auto facts = worker_facts(move["facts"], true, role);
    if (!facts) return std::unexpected(facts.error());
    proposal.moves.push_back({std::move(*facts), move.value("move_id", core::Id{0})});
  }
  return proposal;
}

}  // namespace executors
