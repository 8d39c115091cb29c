#include "workflow_runtime/model/reader.hpp"

#include <gmock/gmock.h>

#include "tests/support/bpmn.hpp"

namespace workflow_runtime {
namespace {

using support::flows;
using support::process;
using support::task;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> findings(const std::string& xml) {
  Diagnostics found;
  const bool runs = read_bpmn(xml, found).has_value();
  std::vector<std::string> lines;
  for (const auto& [severity, line, element, message] : found) {
    lines.push_back(
        fmt::format("{} {} {} {}", runs ? "warning" : "refused", line, element, message));
  }
  return lines;
}

TEST(Reader, NamesTheElementAndLine) {
  EXPECT_THAT(findings(process("p", "<startEvent id='s'/>\n<complexGateway id='g'/>")),
              ElementsAre("refused 5 g is a complexGateway, which the engine does not run"));
  EXPECT_THAT(findings("<a>\n<b>\n</a>"), ElementsAre(HasSubstr("refused 3  the file is not XML")));
  EXPECT_THAT(findings(process("p", "<startEvent id='s'/>" + flows({"s", "nowhere"}))),
              ElementsAre(HasSubstr("s-nowhere must join two elements")));
}

TEST(Reader, AWorkflowHasExactlyOneRole) {
  const auto body = "<startEvent id='s'/>" + task("t") + flows({"s", "t"});
  EXPECT_THAT(findings(process("p", body)), ElementsAre());
  EXPECT_THAT(findings(process("p", body, "")), ElementsAre(HasSubstr("needs an owning role")));
  EXPECT_THAT(findings(process("p", body, "a,b")), ElementsAre(HasSubstr("has several roles")));
}

TEST(Reader, WarnsOfWhatIsNeverReached) {
  EXPECT_THAT(findings(process("p", "<startEvent id='s'/>" + task("t"))),
              ElementsAre("warning 4 t has no incoming flow, so it is never reached"));
}

TEST(Reader, RefusesWhatIsPastALimit) {
  std::string nested;
  for (int i = 0; i < 5000; ++i) nested += fmt::format("<subProcess id='s{}'>", i);
  for (int i = 0; i < 5000; ++i) nested += "</subProcess>";
  EXPECT_THAT(findings(process("p", nested)), Contains(HasSubstr("nests deeper than 50")));
  EXPECT_THAT(findings(std::string(6'000'000, ' ')), ElementsAre(HasSubstr("limit of 5 MB")));
}

}  // namespace
}  // namespace workflow_runtime
