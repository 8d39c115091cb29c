#include "tests/simulation/random_model.hpp"

#include <array>

#include <fmt/core.h>

namespace simulation {
namespace {

struct Place {
  // The XML of the scope that elements go into.
  std::string* scope;
  int depth;
  int runs;
  bool is_uncertain;

  Place times(int count) const { return {scope, depth, runs * count, is_uncertain}; }
  Place uncertain() const { return {scope, depth, runs, true}; }
  Place inside(std::string& body) const { return {&body, depth, runs, is_uncertain}; }
};

class Generator {
 public:
  explicit Generator(Dice& dice) : dice_(dice) {}

  RandomModel generate() {
    process("main", {nullptr, 0, 1, false});
    return {"<definitions>" + processes_ + "</definitions>", blocks_};
  }

 private:
  using Id = std::string;

  Id add(Place at, std::string_view tag, const std::string& inner = "",
         const std::string& attributes = "") {
    auto id = fmt::format("e{}", ++count_);
    *at.scope += fmt::format("<{0} id='{1}' {2}>{3}</{0}>", tag, id, attributes, inner);
    return id;
  }

  void flow(Place at, const Id& from, const Id& to, const std::string& condition = "") {
    add(at, "sequenceFlow",
        condition.empty() ? "" : "<conditionExpression>" + condition + "</conditionExpression>",
        fmt::format("sourceRef='{}' targetRef='{}'", from, to));
  }

  void path(Place at, const Id& from, const Id& through, const Id& to) {
    flow(at, from, through);
    flow(at, through, to);
  }

  // A block from `from` to `to`.
  void block(Place at, const Id& from, const Id& to, const std::string& condition = "") {
    const auto in = add(at, "task");
    const auto out = add(at, "task");
    flow(at, from, in, condition);
    flow(at, out, to);
    blocks_.push_back({in, out, at.runs, at.is_uncertain});
    constexpr std::array shapes = {
        &Generator::sequence,   &Generator::parallel, &Generator::exclusive,
        &Generator::inclusive,  &Generator::complex,  &Generator::race,
        &Generator::repetition, &Generator::call,     &Generator::interruption,
        &Generator::side_path,  &Generator::failure,  &Generator::termination,
        &Generator::saga,       &Generator::ad_hoc,   &Generator::event_handler,
        &Generator::cycle};
    ++at.depth;
    work_ += std::max(at.runs, 1);
    const bool is_leaf = work_ > 12 || dice_.below(4) + 1 < static_cast<std::size_t>(at.depth);
    (this->*(is_leaf ? &Generator::leaf : shapes.at(dice_.below(shapes.size()))))(at, in, out);
  }

  // A start event, a block and an end event.
  std::string body(Place at, const std::string& start = "",
                   const std::string& start_attributes = "", const std::string& end = "") {
    std::string xml;
    at = at.inside(xml);
    const auto first = add(at, "startEvent", start, start_attributes);
    block(at, first, add(at, "endEvent", end));
    return xml;
  }

  void process(const Id& id, Place at) {
    const auto inner = body(at);
    processes_ += fmt::format("<process id='{}' role='any'>{}</process>", id, inner);
  }

  std::string listeners(std::string_view tag, std::initializer_list<const char*> events) {
    std::string xml;
    for (const auto* event : events) {
      if (dice_.one_in(4)) xml += fmt::format("<{} event='{}' class='listener'/>", tag, event);
    }
    return "<extensionElements>" + xml + "</extensionElements>";
  }

  std::string trigger() {
    const auto name = fmt::format("n{}", dice_.below(3));
    switch (dice_.below(3)) {
      case 0:
        return fmt::format(
            "<timerEventDefinition><timeDuration>PT{}S</timeDuration></timerEventDefinition>",
            dice_.below(9));
      case 1:
        return "<messageEventDefinition messageRef='" + name + "'/>";
      default:
        return "<signalEventDefinition signalRef='" + name + "'/>";
    }
  }

  static constexpr const char* once =
      "<timerEventDefinition><timeDuration>PT3S</timeDuration></timerEventDefinition>";

  Id job(Place at, const char* type = "work") {
    return add(at, "serviceTask", listeners("executionListener", {"start", "end"}),
               fmt::format("class='{}'", type));
  }

  Id boundary(Place at, const Id& host, const std::string& definition, bool interrupts = true) {
    return add(at, "boundaryEvent", definition,
               fmt::format("attachedToRef='{}' cancelActivity='{}'", host, interrupts));
  }

