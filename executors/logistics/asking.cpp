// Tasks that ask a model or an outside tool. What a model says is only ever shown to a person, and
// with no model, or a failing one, the work goes on without it.
#include "core/base/crypto.hpp"
#include "core/base/text.hpp"
#include "core/records/container_number.hpp"
#include "executors/logistics/calls.hpp"
#include "executors/logistics/tasks.hpp"

namespace executors {
namespace {

core::Json answer_schema(const core::Json& members) {
  auto required = core::Json::array();
  for (const auto& member : members.items()) required.push_back(member.key());
  return {{"type", "object"},
          {"required", required},
          {"additionalProperties", false},
          {"properties", members}};
}

core::Json text_member(const char* description) {
  return {{"type", "string"}, {"maxLength", 100}, {"description", description}};
}

core::Json count_member(const char* description, std::int64_t most) {
  return {{"type", "integer"}, {"minimum", 0}, {"maximum", most}, {"description", description}};
}

// A model can compute a check digit that it did not see, so its numbers are no source for a fact.
Proposal second_opinion(const Call& call) {
  const auto photos = report_of(call).photos;
  Proposal proposal{{{"second_opinion", nullptr}}};
  if (photos.empty()) return proposal;
  const auto answer = call.tools.ask_model(
      {"photos",
       "These are a driver's photos of a shipping container and its seal. Copy the numbers exactly "
       "as "
       "they are painted. Leave empty what you cannot read in full; never complete a number.",
       "",
       answer_schema({{"container", text_member("Four letters and seven digits")},
                      {"seal", text_member("The number on the bolt seal")}}),
       photos});
  if (!answer) return proposal;
  const auto container = core::compact(answer->at("container").get<std::string>());
  proposal.output["second_opinion"] = {
      {"container", core::has_container_shape(container) ? container : ""},
      {"seal", core::compact(answer->at("seal").get<std::string>())}};
  return proposal;
}

// What is read from each kind of paper, under the names of its task's form.
const std::map<std::string, core::Json>& paper_members() {
  constexpr const char* a_time = "As 2027-03-20 17:00";
  static const std::map<std::string, core::Json> all = {
      {"booking confirmation",
       {{"reference", text_member("The booking or B/L number")},
        {"type", text_member("The containers' type, as 40HC")},
        {"quantity", count_member("How many containers", core::booking_moves_max)},
        {"vessel", text_member("The vessel and voyage")},
        {"cut_off", text_member(a_time)},
        {"si_cut_off", text_member(a_time)}}},
      {"equipment interchange receipt",
       {{"container", text_member("Four letters and seven digits")}, {"at", text_member(a_time)}}},
      {"receipt",
       {{"amount", count_member("The total, in VND", core::amount_max)},
        {"name", text_member("What it is for")},
        {"container", text_member("Four letters and seven digits")}}}};
  return all;
}

// Null where the model did not know, or said what the form could not take.
core::Json paper_value(const Call& call, const std::string& name, const core::Json& said) {
  if (said == 0 || said == "") return nullptr;
  if (name == "container") {
    const auto number = core::compact(said.get<std::string>());
    return call.record.move_with(core::fact::container, number) == nullptr ? core::Json()
                                                                           : core::Json(number);
  }
  if (name != "at" && !name.ends_with("cut_off")) return said;
  const auto time = call.tools.pinned<Settings>().zone().parse(said);
  return time ? core::Json(core::iso(*time)) : core::Json();
}

// What people have typed stands. The model only fills the gaps.
Proposal read_paper(const Call& call) {
  const auto report = report_of(call);
  const std::string paper = call.input.at("paper");
  auto prefill = call.input.value("prefill", report.prefill);
  auto filled = core::Json::array();
  const auto answer = report.photos.empty()
                          ? core::fail(core::Fault::not_found, "")
                          : call.tools.ask_model(
                                {"papers",
                                 "This is a " + paper +
                                     " of a Vietnamese container trucking firm. Copy what it says. "
                                     "Give an empty text, or 0, for what it does not say.",
                                 "", answer_schema(paper_members().at(paper)), report.photos});
  const auto said = answer.value_or(core::Json::object());
  for (const auto& [name, given] : said.items()) {
    const auto value = paper_value(call, name, given);
    const bool is_list = name == "container" && said.contains("at");
    const std::string member = is_list ? "containers" : name;
    if (value.is_null() || prefill.contains(member)) continue;
    prefill[member] = is_list ? core::Json::array({value}) : value;
    filled.push_back(member);
  }
  return {{{"prefill", prefill}, {"read_by_model", filled}}};
}

core::Json tool_request(const Call& call) {
  return {{"link", call.input.at("server")},
          {"tool", call.input.at("tool")},
          {"arguments", call.input.value("arguments", core::Json::object())}};
}

Proposal ask_tool(const Call& call) {
  return {{{"result", or_refuse(call.tools.read("mcp", tool_request(call)))}}};
}

Proposal run_tool(const Call& call) {
  auto request = tool_request(call);
  request.update({{"role", call.role}, {"task", call.tools.task()}});
  return {.effects = {{"tool:" + core::new_secret(), "mcp", request["link"], request}}};
}

}  // namespace

void add_asking_tasks(Executors& all) {
  all.insert({{"second_opinion", second_opinion},
              {"read_paper", read_paper},
              {"ask_tool", ask_tool},
              {"run_tool", run_tool}});
}

}  // namespace executors
