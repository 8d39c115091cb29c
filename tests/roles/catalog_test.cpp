#include <gmock/gmock.h>

#include "roles/tool_broker.hpp"

namespace roles {
namespace {

using core::Json;
using testing::HasSubstr;

TEST(ToolBroker, GrantsOnlyWhatTheRoleHasAndTheTaskDeclares) {
  const auto catalog = Catalog::parse(R"({
    "roles": {"field": {"capabilities": ["photos.read", "sheet.write"]}},
    "tasks": {"read": {"executor": "model", "capabilities": ["photos.read"]},
              "tell": {"executor": "code", "capabilities": ["chat.write"]}}})")
                           .value();
  const auto broker = ToolBroker::admit(catalog, "field", "read").value();
  EXPECT_TRUE(broker.grant("photos.read"));
  EXPECT_EQ(broker.grant("sheet.write").error().fault, core::Fault::forbidden);
  EXPECT_EQ(ToolBroker::admit(catalog, "field", "tell").error().message,
            "The role field lacks the capability chat.write, which tell needs.");
  EXPECT_FALSE(ToolBroker::admit(catalog, "nobody", "read"));
}

TEST(Catalog, NamesTheTaskThatIsWrong) {
  const auto catalog = Catalog::parse(R"({"roles": {}, "tasks": {
    "t": {"executor": "code", "input": {"properties": {"a": {"pattern": "x"}}}}}})");
  EXPECT_EQ(catalog.error().message, "In the task t: A schema cannot use \"pattern\" like that.");
}

TEST(Schema, NamesThePlaceThatDoesNotFit) {
  const auto schema = Schema::parse(Json::parse(R"({
    "required": ["boxes"], "additionalProperties": false,
    "properties": {"boxes": {"type": "array", "maxItems": 2, "items": {"type": "string", "maxLength": 3}},
                   "how": {"enum": ["a", "b"]}}})"))
                          .value();
  const auto misfit = [&](const char* json) {
    const auto fits = schema.check(Json::parse(json), "answer");
    return fits ? "" : fits.error().message;
  };
  EXPECT_EQ(misfit(R"({"boxes": ["chì"], "how": "a"})"), "");
  EXPECT_EQ(misfit("{}"), "answer needs \"boxes\".");
  EXPECT_EQ(misfit(R"({"boxes": ["a", 1]})"), "answer.boxes[1] must be of type \"string\".");
  EXPECT_THAT(misfit(R"({"boxes": ["long"]})"), HasSubstr("over 3 characters"));
  EXPECT_THAT(misfit(R"({"boxes": ["", "", ""]})"), HasSubstr("over 2 items"));
  EXPECT_THAT(misfit(R"({"boxes": [], "how": "c"})"), HasSubstr("must be one of"));
  EXPECT_THAT(misfit(R"({"boxes": [], "x": 1})"), HasSubstr("no member \"x\""));
  EXPECT_THAT(schema.properties(), testing::ElementsAre("boxes", "how"));
}

}  // namespace
}  // namespace roles
