#include "adapters/connectors/google_sheets.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/crypto.hpp"
#include "core/base/workbook/numbers.hpp"

namespace adapters {
namespace {

using executors::SheetTab;

constexpr std::size_t sheet_reply_bytes_max = std::size_t{48} << 20;

// People paste the whole address.
std::string spreadsheet_id(const core::Link& link) {
  static const RE2 id(R"(\s*(?:https://docs\.google\.com/.*?/d/)?([\w-]+)(?:[/?#]\S*)?\s*)");
  std::string found;
  RE2::FullMatch(link.text("spreadsheet"), id, &found);
  return found;
}

// A member of the service account's key file.
std::string of_account(const core::Link& link, const char* name) {
  const auto member = core::parse_json_object(link.text("key"))
                          .value_or(core::Json::object())
                          .value(name, core::Json());
  return member.is_string() ? member.get<std::string>() : "";
}

std::string base64url(std::string_view bytes) {
  auto text = core::to_base64(bytes);
  std::erase(text, '=');
  std::ranges::replace(text, '+', '-');
  std::ranges::replace(text, '/', '_');
  return text;
}

std::string assertion_for(const Caller& caller) {
  const auto now = core::unix_ms(caller.now()) / 1000;
  const core::Json claims = {{"iss", of_account(caller.link(), "client_email")},
                             {"scope", "https://www.googleapis.com/auth/spreadsheets"},
                             {"aud", caller.settings().google_token_url},
                             {"iat", now},
                             {"exp", now + 3600}};
  const auto body = base64url(R"({"alg":"RS256","typ":"JWT"})") + "." + base64url(claims.dump());
  return body + "." +
         base64url(core::sign_rs256(of_account(caller.link(), "private_key"), body).value_or(""));
}

std::string quoted_tab(std::string title) {
  RE2::GlobalReplace(&title, "'", "''");
  return "'" + title + "'";
}

std::string shown_text(const core::Json& value) {
  if (value.is_number()) return core::number_text(value, {}, false);
  return value.is_string() ? value.get<std::string>() : value.dump();
}

bool looks_like_formula(const core::Json& value) {
  return value.is_string() && value.get_ref<const std::string&>().starts_with('=');
}

// Fills the tab from two readings, and returns whether they agree. What shows something though
// nothing is entered there is the spill of an array formula, and counts as one.
bool fill_tab(SheetTab& tab, const core::Json& formulas, const core::Json& values) {
  for (std::size_t row = 0; row < std::max(formulas.size(), values.size()); ++row) {
    auto& shown = tab.shown.rows.emplace_back();
    auto& entered = tab.entered.emplace_back(core::Json::array());
    const auto width = std::max(row < formulas.size() ? formulas[row].size() : 0,
                                row < values.size() ? values[row].size() : 0);
    for (std::size_t column = 0; column < width; ++column) {
      const auto& formula = executors::cell_at(formulas, row, column);
      const auto& value = executors::cell_at(values, row, column);
      if (formula != value && !looks_like_formula(formula) && formula != "") return false;
      shown.push_back(shown_text(value));
      entered.push_back(formula == value ? value : core::Json{{"formula", formula}});
    }
  }
  return true;
}

SheetTab empty_tab(const core::Json& described) {
  const auto& properties = described.at("properties");
  SheetTab tab{properties.value("sheetId", core::Id{0}), {properties.at("title")}};
  for (const auto& merge : described.value("merges", core::Json::array())) {
    const auto index = [&](const char* name) { return merge.value(name, std::size_t{0}); };
    tab.shown.merges.push_back({index("startRowIndex"), index("endRowIndex") - 1,
                                index("startColumnIndex"), index("endColumnIndex") - 1});
  }
  std::ranges::sort(tab.shown.merges, {},
                    [](const auto& one) { return std::pair(one.first_row, one.first_column); });
  return tab;
}

std::unexpected<executors::SheetFailure> sheet_failure(const core::Link& link, Trouble cause) {
  if (cause.status == 403) {
    cause.error.message +=
        fmt::format(" Is the sheet shared with {} as an editor?", of_account(link, "client_email"));
  }
  return std::unexpected(
      executors::SheetFailure{cause.error, cause.is_in_doubt, cause.retry_after});
}

}  // namespace

core::Result<void> GoogleSheets::check(const core::Link& link) {
  if (spreadsheet_id(link).empty())
    return core::fail(core::Fault::invalid, "spreadsheet must be the sheet's address or its id.");
  if (of_account(link, "client_email").empty() ||
      !core::sign_rs256(of_account(link, "private_key"), "")) {
    return core::fail(core::Fault::invalid,
                      "key must be the text of a service account's JSON key file, with its "
                      "client_email and private_key.");
  }
  return {};
}

Called<std::string> GoogleSheets::token_for(const Caller& caller) {
  const auto& link = caller.link();
  std::unique_lock lock(mutex_);
  if (const auto& known = tokens_[link.id];
      known.version == link.version && caller.now() < known.good_until) {
    return known.text;
  }
  lock.unlock();
  auto granted = caller.exchange(
      "log in",
      {.url = caller.settings().google_token_url,
       .headers = {{"Content-Type", "application/x-www-form-urlencoded"}},
       .body = "grant_type=" + core::url_encode("urn:ietf:params:oauth:grant-type:jwt-bearer") +
               "&assertion=" + assertion_for(caller),
       .is_trusted = true});
  if (!granted) {
    auto cause = std::move(granted.error());
    cause.is_in_doubt = false;
    cause.error.message = "Google gave no token for the service account. " + cause.error.message;
    return std::unexpected(cause);
  }
  const std::chrono::seconds life(granted->value("expires_in", 0) - 300);
  lock.lock();
  return (tokens_[link.id] = {link.version, granted->at("access_token"), caller.now() + life}).text;
}

Called<core::Json> GoogleSheets::call(const Caller& caller, std::string_view action,
                                      const std::string& path, const core::Json& body) {
  for (bool is_first = true;; is_first = false) {
    const auto token = token_for(caller);
    if (!token) return std::unexpected(token.error());
    auto reply =
        caller.exchange(action,
                        {.url = fmt::format("{}/v4/spreadsheets/{}{}", caller.settings().sheets_url,
                                            spreadsheet_id(caller.link()), path),
                         .headers = {{"Authorization", "Bearer " + *token}},
                         .reply_bytes_max = sheet_reply_bytes_max,
                         .is_trusted = true},
                        body);
    if (reply || reply.error().status != 401 || !is_first) return reply;
    const std::scoped_lock lock(mutex_);
    tokens_.erase(caller.link().id);
  }
}

Called<std::vector<SheetTab>> GoogleSheets::read_tabs(const Caller& caller) {
  const auto described = call(
      caller, "list tabs",
      "?fields=" + core::url_encode("sheets(properties(sheetId,title,hidden,sheetType),merges)"));
  if (!described) return std::unexpected(described.error());
  std::vector<SheetTab> tabs;
  std::string query = "/values:batchGet?prettyPrint=false";
  for (const auto& one : described->at("sheets")) {
    const auto& properties = one.at("properties");
    if (properties.value("hidden", false) || properties.value("sheetType", "GRID") != "GRID")
      continue;
    query +=
        "&ranges=" + core::url_encode(quoted_tab(tabs.emplace_back(empty_tab(one)).shown.name));
  }
  if (tabs.empty()) return tabs;

  const auto formulas = call(caller, "read", query + "&valueRenderOption=FORMULA");
  if (!formulas) return std::unexpected(formulas.error());
  const auto rows_of = [](const core::Json& reply, std::size_t tab) -> const core::Json& {
    static const auto none = core::Json::array();
    const auto& range = reply.at("valueRanges").at(tab);
    return range.contains("values") ? range["values"] : none;
  };
  bool has_formula = false;
  for (std::size_t i = 0; i < tabs.size(); ++i) {
    for (const auto& row : rows_of(*formulas, i))
      has_formula |= std::ranges::any_of(row, looks_like_formula);
  }
  const auto values = has_formula
                          ? call(caller, "read", query + "&valueRenderOption=UNFORMATTED_VALUE")
                          : Called<core::Json>();
  if (!values) return std::unexpected(values.error());
  for (std::size_t i = 0; i < tabs.size(); ++i) {
    if (!fill_tab(tabs[i], rows_of(*formulas, i), rows_of(has_formula ? *values : *formulas, i)))
      return trouble(core::Fault::unavailable, "The sheet changed while it was being read.");
  }
  return tabs;
}

std::expected<std::vector<SheetTab>, executors::SheetFailure> GoogleSheets::read(
    const core::Link& link) {
  try {
    auto tabs = read_tabs(outside_.caller(link));
    if (!tabs) return sheet_failure(link, tabs.error());
    return std::move(*tabs);
  } catch (const core::Json::exception&) {
    return sheet_failure(link, {{core::Fault::unavailable, "The answer is not a sheet."}});
  }
}

std::expected<void, executors::SheetFailure> GoogleSheets::write(
    const core::Link& link, const std::vector<executors::CellWrite>& writes) {
  auto data = core::Json::array();
  for (const auto& [tab, row, column, value] : writes) {
    data.push_back(
        {{"range", fmt::format("{}!{}{}", quoted_tab(tab), core::column_letters(column), row + 1)},
         {"values", core::Json::array({core::Json::array({value})})}});
  }
  const auto written = call(outside_.caller(link), "write", "/values:batchUpdate",
                            {{"valueInputOption", "RAW"}, {"data", data}});
  if (!written) return sheet_failure(link, written.error());
  return {};
}

}  // namespace adapters
