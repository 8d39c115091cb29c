// A BPMN process as the engine runs it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "workflow_runtime/feel/expression.hpp"

namespace workflow_runtime {

enum class Kind {
  process,
  sub_process,
  event_sub_process,
  call_activity,
  service_task,
  user_task,
  start_event,
  catch_event,
  boundary_event,
  end_event,
  exclusive_gateway,
  parallel_gateway,
};

struct Element;

struct Flow {
  std::string id;
  const Element* target = nullptr;
  std::optional<Expression> condition{};
  bool is_default = false;
};

// What an event catches or throws.
struct Trigger {
  enum class Type { none, message, error };

  Type type = Type::none;
  // The message's name, or the error's code. An error with no code catches any.
  std::string name{};
  std::optional<Expression> correlation_key{};
};

struct Mapping {
  Expression source;
  std::string target;
};

struct Element {
  std::string id;
  Kind kind = Kind::process;
  int line = 0;
  std::vector<const Element*> children{};
  std::vector<const Element*> boundary_events{};
  std::vector<std::string> incoming{};
  std::vector<Flow> outgoing{};
  std::vector<Mapping> inputs{};
  std::vector<Mapping> outputs{};
  Trigger trigger{};
  // A task's type in the catalog, or the process that a call activity starts.
  std::string calls{};
  // Whether a call activity with no output mappings takes all of the called process's variables.
  bool takes_all_variables = true;

  // Null if this is no scope, or has none.
  const Element* start_event() const;
};

// Elements point at each other, so a definition can be moved and not copied.
struct Definition {
  static constexpr const char* kind = "bpmn";
  // As read_bpmn, without the findings.
  static core::Result<Definition> parse(std::string_view xml);

  Definition() = default;
  Definition(Definition&&) = default;

  std::string id;
  // The owner of a workflow. A Process Definition has none, and only calls workflows.
  std::string role;
  // By id, with the process itself under the definition's id.
  std::map<std::string, Element, std::less<>> elements;
};

}  // namespace workflow_runtime