  void leaf(Place at, const Id& in, const Id& out) {
    switch (dice_.below(6)) {
      case 0:
        return path(at, in,
                    add(at, "userTask",
                        listeners("taskListener", {"create", "assignment", "complete", "delete"}),
                        "assignee='a'"),
                    out);
      case 1:
        return path(at, in, add(at, "intermediateCatchEvent", trigger()), out);
      case 2:
        return path(at, in,
                    add(at, "intermediateThrowEvent", "<signalEventDefinition signalRef='n0'/>"),
                    out);
      case 3:
        // Large enough to be stored apart.
        return path(at, in,
                    add(at, "scriptTask",
                        "<script>string join(for i in 1..8 return string(10 ** 150))</script>",
                        "scriptFormat='feel' resultVariable='big'"),
                    out);
      default:
        return path(at, in, job(at), out);
    }
  }

  void sequence(Place at, const Id& in, const Id& out) {
    const auto link = fmt::format("<linkEventDefinition name='l{}'/>", ++count_);
    block(at, in, add(at, "intermediateThrowEvent", link));
    block(at, add(at, "intermediateCatchEvent", link), out);
  }

  std::pair<Id, Id> gateways(Place at, const Id& in, const Id& out, const char* split,
                             const char* join, const std::string& inner = "") {
    std::pair ends(add(at, split), add(at, join, inner));
    flow(at, in, ends.first);
    flow(at, ends.second, out);
    return ends;
  }

  void parallel(Place at, const Id& in, const Id& out) {
    const auto [split, join] = gateways(at, in, out, "parallelGateway",
                                        dice_.one_in(3) ? "inclusiveGateway" : "parallelGateway");
    for (auto n = 2 + dice_.below(2); n > 0; --n) block(at, split, join);
  }

  void exclusive(Place at, const Id& in, const Id& out) {
    const auto [split, join] = gateways(at, in, out, "exclusiveGateway", "exclusiveGateway");
    const int first = static_cast<int>(dice_.below(2));
    block(at.times(first), split, join, first ? "true" : "false");
    block(at.times(1 - first), split, join, "true");
  }

  void inclusive(Place at, const Id& in, const Id& out) {
    const auto [split, join] = gateways(at, in, out, "inclusiveGateway", "inclusiveGateway");
    const auto taken = 1 + dice_.below(7);
    for (const int bit : {1, 2, 4})
      block(at.times((taken & bit) != 0), split, join, taken & bit ? "true" : "false");
  }

  // In a scope of its own, since the slower branch outlasts the gateway's firing.
  void complex(Place at, const Id& in, const Id& out) {
    std::string xml;
    const auto inner = at.inside(xml);
    const auto start = add(inner, "startEvent");
    const auto fired = add(inner, "task");
    const auto [split, join] =
        gateways(inner, start, fired, "parallelGateway", "complexGateway",
                 fmt::format("<activationCondition>activationCount >= {}</activationCondition>",
                             1 + dice_.below(2)));
    for (int i = 0; i < 3; ++i) block(inner, split, join);
    blocks_.push_back({start, fired, at.runs, at.is_uncertain});
    path(at, in, add(at, "subProcess", xml), out);
  }

  void race(Place at, const Id& in, const Id& out) {
    const auto [split, join] = gateways(at, in, out, "eventBasedGateway", "exclusiveGateway");
    for (int i = 0; i < 2; ++i) {
      const auto event = add(at, "intermediateCatchEvent", trigger());
      flow(at, split, event);
      block(at.uncertain(), event, join);
    }
  }

  void repetition(Place at, const Id& in, const Id& out) {
    const int count = static_cast<int>(dice_.below(4));
    const bool stops_early = dice_.one_in(4);
    auto loop = fmt::format(
        "<multiInstanceLoopCharacteristics "
        "isSequential='{}'><extensionElements><loopCharacteristics "
        "inputCollection='=[1, 2, 3][item &lt;= {}]' inputElement='x' outputCollection='xs' "
        "outputElement='=x'/>"
        "</extensionElements>{}</multiInstanceLoopCharacteristics>",
        dice_.one_in(2), count,
        stops_early ? "<completionCondition>x = 2</completionCondition>" : "");
    if (dice_.one_in(3))
      loop = fmt::format("<standardLoopCharacteristics loopMaximum='{}'/>", count);
    path(at, in,
         add(at, "subProcess", loop + body((stops_early ? at.uncertain() : at).times(count))), out);
  }

  // A loop drawn with gateways, which counts in a scope of its own.
  void cycle(Place at, const Id& in, const Id& out) {
    std::string xml =
        "<extensionElements><ioMapping><input source='=0' "
        "target='lap'/></ioMapping></extensionElements>";
    const auto inner = at.inside(xml);
    const auto merge = add(inner, "exclusiveGateway");
    const auto count = add(inner, "scriptTask", "<script>lap + 1</script>",
                           "scriptFormat='feel' resultVariable='lap'");
    const auto again = add(inner, "exclusiveGateway");
    flow(inner, add(inner, "startEvent"), merge);
    block(inner.times(2), merge, count);
    flow(inner, count, again);
    flow(inner, again, merge, "lap != 2");
    flow(inner, again, add(inner, "endEvent"), "lap = 2");
    path(at, in, add(at, "subProcess", xml), out);
  }

