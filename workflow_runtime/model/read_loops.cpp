#include <re2/re2.h>

#include "workflow_runtime/model/bpmn_file.hpp"

namespace workflow_runtime {
namespace {

std::optional<Expression> feel_in(BpmnFile& file, XmlNode node, const std::string& source) {
  return file.expression(node, source, Expression::Bare::feel);
}

Loop read_standard_loop(BpmnFile& file, XmlNode node) {
  Loop loop{.condition = feel_in(file, node.parent(), text_of(child(node, "loopCondition"))),
            .tests_before = flag(node, "testBefore"),
            .count = feel_in(file, node.parent(), attribute(node, "loopMaximum"))};
  if (!loop.condition && !loop.count)
    file.refuse(node.parent(), "loops with no condition and no maximum");
  return loop;
}

void read_notices(BpmnFile& file, XmlNode node, Loop& loop) {
  const auto add = [&](const std::string& condition, XmlNode definition) {
    auto when = feel_in(file, node.parent(), condition);
    auto trigger = read_trigger(file, definition);
    if (when && trigger) loop.notices.push_back({std::move(*when), std::move(*trigger)});
  };
  const auto behaviour = attribute(node, "behavior");
  // The standard's "None" means after each iteration.
  if (behaviour == "None") add("true", file.root_element(attribute(node, "noneBehaviorEventRef")));
  if (behaviour == "One") {
    add("numberOfCompletedInstances = 1",
        file.root_element(attribute(node, "oneBehaviorEventRef")));
  }
  if (behaviour != "Complex") return;
  for (const auto rule : children(node, "complexBehaviorDefinition")) {
    for (const auto definition : child(rule, "event"))
      add(text_of(child(rule, "condition")), definition);
  }
}

Loop read_multi_instance(BpmnFile& file, XmlNode node) {
  const auto owner = node.parent();
  const auto zeebe = extension(node, "loopCharacteristics");
  const auto standard_collection = text_of(child(node, "loopDataInputRef"));
  const auto output = first_of(
      {attribute(zeebe, "outputElement"), attribute(child(node, "outputDataItem"), "name")});
  Loop loop{.type = flag(node, "isSequential") ? Loop::Type::sequential : Loop::Type::parallel,
            .condition = feel_in(file, owner, text_of(child(node, "completionCondition"))),
            .count = feel_in(file, owner, text_of(child(node, "loopCardinality"))),
            .collection = feel_in(
                file, owner,
                first_of({attribute(zeebe, "inputCollection"), attribute(node, "collection"),
                          standard_collection.empty() ? "" : "`" + standard_collection + "`"})),
            .item = first_of({attribute(zeebe, "inputElement"), attribute(node, "elementVariable"),
                              attribute(child(node, "inputDataItem"), "name")}),
            .index = attribute(node, "elementIndexVariable"),
            .output = feel_in(file, owner, output),
            .output_collection = first_of(
                {attribute(zeebe, "outputCollection"), text_of(child(node, "loopDataOutputRef"))})};
  static const RE2 path(R"(=?\s*([\pL_]\w*)(?:\.[\w.]+)?\s*)");
  RE2::FullMatch(output, path, &loop.output_variable);
  if (!loop.count && !loop.collection)
    file.refuse(owner, "is a multi-instance with no count and no collection");
  read_notices(file, node, loop);
  return loop;
}

}  // namespace

void read_loop(BpmnFile& file, XmlNode node, Element& element) {
  if (const auto standard = child(node, "standardLoopCharacteristics")) {
    element.loop = read_standard_loop(file, standard);
  } else if (const auto multiple = child(node, "multiInstanceLoopCharacteristics")) {
    element.loop = read_multi_instance(file, multiple);
  }
}

}  // namespace workflow_runtime
