#include "orchestrator/routing/rules.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include <fmt/format.h>

#include "core/base/json.hpp"
#include "core/base/text.hpp"

namespace orchestrator {
namespace {

constexpr std::size_t rules_bytes_max = std::size_t{256} * 1024;

// The processes know these and no others. Each list has a space on both sides of each detail.
const std::map<std::string, std::string_view, std::less<>> intent_details = {
    {"new_order", ""},
    {"order_change", " rolled return_depot "},
    {"order_cancel", ""},
    {"dispatch", " change "},
    {"cont_seal", ""},
    {"milestone", " arrived picked_up stuffed gated_in delivered returned "},
    {"correction", " swap "},
    {"incident", ""},
    {"document", " release delivery_order si vgm customs "},
    {"expense", " lift_on lift_off lift storage repair deposit waiting fuel toll advance "},
    {"billing", " paid "},
    {"question", " status cutoff free_time return_depot "},
    {std::string(no_intent), ""}};

// Each member throws with the cause, and `place` then says where it lies.
class RulesReader {
 public:
  std::string place = "the rules";

  Rules read(const core::Json& source) {
    allow_only(source, " about spellings terms grammar rules ");
    name_mentions();
    read_words(source.value("spellings", core::Json::object()),
               source.value("terms", core::Json::object()));
    place = "the grammar";
    read_grammar(source.value("grammar", core::Json::object()));
    place = "the rules";
    rules_.any_intent = rules_.vocabulary.add_name("@any");
    for (const auto& rule : source.at("rules").get_ref<const core::Json::array_t&>()) {
      place = fmt::format("rule number {}", rules_.rules.size() + 1);
      place = "the rule " + rule.at("id").get<std::string>();
      rules_.rules.push_back(read_rule(rule));
    }
    return std::move(rules_);
  }

 private:
  static void require_among(const std::string& name, std::string_view names) {
    if (name.contains(' ') || !names.contains(" " + name + " "))
      throw std::invalid_argument(
          fmt::format("\"{}\" is not one of: {}.", name, core::trim(names)));
  }

  // A misspelt key would otherwise drop a condition unnoticed.
  static void allow_only(const core::Json& object, std::string_view keys) {
    for (const auto& [key, value] : object.get_ref<const core::Json::object_t&>())
      require_among(key, keys);
  }

  // A list of patterns is a choice among them.
  static std::string pattern_text(const core::Json& pattern) {
    if (!pattern.is_array()) return pattern.get<std::string>();
    return fmt::to_string(fmt::join(pattern.get<std::vector<std::string>>(), " | "));
  }

  Pattern pattern_at(const core::Json& object, const char* key) {
    return object.contains(key) ? rules_.vocabulary.parse(pattern_text(object[key])) : Pattern{};
  }

  void name_mentions() {
    using enum intake::Kind;
    const std::map<intake::Kind, const char*> names = {
        {booking, "<booking>"},     {likely_booking, "<booking>"},
        {container, "<container>"}, {seal, "<seal>"},
        {plate, "<plate>"},         {plate_ending, "<plate>"},
        {amount, "<amount>"},       {weight, "<weight>"},
        {quantity, "<quantity>"},   {date, "<date>"},
        {other, "<code>"},          {doubtful_booking, "<code>"},
        {unrelated, "<unrelated>"}};
    for (const auto& [kind, name] : names) rules_.mentions[kind] = rules_.vocabulary.add_name(name);
    rules_.digits = rules_.vocabulary.add_name("<number>");
    rules_.withdrawn = rules_.vocabulary.add_name("<withdrawn>");
  }

  void read_words(const core::Json& spellings, const core::Json& terms) {
    for (const auto& [word, others] : spellings.items()) {
      place = "the spellings of " + word;
      for (const auto& typed : others.get<std::vector<std::string>>())
        rules_.vocabulary.add_spelling(typed, word);
    }
    for (const auto& [name, pattern] : terms.items()) {
      place = "the term " + name;
      rules_.vocabulary.add_term(name, pattern_text(pattern));
    }
    for (const auto& [name, pattern] : terms.items()) {
      place = "the term " + name;
      rules_.vocabulary.parse("{" + name + "}");
    }
  }