  void call(Place at, const Id& in, const Id& out) {
    const auto id = fmt::format("p{}", ++count_);
    process(id, at);
    // Its own `lap` must not come back.
    path(at, in,
         add(at, "callActivity",
             "<extensionElements><calledElement "
             "propagateAllChildVariables='false'/></extensionElements>",
             "calledElement='" + id + "'"),
         out);
  }

  void interruption(Place at, const Id& in, const Id& out) {
    const auto* loop = dice_.one_in(3) ? "<multiInstanceLoopCharacteristics><loopCardinality>2</"
                                         "loopCardinality></multiInstanceLoopCharacteristics>"
                                       : "";
    const auto host =
        add(at, "subProcess", loop + body(at.uncertain().times(*loop == '\0' ? 1 : 2)));
    path(at, in, host, out);
    block(at.uncertain(), boundary(at, host, trigger()), out);
  }

  // In a scope of its own, which waits for the path from a non-interrupting boundary too.
  void side_path(Place at, const Id& in, const Id& out) {
    std::string xml;
    const auto inner = at.inside(xml);
    const auto host = add(inner, "subProcess", body(inner));
    flow(inner, add(inner, "startEvent"), host);
    const auto event = boundary(inner, host, once, false);
    block(inner.uncertain(), event, add(inner, "endEvent"));
    path(at, in, add(at, "subProcess", xml), out);
  }

  void failure(Place at, const Id& in, const Id& out) {
    std::string xml;
    const auto inner = at.inside(xml);
    const auto start = add(inner, "startEvent");
    flow(inner, start, job(inner, "risky"));
    block(inner.uncertain(), start,
          add(inner, "endEvent",
              dice_.one_in(2) ? "<errorEventDefinition errorRef='oops'/>"
                              : "<escalationEventDefinition/>"));
    const auto host = add(at, "subProcess", xml);
    path(at, in, host, out);
    block(at.uncertain(), boundary(at, host, "<errorEventDefinition errorRef='oops'/>"), out);
  }

  void termination(Place at, const Id& in, const Id& out) {
    std::string xml;
    const auto inner = at.inside(xml).uncertain();
    const auto start = add(inner, "startEvent");
    block(inner, start, add(inner, "endEvent"));
    block(inner, start, add(inner, "endEvent", "<terminateEventDefinition/>"));
    path(at, in, add(at, "subProcess", xml), out);
  }

  void saga(Place at, const Id& in, const Id& out) {
    std::string xml;
    const auto inner = at.inside(xml);
    const int count = 1 + static_cast<int>(dice_.below(2));
    const auto step = add(inner, "subProcess",
                          fmt::format("<multiInstanceLoopCharacteristics><loopCardinality>{}</"
                                      "loopCardinality></multiInstanceLoopCharacteristics>",
                                      count) +
                              body(inner.times(count)));
    const auto undo = add(inner, "subProcess", body(inner.times(count)));
    add(inner, "association", "",
        fmt::format("sourceRef='{}' targetRef='{}'",
                    boundary(inner, step, "<compensateEventDefinition/>"), undo));
    const auto start = add(inner, "startEvent");
    path(inner, start, step,
         add(inner, "endEvent",
             dice_.one_in(2) ? "<cancelEventDefinition/>" : "<compensateEventDefinition/>"));
    const auto host = add(at, "transaction", xml);
    path(at, in, host, out);
    flow(at, boundary(at, host, "<cancelEventDefinition/>"), out);
  }

  void ad_hoc(Place at, const Id& in, const Id& out) {
    std::string xml;
    for (int i = 0; i < 2; ++i) add(at.inside(xml), "subProcess", body(at));
    path(at, in, add(at, "adHocSubProcess", xml, dice_.one_in(2) ? "ordering='Sequential'" : ""),
         out);
  }

  void event_handler(Place at, const Id& in, const Id& out) {
    const bool interrupts = dice_.one_in(2);
    auto xml = body(interrupts ? at.uncertain() : at);
    add(at.inside(xml), "subProcess",
        body(at.uncertain(), interrupts ? trigger() : once,
             fmt::format("isInterrupting='{}'", interrupts)),
        "triggeredByEvent='true'");
    path(at, in, add(at, "subProcess", xml), out);
  }

  Dice& dice_;
  std::string processes_;
  std::vector<Block> blocks_;
  int count_ = 0;
  // Many small models find more than a few large ones.
  int work_ = 0;
};

}  // namespace

RandomModel random_model(Dice& dice) { return Generator(dice).generate(); }

}  // namespace simulation
