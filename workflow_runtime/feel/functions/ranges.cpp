#include <re2/re2.h>

#include "workflow_runtime/feel/functions/functions.hpp"
#include "workflow_runtime/feel/parser.hpp"

namespace feel {
namespace {

// An end of a range. `lean` puts an open start just after its value, and an open end just before.
struct Edge {
  Value value;
  int lean;

  int operator<=>(const Edge& other) const {
    const auto order = compare(value, other.value);
    if (!order) throw Mismatch();
    return *order != 0 ? *order : lean - other.lean;
  }
  bool operator==(const Edge& other) const { return (*this <=> other) == 0; }
};

// A point is a range from itself to itself.
struct Edges {
  explicit Edges(const Value& value) : start{value, 0}, end{value, 0} {
    if (const auto* range = value.get<Range>()) {
      start = {range->start, range->start_included ? 0 : 1};
      end = {range->end, range->end_included ? 0 : -1};
    }
  }

  Edge start;
  Edge end;
};

using Relation = bool (*)(const Edges&, const Edges&);

bool before(const Edges& a, const Edges& b) { return a.end < b.start; }
bool meets(const Edges& a, const Edges& b) { return a.end == b.start; }
bool overlaps(const Edges& a, const Edges& b) { return a.start <= b.end && b.start <= a.end; }
bool overlaps_before(const Edges& a, const Edges& b) {
  return a.start < b.start && b.start <= a.end && a.end <= b.end;
}
bool finishes(const Edges& a, const Edges& b) { return a.end == b.end && b.start <= a.start; }
bool starts(const Edges& a, const Edges& b) { return a.start == b.start && a.end <= b.end; }
bool during(const Edges& a, const Edges& b) { return b.start <= a.start && a.end <= b.end; }
bool coincides(const Edges& a, const Edges& b) { return a.start == b.start && a.end == b.end; }

template <Relation Holds>
Value forward(const Arguments& a) {
  return Holds(Edges(a[0]), Edges(a[1]));
}

template <Relation Holds>
Value backward(const Arguments& a) {
  return Holds(Edges(a[1]), Edges(a[0]));
}

// Only literals may stand at the ends, so that a variable's text can never run as an expression.
Value range_from_text(const Arguments& a) {
  static const std::string end =
      R"(\s*(?:-?[\d.]*\d|@?"[^"]*"|(?:date|time|date and time|duration)\(\s*"[^"]*"\s*\))\s*)";
  static const RE2 form(R"(\s*[\[\](])" + end + R"(\.\.)" + end + R"([\[\])]\s*)");
  if (!RE2::FullMatch(a.text(0), form)) return {};
  a.evaluation.spend(200);
  try {
    auto parsed = parse(a.text(0))(a.evaluation, nullptr);
    const auto& range = Arguments::required<Range>(parsed);
    return at_most(range.start, range.end).is_true() ? parsed : Value();
  } catch (const SyntaxError&) {
    return {};
  }
}

}  // namespace

Builtins range_functions() {
  const std::string pair = "range1, range2";
  return {
      {"range", "from", range_from_text},
      {"before", pair, forward<before>},
      {"after", pair, backward<before>},
      {"meets", pair, forward<meets>},
      {"met by", pair, backward<meets>},
      {"overlaps", pair, forward<overlaps>},
      {"overlaps before", pair, forward<overlaps_before>},
      {"overlaps after", pair, backward<overlaps_before>},
      {"finishes", pair, forward<finishes>},
      {"finished by", pair, backward<finishes>},
      {"starts", pair, forward<starts>},
      {"started by", pair, backward<starts>},
      {"during", pair, forward<during>},
      {"includes", pair, backward<during>},
      {"coincides", pair, forward<coincides>},
  };
}

}  // namespace feel
