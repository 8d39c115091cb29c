// A BPMN process as the engine runs it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "workflow_runtime/feel/expression.hpp"

namespace workflow_runtime {

// In families, which the tests below rely on.
enum class Kind {
  process,
  event_sub_process,
  sub_process,
  transaction,
  ad_hoc_sub_process,
  call_activity,

  plain_task,  // an abstract or manual task, which a token passes through
  job_task,
  user_task,
  script_task,
  send_task,
  receive_task,

  start_event,
  catch_event,
  boundary_event,
  throw_event,
  end_event,

  exclusive_gateway,
  parallel_gateway,
  inclusive_gateway,
  complex_gateway,
  event_gateway,
};

inline bool is_scope(Kind kind) { return kind <= Kind::ad_hoc_sub_process; }
inline bool is_task(Kind kind) { return kind >= Kind::plain_task && kind <= Kind::receive_task; }
inline bool is_activity(Kind kind) {
  return kind >= Kind::sub_process && kind <= Kind::receive_task;
}
inline bool is_gateway(Kind kind) { return kind >= Kind::exclusive_gateway; }

struct Element;

struct Flow {
  std::string id;
  const Element* source = nullptr;
  const Element* target = nullptr;
  std::optional<Expression> condition{};
  bool is_default = false;
};

// What an event catches or throws. An event with none is a plain one, and with several a multiple.
struct Trigger {
  enum class Type {
    message,
    timer,
    signal,
    conditional,
    error,
    escalation,
    link,
    terminate,
    cancel,
    compensation
  };

  Type type = Type::message;
  // A message's, signal's or link's name; an error's or escalation's code, where none catches any;
  // or the one activity to compensate.
  Expression name{};
  // A message's correlation key, a timer's schedule, or a condition.
  std::optional<Expression> expression{};
  // How long a thrown message waits for a catcher.
  core::Duration time_to_live = std::chrono::hours(1);
  // A terminate event that ends the root instance, and not only its own scope.
  bool ends_all = false;
  // Where a catcher wants the code of the error or escalation.
  std::string code_variable{};
};

struct Mapping {
  Expression source;
  // A variable's name, then those of the members inside it.
  std::vector<std::string> target;
};

// A job that runs at a point in an element's life.
struct Listener {
  enum class Event { start, end, create, assign, complete, cancel };

  Event event;
  std::string type;
};

struct Loop {
  enum class Type { standard, sequential, parallel };

  // Thrown to the activity's own boundary when an iteration completes and the condition holds.
  struct Notice {
    Expression condition;
    Trigger trigger;
  };

  Type type = Type::standard;
  // Whether a standard loop goes on, or a multi-instance is complete.
  std::optional<Expression> condition{};
  bool tests_before = false;
  // A standard loop's maximum, or a multi-instance's cardinality.
  std::optional<Expression> count{};
  std::optional<Expression> collection{};
  std::string item{};
  std::string index{};
  std::optional<Expression> output{};
  // The variable that `output` starts with, which each iteration has for itself.
  std::string output_variable{};
  std::string output_collection{};
  std::vector<Notice> notices{};
};

struct HumanWork {
  std::optional<Expression> assignee{};
  bool to_least_loaded = false;
  std::optional<Expression> due{};
  // A JSON Schema, or null where the catalog has the form.
  core::Json form{};
};

struct Element {
  std::string id;
  std::string name{};
  // As the file spells it, such as "manualTask".
  std::string tag{};
  Kind kind = Kind::process;
  int line = 0;
  const Element* scope = nullptr;
  std::vector<const Element*> children{};
  // Those of its children that join inclusively.
  std::vector<const Element*> inclusive_joins{};
  std::vector<const Flow*> incoming{};
  std::vector<const Flow*> outgoing{};

  std::vector<Mapping> inputs{};
  std::vector<Mapping> outputs{};
  std::vector<Listener> listeners{};

  // Events, and send and receive tasks.
  std::vector<Trigger> triggers{};
  bool needs_all_triggers = false;
  bool interrupts = true;
  // A receive task or event gateway that starts instances.
  bool instantiates = false;
  // A boundary event's activity; a link's catch event.
  const Element* host = nullptr;
  const Element* link = nullptr;
  std::vector<const Element*> linked_from{};

  // Activities.
  std::vector<const Element*> boundary_events{};
  std::optional<Loop> loop{};
  int start_quantity = 1;
  int completion_quantity = 1;
  // What undoes it: an activity or its own event sub-process.
  const Element* compensation = nullptr;
  bool is_for_compensation = false;
  // How often an outside worker may try its job.
  int retries = 3;
  std::string job_type{};
  core::Json headers{};
  HumanWork human{};

  // A script, the id of the process to call, or the ids that an ad-hoc sub-process starts.
  std::optional<Expression> expression{};
  std::string result_variable{};
  // A complex gateway's activation, or an ad-hoc sub-process's completion.
  std::optional<Expression> condition{};
  bool is_sequential = false;
  bool cancels_remaining = true;
  // Whether a call passes all variables in, and takes all back if it has no output mappings.
  bool gives_all_variables = true;
  bool takes_all_variables = true;

  // Null if it has none of that type.
  const Trigger* trigger(Trigger::Type type) const;
  // An event sub-process's one start event, or null.
  const Element* start_event() const;
  // Whether a scope with no start event starts it: nothing leads to it, and it is no handler.
  bool stands_first() const;
  // Whether it waits for tokens that could still come.
  bool joins_inclusively() const;
  std::vector<const Element*> successors() const;
  std::vector<const Element*> predecessors() const;
};

// Elements and flows point at each other, so a definition can be moved and not copied.
struct Definition {
  static constexpr const char* kind = "bpmn";
  // The process of that id in a stored file.
  static core::Result<Definition> parse(std::string_view xml, std::string_view id);

  Definition() = default;
  Definition(Definition&&) = default;
  Definition& operator=(Definition&&) = default;
  ~Definition() = default;

  const Element& root() const { return elements.at(id); }

  std::string id;
  // The owner of a workflow. A Process Definition has none, and only calls workflows.
  std::string role;
  // Written for Activiti, Flowable or Camunda 7, which count iterations from 0 and use Quartz's
  // cron.
  bool from_activiti = false;
  // By id, with the process itself under the definition's id.
  std::map<std::string, Element, std::less<>> elements;
  std::map<std::string, Flow, std::less<>> flows;
};

}  // namespace workflow_runtime