  void read_grammar(const core::Json& source) {
    allow_only(
        source,
        " breaks idioms negation not_yet hedges question request work yes yes_signs no no_signs ");
    const auto part = [&](const char* key) {
      place = fmt::format("the grammar's {}", key);
      return pattern_at(source, key);
    };
    const auto reply = [&](const char* key, const char* signs) {
      return Grammar::Reply{part(key), source.value(signs, std::vector<std::string>())};
    };
    rules_.grammar = {{},
                      part("idioms"),
                      part("negation"),
                      part("not_yet"),
                      part("hedges"),
                      part("question"),
                      part("request"),
                      part("work"),
                      reply("yes", "yes_signs"),
                      reply("no", "no_signs")};
    place = "the grammar's breaks";
    for (const auto& pair : source.value("breaks", core::Json::array())) {
      allow_only(pair, " after before ");
      rules_.grammar.breaks.push_back({pattern_at(pair, "after"), pattern_at(pair, "before")});
    }
  }

  // One name, or a list of {"is", "when"}.
  std::vector<Rule::Detail> read_details(const core::Json& source, std::string_view known) {
    std::vector<Rule::Detail> details;
    for (const auto& detail :
         source.is_array() ? source : core::Json::array({{{"is", source}, {"when", "^"}}})) {
      allow_only(detail, " is when ");
      details.push_back(
          {detail.at("is"), rules_.vocabulary.parse(pattern_text(detail.at("when")))});
      require_among(details.back().name, known);
    }
    return details;
  }

  Rule read_rule(const core::Json& source) {
    static const std::map<std::string, Rule::Mood> moods = {{"statement", Rule::Mood::statement},
                                                            {"fact", Rule::Mood::fact},
                                                            {"question", Rule::Mood::question},
                                                            {"any", Rule::Mood::any}};
    allow_only(source, " id about intent detail mood when unless message_with message_unless ");
    Rule rule{source.at("id"), source.at("intent")};
    const auto details = intent_details.find(rule.intent);
    const auto mood = moods.find(source.value("mood", "statement"));
    if (!ids_.insert(rule.id).second || intent_details.contains(rule.id) || rule.id == "any")
      throw std::invalid_argument("An intent or another rule has that name.");
    if (details == intent_details.end())
      throw std::invalid_argument(fmt::format("There is no intent \"{}\".", rule.intent));
    if (mood == moods.end())
      throw std::invalid_argument("The mood must be statement, fact, question or any.");
    if (!source.contains("when")) throw std::invalid_argument("It needs a \"when\".");
    if (source.contains("detail")) rule.details = read_details(source["detail"], details->second);
    rule.mood = mood->second;
    rule.when = pattern_at(source, "when");
    rule.unless = pattern_at(source, "unless");
    rule.message_with = pattern_at(source, "message_with");
    rule.message_unless = pattern_at(source, "message_unless");
    rule.id_symbol = rules_.vocabulary.add_name("@" + rule.id);
    rule.intent_symbol = rules_.vocabulary.add_name("@" + rule.intent);
    return rule;
  }

  Rules rules_;
  std::set<std::string> ids_;
};

}  // namespace

core::Result<Rules> Rules::parse(std::string_view json) {
  if (json.size() > rules_bytes_max)
    return core::fail(core::Fault::too_large, "Routing rules may take up to 256 KB.");
  const auto source = core::parse_json_object(json);
  if (!source) return std::unexpected(source.error());
  RulesReader reader;
  try {
    return reader.read(*source);
  } catch (const std::exception& refusal) {
    return core::fail(core::Fault::invalid, "In " + reader.place + ": " + refusal.what());
  }
}

}  // namespace orchestrator
