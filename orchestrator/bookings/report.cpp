#include "orchestrator/bookings/report.hpp"

#include <ranges>

#include "core/records/size_type.hpp"

namespace orchestrator {
namespace {

constexpr std::size_t listed_problems_max = 1000;

const std::map<ImportOutcome, std::string> outcome_names = {{ImportOutcome::created, "created"},
                                                            {ImportOutcome::changed, "changed"},
                                                            {ImportOutcome::unchanged, "unchanged"},
                                                            {ImportOutcome::history, "history"}};

core::Json text_or_null(const std::string& text) {
  return text.empty() ? core::Json() : core::Json(text);
}

core::Json edit_json(const CaseEdit& edit) {
  using Kind = CaseEdit::Kind;
  const bool is_move = edit.kind == Kind::add_move || edit.kind == Kind::remove_move;
  const auto shown = [&](const std::string& value) {
    return text_or_null(is_move ? core::trade_name(value) : value);
  };
  const std::map<Kind, std::string> what = {{Kind::set_customer, "customer"},
                                            {Kind::add_move, "move_added"},
                                            {Kind::remove_move, "move_removed"},
                                            {Kind::record_fact, edit.name}};
  return {{"what", what.at(edit.kind)},
          {"move_id", edit.move == 0 ? core::Json() : core::Json(edit.move)},
          {"from", shown(edit.was)},
          {"to", shown(edit.value)}};
}

core::Json booking_json(const ImportedBooking& booking) {
  auto changes = core::Json::array();
  for (const auto& edit : booking.edits) changes.push_back(edit_json(edit));
  return {{"reference", booking.reference},
          {"tab", booking.place.tab},
          {"row", booking.place.row},
          {"customer", booking.customer},
          {"direction", booking.is_import ? "import" : "export"},
          {"outcome", outcome_names.at(booking.outcome)},
          {"changes", changes}};
}

core::Json tab_json(const TabReading& tab, std::vector<std::string>& ignored) {
  auto columns = core::Json::array();
  for (const auto& [index, heading, column] : tab.columns) {
    columns.push_back({{"letter", core::column_letters(index)},
                       {"heading", heading},
                       {"read_as", text_or_null(column ? name_of(*column) : "")}});
    if (!column && tab.skipped.empty() && ignored.size() < listed_problems_max &&
        std::ranges::count(ignored, heading) == 0) {
      ignored.push_back(heading);
    }
  }
  return {{"name", tab.name},
          {"header_row", tab.header_row},
          {"columns", columns},
          {"skipped", text_or_null(tab.skipped)}};
}

}  // namespace

core::Json report_json(ImportReport report) {
  const auto each = [](auto&& items, const auto& to_json) {
    auto list = core::Json::array();
    for (const auto& item : items) list.push_back(to_json(item));
    return list;
  };
  const auto problem = [](const RowProblem& one) -> core::Json {
    return {{"tab", one.place.tab}, {"row", one.place.row}, {"message", one.message}};
  };
  const auto customer = [](const NewCustomer& one) -> core::Json {
    return {{"name", one.name}, {"may_be", text_or_null(one.like)}};
  };
  std::vector<std::string> ignored;
  core::Json json = {
      {"since", core::iso(core::Time(report.since.time_since_epoch())).substr(0, 10)},
      {"problems", each(report.problems | std::views::take(listed_problems_max), problem)},
      {"problem_count", report.problems.size()},
      {"notes", report.notes},
      {"tabs", each(report.tabs, [&](const auto& tab) { return tab_json(tab, ignored); })},
      {"new_customers", each(report.new_customers, customer)},
      {"new_drivers", report.new_drivers},
      {"bookings", each(report.bookings, booking_json)}};
  json["ignored_columns"] = ignored;
  for (const auto& [outcome, name] : outcome_names) json[name] = report.counts[outcome];
  return json;
}

}  // namespace orchestrator
