#include "workflow_runtime/model/checker.hpp"

#include <algorithm>

namespace workflow_runtime {
namespace {

class Checker {
 public:
  Checker(const Definition& definition, Diagnostics& found)
      : definition_(definition), found_(found) {}

  void check(const Element& element) {
    check_flows(element);
    switch (element.kind) {
      case Kind::process:
      case Kind::sub_process:
        return check_scope(element, Trigger::Type::none);
      case Kind::event_sub_process:
        return check_scope(element, Trigger::Type::message);
      case Kind::call_activity:
        return require(!element.calls.empty(), element, "names no process to call");
      case Kind::service_task:
      case Kind::user_task:
        require(!element.calls.empty(), element, "names no task type");
        return require(!definition_.role.empty(), element,
                       "is a task, so its process needs an owning role");
      case Kind::catch_event:
        return require(element.trigger.type == Trigger::Type::message, element,
                       "can only catch a message");
      case Kind::boundary_event:
        return require(element.trigger.type == Trigger::Type::error, element,
                       "can only catch an error");
      case Kind::end_event:
        return require(element.trigger.type != Trigger::Type::message, element,
                       "can only throw an error");
      case Kind::exclusive_gateway:
        return advise(
            element.outgoing.size() < 2 || std::ranges::any_of(element.outgoing, &Flow::is_default),
            element, "has no default flow, so it fails when no condition holds");
      case Kind::start_event:
      case Kind::parallel_gateway:
        return;
    }
  }

 private:
  void require(bool holds, const Element& element, const char* message) {
    if (!holds) found_.push_back({Diagnostic::Severity::error, element.line, element.id, message});
  }

  void advise(bool holds, const Element& element, const char* message) {
    if (!holds)
      found_.push_back({Diagnostic::Severity::warning, element.line, element.id, message});
  }

  void check_scope(const Element& scope, Trigger::Type start) {
    const auto starts = std::ranges::count(scope.children, Kind::start_event, &Element::kind);
    require(starts == 1, scope, "needs exactly one start event");
    if (starts != 1) return;
    require(scope.start_event()->trigger.type == start, *scope.start_event(),
            start == Trigger::Type::none ? "must be a plain start event" : "must catch a message");
  }

  void check_flows(const Element& element) {
    const auto kind = element.kind;
    if (kind == Kind::process || kind == Kind::event_sub_process || kind == Kind::start_event ||
        kind == Kind::boundary_event) {
      require(element.incoming.empty(), element, "cannot have an incoming flow");
    } else {
      advise(!element.incoming.empty(), element, "has no incoming flow, so it is never reached");
    }
    if (kind == Kind::end_event || kind == Kind::event_sub_process) {
      require(element.outgoing.empty(), element, "cannot have an outgoing flow");
    }
    const auto conditional = [](const Flow& flow) { return flow.condition || flow.is_default; };
    require(kind == Kind::exclusive_gateway || std::ranges::none_of(element.outgoing, conditional),
            element, "has a conditional flow, which only an exclusive gateway may have");
  }

  const Definition& definition_;
  Diagnostics& found_;
};

}  // namespace

void check_definition(const Definition& definition, Diagnostics& found) {
  Checker checker(definition, found);
  for (const auto& [id, element] : definition.elements) checker.check(element);
}

}  // namespace workflow_runtime
