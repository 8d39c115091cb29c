#include "workflow_runtime/feel/expression.hpp"

#include <gmock/gmock.h>

namespace workflow_runtime {
namespace {

using testing::HasSubstr;

std::string value_of(const std::string& source) {
  const auto variables = core::Json::parse(
      R"({"n": 2, "fee": 0.1, "box": {"seal": "A1"}, "boxes": [{"kg": 3}, {"kg": 5}], "none": [], "free days": 4})");
  const auto expression = Expression::parse(source);
  if (!expression) return expression.error().message;
  const auto variable = [&](const auto& name) {
    return variables.contains(name) ? &variables[name] : nullptr;
  };
  const auto value =
      expression->evaluate({variable, core::from_unix_ms(1'798'912'800'000), "Asia/Ho_Chi_Minh"});
  return value ? value->dump() : value.error().message;
}

TEST(Feel, CountsInDecimals) {
  EXPECT_EQ(value_of("=fee + 0.2 = 0.3"), "true");
  EXPECT_EQ(value_of("=[9 / 3, 1 / 0, decimal(2.345, 2), round half up(-2.5, 0), 2 ** 10]"),
            "[3,null,2.34,-3,1024]");
}

TEST(Feel, WorksOnListsAndContexts) {
  EXPECT_EQ(value_of("plain"), R"("plain")");
  EXPECT_EQ(value_of("=[sum(boxes.kg), boxes[kg > 4], boxes[-1].kg, free days * n]"),
            R"([8,[{"kg":5}],5,8])");
  EXPECT_EQ(value_of("={f: function(k) if k = 0 then 1 else k * f(k - 1), n: n + f(5)}.n"), "122");
  EXPECT_EQ(
      value_of(
          "=[every b in boxes satisfies b.kg in [3..5), sort(boxes.kg, function(a, b) a > b)]"),
      "[false,[5,3]]");
  EXPECT_EQ(
      value_of(R"x(=upper case(substring("số chì", -3)) + replace("a-1", "(\w)-(\d)", "$2$1"))x"),
      R"("CHÌ1a")");
  EXPECT_EQ(value_of("=[overlaps([1..5), [5..8]), overlaps before([1..5], [3..8]), during(5, "
                     "(1..5]), starts(1, (1..5])]"),
            "[false,true,true,false]");
}

TEST(Feel, KnowsTheTenantsDayAndTheCalendar) {
  EXPECT_EQ(value_of("=today()"), R"("2027-01-03")");
  EXPECT_EQ(
      value_of(
          R"(=[date("2028-01-31") + @"P1M", @"2027-01-02" - @"2026-12-31", week of year(@"2027-01-02")])"),
      R"(["2028-02-29","P2D",53])");
}

TEST(Feel, TheUnknownIsNullAndLogicHasThreeValues) {
  EXPECT_EQ(value_of(R"(=[missing.deeper, n < "3"])"), "[null,null]");
  EXPECT_EQ(value_of("=[missing and false, missing and true, missing or true, missing = null]"),
            "[false,null,true,true]");
}

TEST(Feel, SaysWhatItExpected) {
  EXPECT_EQ(value_of("=n >"), "expected a value at the end");
  EXPECT_EQ(value_of("=n 3"), R"(expected an operator at "3")");
  EXPECT_EQ(value_of("=summ(boxes)"), "there is no function summ()");
}

TEST(Feel, StopsAtItsLimits) {
  std::string sum = "=1";
  for (int i = 0; i < 5000; ++i) sum += "+1";
  for (const auto& deep : {"=" + std::string(50'000, '('), "=" + std::string(50'000, '-'), sum,
                           "${" + std::string(50'000, '(')}) {
    EXPECT_THAT(value_of(deep), HasSubstr("limit of 400 levels"));
  }
  EXPECT_THAT(value_of("={f: function() f(), r: f()}"), HasSubstr("recurses over 1,000 deep"));
  std::string iterators = "a in [1]";
  for (int i = 0; i < 300; ++i) iterators += ", a in [1]";
  EXPECT_THAT(value_of("={f: function() for " + iterators + " return f(), r: f()}"),
              HasSubstr("recurses over 1,000 deep"));
  EXPECT_THAT(value_of("=count(for i in 1..999999999 return i)"), HasSubstr("1,000,000 steps"));
  EXPECT_THAT(value_of("={f: function(x) f([x, x]), r: f(1)}"), HasSubstr("4 MB"));
  EXPECT_THAT(value_of("={f: function(x) f([x]), r: f(1)}"), HasSubstr("nested over 100 deep"));
}

TEST(Juel, RunsOnTheSameEvaluator) {
  EXPECT_EQ(value_of("${n * 2 + 1 > 4 && box.seal == 'A1' ? boxes[0]['kg'] : -1}"), "3");
  EXPECT_EQ(value_of("#{!missing and missing == null and box.seal != 3 and empty none}"), "true");
  EXPECT_EQ(value_of("${-7 % 3} of ${boxes.size()}, ${execution.getVariable('n') div 4}"),
            R"("-1 of 2, 0.5")");
  EXPECT_THAT(value_of("${orders.check(n)}"), HasSubstr("check() is a Java method"));
}

}  // namespace
}  // namespace workflow_runtime
