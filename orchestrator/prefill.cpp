#include "orchestrator/prefill.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "core/records/size_type.hpp"
#include "executors/logistics/assignments.hpp"
#include "intake/words.hpp"

namespace orchestrator {
namespace {

bool is_capitalised(const intake::Word& word) {
  static const RE2 capitalised(R"(\p{Lu}\p{Ll}*)");
  return RE2::FullMatch(word.typed, capitalised);
}

// Given names are everyday words too, so one counts only after a title, as a mention, or with a
// capital and no capitalised word beside it: Long is a driver, and Long Bình a depot.
std::vector<std::string> drivers_named(std::string_view text, const core::Fleet& fleet) {
  constexpr std::string_view titles = " A ANH CHU TX TAI XE DRIVER MR ";
  constexpr std::size_t name_words_max = 5;
  const intake::Words words(text);
  std::vector<std::string> named;
  for (std::size_t first = 0; first < words.size(); ++first) {
    const bool is_introduced = words[first].gap.contains('@') || words[first - 1].is_in(titles);
    const bool stands_out = is_capitalised(words[first]) &&
                            (words[first].gap != " " || !is_capitalised(words[first - 1]));
    std::string name;
    for (auto last = first; last < std::min(words.size(), first + name_words_max); ++last) {
      name += (name.empty() ? "" : " ") + words[last].typed;
      const auto* driver = fleet.driver_called(name);
      const auto& next = words[last + 1];
      if (driver == nullptr || (next.gap == " " && is_capitalised(next))) continue;
      if ((last > first + 1 || is_introduced || stands_out) &&
          std::ranges::count(named, driver->name) == 0)
        named.push_back(driver->name);
    }
  }
  return named;
}

std::vector<executors::Assignment> trucks_in(const Context& context, const Intent& intent) {
  const auto& fleet = context.fleet;
  auto plates = intent.refs.plates;
  for (const auto& ending : intent.refs.plate_endings) plates.push_back(fleet.plate_ending(ending));
  // A truck that cannot be told is for a person.
  if (std::ranges::count(plates, "") != 0) return {};
  const auto trailers = std::ranges::stable_partition(
      plates, [&](const auto& one) { return !fleet.is_trailer(one); });
  const auto trailer = trailers.size() == 1 ? trailers.front() : "";
  plates.erase(trailers.begin(), trailers.end());

  const bool is_alone = context.content.route.intents.size() == 1;
  const auto drivers =
      drivers_named(is_alone ? context.message.envelope.text : intent.clause, fleet);
  std::vector<executors::Assignment> trucks;
  trucks.reserve(plates.size());
  for (const auto& plate : plates) trucks.push_back({.plate = plate});
  for (const auto& driver : plates.empty() ? drivers : std::vector<std::string>())
    trucks.push_back({driver});
  if (trucks.size() != 1)
    return intent.refs.containers.empty() ? trucks : std::vector<executors::Assignment>();

  auto truck = trucks.front();
  truck.trailer = trailer;
  if (drivers.size() == 1) truck.driver = drivers.front();
  trucks.clear();
  for (const auto& container : intent.refs.containers)
    trucks.emplace_back(truck).container = container;
  // One truck takes two 20ft boxes.
  const auto& quantities = intent.refs.quantities;
  const bool takes_two = quantities.size() == 1 && quantities.begin()->second == 2 &&
                         quantities.begin()->first.starts_with('2');
  if (trucks.empty()) trucks.assign(takes_two ? 2 : 1, truck);
  return trucks;
}

// The first that names no case.
std::string new_booking_in(const Context& context, const intake::References& refs) {
  for (const auto& number : intake::booking_numbers(refs)) {
    if (std::ranges::count(context.cases, number, &core::CaseMatch::key) == 0) return number;
  }
  return "";
}

void fill_in(core::Json& prefill, const char* name, const core::Json& value) {
  if (value != "" && !value.empty()) prefill[name] = value;
}

void fill_in_order(core::Json& prefill, const Context& context, const Intent& intent,
                   const std::string& time) {
  const auto& refs = intent.refs;
  fill_in(prefill, "reference", new_booking_in(context, refs));
  fill_in(prefill, intent.detail == "rolled" ? core::fact::cut_off : core::fact::planned, time);
  if (refs.quantities.size() != 1) return;
  fill_in(prefill, "type", core::trade_name(refs.quantities.begin()->first));
  fill_in(prefill, "quantity", refs.quantities.begin()->second);
}

}  // namespace

core::Json prefill_for(const Context& context, const Intent& intent, const core::Zone& zone) {
  const auto& refs = intent.refs;
  const auto at = context.message.received_at;
  const auto when = refs.dates.empty()
                        ? std::nullopt
                        : intake::resolve(refs.dates.front(), at, zone.offset_at(at));
  const auto time = when ? core::iso(*when) : "";
  const auto bookings = intake::booking_numbers(refs);
  auto prefill = core::Json::object();
  const auto say = std::bind_front(fill_in, std::ref(prefill));
  if (intent.name == "new_order" || intent.name == "order_change")
    fill_in_order(prefill, context, intent, time);
  if (intent.name == "order_cancel") say("decision", "cancel");
  if (intent.name == "new_order" || intent.name == "billing")
    say("customer", context.sender.customer_name);
  if (intent.name == "billing" && bookings.size() == 1) say("reference", bookings.front());
  if ((intent.name == "billing" || intent.name == "expense") && refs.amounts.size() == 1)
    say("amount", refs.amounts.front());
  if (intent.name == "milestone" || intent.name == "document") {
    say("step", intent.detail);
    say("containers", refs.containers);
    if (intent.name == "milestone") say("at", core::iso(at));
    if (intent.detail == core::fact::vgm && refs.weights.size() == 1)
      say("value", std::to_string(refs.weights.front()));
  }
  if (intent.name == "dispatch") {
    auto trucks = trucks_in(context, intent);
    for (auto& truck : trucks) truck.planned = time;
    say("trucks", trucks);
  }
  return prefill;
}

}  // namespace orchestrator
