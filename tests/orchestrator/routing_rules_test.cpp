// The format of routing rules, on small sets in a made-up language.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/json.hpp"
#include "orchestrator/routing/route.hpp"

namespace orchestrator {
namespace {

using testing::HasSubstr;

core::Json rules_with(const core::Json& changes) {
  auto source = core::Json::parse(R"({
    "spellings": {"box": ["bx"]},
    "terms": {"colour": ["red", "{dark} blue"], "dark": "dark | deep"},
    "grammar": {"negation": "nix", "not_yet": "soon", "hedges": "perhaps",
                "question": "eh $", "idioms": "box office"},
    "rules": [{"id": "mine", "intent": "incident", "when": "box"}]})");
  source["rules"][0].update(changes);
  return source;
}

bool rule_fires(const core::Json& changes, std::string_view text) {
  return !route_text(Rules::parse(rules_with(changes).dump()).value(), text).intents.empty();
}

std::string refusal_of(const core::Json& source) {
  const auto rules = Rules::parse(source.dump());
  return rules ? "accepted" : rules.error().message;
}

TEST(RoutingRules, EachPartOfAPatternMatchesWhatItShould) {
  struct Example {
    const char* pattern;
    const char* fits;
    const char* does_not_fit;
  };
  for (const auto& [pattern, fits, does_not_fit] : std::initializer_list<Example>{
           {"big box", "a BIG bx", "big, box"},
           {"box", "box shop", "box office"},
           {"(big | small) [old] box", "small old box", "big new box"},
           {"{colour} box", "deep blue box", "blue box"},
           {"big .. box", "big a b c box", "big a b c d box"},
           {"big .. box", "big a box", "big nix box"},
           {"big ... box", "big a nix c d e box", "box big"},
           {"^ box $", "well. box", "well box"},
           {"box !(.. red)", "box blue", "box is red"},
           {"box <container> <number>", "box cont QSDU 482913 8 2", "box 4829138 2"},
           {"chì", "so chi", "gửi chị"},
           {"hủy", "huỷ", "hụy"},
           {"=chì", "chì", "chi"},
           {"chì | chi tiêu", "so chi", "đã chi rồi"}}) {
    EXPECT_TRUE(rule_fires({{"when", pattern}}, fits)) << pattern << " on " << fits;
    EXPECT_FALSE(rule_fires({{"when", pattern}}, does_not_fit))
        << pattern << " on " << does_not_fit;
  }
}

TEST(RoutingRules, AMoodChoosesItsClauses) {
  const auto fired = [](const char* mood) {
    std::string marks;
    for (const auto* text : {"box", "soon the box", "box perhaps", "nix the box", "box eh", "box?"})
      marks += rule_fires({{"mood", mood}}, text) ? 'x' : '-';
    return marks;
  };
  EXPECT_EQ(fired("fact"), "x-----");
  EXPECT_EQ(fired("statement"), "xxx---");
  EXPECT_EQ(fired("question"), "----xx");
  EXPECT_EQ(fired("any"), "xxxxxx");
}

TEST(RoutingRules, ConditionsHoldForTheClauseOrTheMessage) {
  EXPECT_FALSE(rule_fires({{"unless", "red"}}, "red box"));
  EXPECT_TRUE(rule_fires({{"unless", "red"}}, "red, box"));
  EXPECT_FALSE(rule_fires({{"message_unless", "red"}}, "red, box"));
  EXPECT_TRUE(rule_fires({{"message_with", "red"}}, "red, box"));
  EXPECT_FALSE(rule_fires({{"message_with", "red"}}, "box"));
}

TEST(RoutingRules, AnErrorNamesItsRuleAndItsCause) {
  const std::vector<std::pair<core::Json, std::string>> faults = {
      {{{"when", "(box"}}, "\")\" is missing"},
      {{{"when", "box]"}}, "Nothing opens"},
      {{{"when", "box |"}}, "empty"},
      {{{"when", "box !"}}, "not one word"},
      {{{"when", "d/o"}}, "not one word"},
      {{{"when", "{color}"}}, "no term {color}"},
      {{{"when", "<box>"}}, "no kind of reference"},
      {{{"when", "@mine"}}, "no earlier rule"},
      {{{"when", std::string(5000, '(')}}, "nest too deeply"},
      {{{"when", 7}}, "must be string"},
      {{{"unles", "red"}}, "\"unles\" is not one of"},
      {{{"intent", "party"}}, "no intent \"party\""},
      {{{"intent", "billing"}, {"detail", "owed"}}, "not one of: paid"},
      {{{"mood", "sad"}}, "The mood must be"}};
  for (const auto& [changes, cause] : faults)
    EXPECT_THAT(refusal_of(rules_with(changes)),
                AllOf(HasSubstr("In the rule mine: "), HasSubstr(cause)));
}

TEST(RoutingRules, RulesThatWouldTakeLongAreRefused) {
  auto source = rules_with(core::Json::object());
  source["terms"]["dark"] = "{colour}";
  EXPECT_THAT(refusal_of(source), HasSubstr("a term uses itself"));

  source["terms"] = {{"t10", "a a"}};
  for (int term = 11; term < 60; ++term)
    source["terms"][fmt::format("t{}", term)] = fmt::format("{{t{0}}} {{t{0}}}", term - 1);
  EXPECT_THAT(refusal_of(source), HasSubstr("With their terms written out"));

  source["about"] = std::string(300'000, 'a');
  EXPECT_THAT(refusal_of(source), HasSubstr("256 KB"));
}

}  // namespace
}  // namespace orchestrator
