#include "workflow_runtime/model/checker.hpp"

#include <algorithm>
#include <set>

namespace workflow_runtime {
namespace {

// Which triggers the standard allows where.
std::set<Trigger::Type> allowed_triggers(const Element& element) {
  using enum Trigger::Type;
  switch (element.kind) {
    case Kind::start_event:
      if (element.scope->kind == Kind::process) return {message, timer, signal, conditional};
      if (element.scope->kind != Kind::event_sub_process) return {};
      return {message, timer, signal, conditional, error, escalation, compensation};
    case Kind::catch_event:
      return {message, timer, signal, conditional, link};
    case Kind::boundary_event:
      return {message, timer, signal, conditional, error, escalation, compensation, cancel};
    case Kind::throw_event:
      return {message, signal, escalation, compensation, link};
    case Kind::end_event:
      return {message, signal, escalation, compensation, error, terminate, cancel};
    default:
      return {message};
  }
}

class Checker {
 public:
  Checker(const Definition& definition, Diagnostics& found)
      : definition_(definition), found_(found) {}

  void check(const Element& element) {
    element_ = &element;
    check_flows(element);
    check_catchers(element.boundary_events);
    for (const auto& trigger : element.triggers) check_trigger(element, trigger);
    if (is_scope(element.kind)) check_scope(element);
    if (element.kind == Kind::event_gateway) check_event_gateway(element);
    require(!element.triggers.empty() ||
                (element.kind != Kind::catch_event && element.kind != Kind::boundary_event),
            "catches nothing");
    require(
        element.kind == Kind::user_task ||
            std::ranges::all_of(element.listeners,
                                [](const Listener& l) { return l.event <= Listener::Event::end; }),
        "has a task listener, but is no user task");
  }

  void check_role() {
    element_ = &definition_.root();
    require(definition_.role.find_first_of(" ,;") == std::string::npos,
            "has several roles; a workflow has exactly one");
    if (const auto* task = needs_role(definition_)) {
      require(!definition_.role.empty(), "has no role, which it needs to own " + task->id);
    }
  }

 private:
  void require(bool holds, std::string message) {
    if (!holds)
      found_.push_back(
          {Diagnostic::Severity::error, element_->line, element_->id, std::move(message)});
  }

  void check_flows(const Element& element) {
    const auto kind = element.kind;
    const bool stands_apart = kind == Kind::event_sub_process || element.is_for_compensation;
    const bool links = element.trigger(Trigger::Type::link) != nullptr;
    if (stands_apart || kind == Kind::start_event || kind == Kind::boundary_event ||
        element.instantiates) {
      require(
          element.incoming.empty() ||
              (element.instantiates && element.incoming.front()->source->kind == Kind::start_event),
          "cannot have an incoming flow");
    }
    if (stands_apart || kind == Kind::end_event || (links && kind == Kind::throw_event)) {
      require(element.outgoing.empty(), "cannot have an outgoing flow");
    }
    require(!element.loop || kind != Kind::event_sub_process, "cannot loop");
    require(!element.is_for_compensation || element.boundary_events.empty(),
            "compensates, so it cannot have a boundary event");
    require(element.outgoing.size() * element.completion_quantity <= 1000,
            "would send out over 1,000 tokens at once");
  }

  void check_trigger(const Element& element, const Trigger& trigger) {
    using enum Trigger::Type;
    require(allowed_triggers(element).contains(trigger.type),
            "has an event definition that BPMN does not allow there");
    const bool throws = element.kind == Kind::throw_event || element.kind == Kind::end_event;
    const bool is_named = !trigger.name.source().empty();
    if (trigger.type == message || trigger.type == signal) {
      require(is_named || !element.job_type.empty(), "names no message or signal");
    } else if (trigger.type == error || trigger.type == escalation) {
      require(throws || trigger.name.literal(), "must catch a fixed code, not an expression");
      require(throws || trigger.type != error || element.interrupts,
              "catches an error, so it must interrupt");
    } else if (trigger.type == link) {
      require(!throws || element.link != nullptr, "links to no catch event of its scope");
    } else if (trigger.type == cancel) {
      const auto* transaction = throws ? element.scope : element.host;
      require(transaction != nullptr && transaction->kind == Kind::transaction,
              "cancels, so it must belong to a transaction");
      require(element.interrupts, "catches a cancellation, so it must interrupt");
    } else if (trigger.type == compensation) {
      require(element.host == nullptr || element.host->compensation != nullptr,
              "has no association to a compensation activity");
      require(!throws || !is_named || definition_.elements.contains(trigger.name.source()),
              "compensates an activity that the process does not have");
    }
  }

  // Of the catchers of one scope or activity, only one may win.
  void check_catchers(const std::vector<const Element*>& catchers) {
    std::set<std::pair<Trigger::Type, std::string>> seen;
    for (const auto* catcher : catchers) {
      for (const auto& trigger : catcher->triggers) {
        const auto type = trigger.type;
        if (type == Trigger::Type::error || type == Trigger::Type::escalation ||
            type == Trigger::Type::link || type == Trigger::Type::compensation ||
            type == Trigger::Type::cancel) {
          require(seen.emplace(type, trigger.name.source()).second,
                  "catches the same thing twice, the second time in " + catcher->id);
        }
      }
    }
  }

  void check_scope(const Element& scope) {
    std::vector<const Element*> catchers;
    int starts = 0;
    int plain_starts = 0;
    for (const auto* inner : scope.children) {
      if (inner->kind == Kind::event_sub_process && inner->start_event() != nullptr)
        catchers.push_back(inner->start_event());
      if (inner->kind == Kind::catch_event) catchers.push_back(inner);
      starts += static_cast<int>(inner->kind == Kind::start_event);
      plain_starts += static_cast<int>(inner->kind == Kind::start_event && inner->triggers.empty());
    }
    check_catchers(catchers);
    if (scope.kind == Kind::event_sub_process) {
      return require(starts == 1 && plain_starts == 0,
                     "needs exactly one start event, with a trigger");
    }
    require(plain_starts <= 1, "has several plain start events, so it is unclear where it starts");
    require(scope.kind != Kind::ad_hoc_sub_process || starts == 0,
            "is ad hoc, so it cannot have a start event");
  }

  void check_event_gateway(const Element& gateway) {
    require(!gateway.outgoing.empty(), "has no event to wait for");
    for (const auto* flow : gateway.outgoing) {
      const auto& target = *flow->target;
      require((target.kind == Kind::catch_event || target.kind == Kind::receive_task) &&
                  !target.loop && target.trigger(Trigger::Type::link) == nullptr,
              "leads to " + target.id + ", which is no catch event or receive task");
    }
  }

  const Definition& definition_;
  Diagnostics& found_;
  const Element* element_ = nullptr;
};

}  // namespace

const Element* needs_role(const Definition& definition) {
  for (const auto& [id, element] : definition.elements) {
    if (is_task(element.kind) || !element.job_type.empty() || !element.listeners.empty())
      return &element;
  }
  return nullptr;
}

void check_definition(const Definition& definition, Diagnostics& found) {
  if (definition.elements.empty()) return;
  Checker checker(definition, found);
  checker.check_role();
  for (const auto& [id, element] : definition.elements) checker.check(element);
}

}  // namespace workflow_runtime
