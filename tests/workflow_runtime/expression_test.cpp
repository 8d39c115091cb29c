#include "workflow_runtime/feel/expression.hpp"

#include <gmock/gmock.h>

namespace workflow_runtime {
namespace {

std::string value_of(const std::string& source) {
  const auto variables = core::Json::parse(R"({"n": 2, "box": {"seal": "A1"}, "order": [1, 2]})");
  const auto expression = Expression::parse(source);
  if (!expression) return expression.error().message;
  return expression
      ->evaluate(
          [&](const auto& name) { return variables.contains(name) ? &variables[name] : nullptr; })
      .dump();
}

TEST(Expression, Evaluates) {
  EXPECT_EQ(value_of("plain"), R"("plain")");
  EXPECT_EQ(value_of(R"(= box.seal = "A1" and (n > 2 or n <= 2.0))"), "true");
  EXPECT_EQ(value_of("=[n, count(order), not(true), []]"), "[2,2,false,[]]");
}

TEST(Expression, TheUnknownIsNullAndLogicHasThreeValues) {
  EXPECT_EQ(value_of("=missing.deeper"), "null");
  EXPECT_EQ(value_of(R"(=n < "3")"), "null");
  EXPECT_EQ(value_of("=[missing and false, missing and true, missing or true, missing = null]"),
            "[false,null,true,true]");
}

TEST(Expression, SaysWhatItExpected) {
  EXPECT_EQ(value_of("=n >"), R"(expected a value at "")");
  EXPECT_EQ(value_of("=n n"), R"(expected an operator or the end at "n")");
  EXPECT_THAT(value_of("=" + std::string(100'000, '(')), testing::HasSubstr("at most 200 terms"));
}

}  // namespace
}  // namespace workflow_runtime
