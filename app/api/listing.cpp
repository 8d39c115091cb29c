#include "app/api/listing.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace app {
namespace {

constexpr std::int64_t page_default = 100;
constexpr std::int64_t page_max = 1000;

std::string json_array(std::span<const core::Row> rows) {
  std::string array = "[";
  for (const auto& row : rows) array.append(array.size() > 1 ? "," : "").append(row.view(1));
  return array + "]";
}

}  // namespace

Listing::Listing(core::Database& db, const View& view, core::Id tenant)
    : db_(db), view_(view), conditions_(view.alias + ".tenant_id = $1"), parameters_{tenant} {}

Listing& Listing::where(std::string_view condition, core::Parameter value) {
  parameters_.push_back(std::move(value));
  conditions_ += " AND (";
  for (const char c : condition) {
    conditions_ += c == '?' ? fmt::format("${}", parameters_.size()) : std::string(1, c);
  }
  conditions_ += ")";
  return *this;
}

Listing& Listing::filter(const core::Request& request, std::string_view name,
                         std::string_view condition) {
  const auto value = request.parameter(name);
  return value.empty() ? *this : where(condition, value);
}

core::Rows Listing::select(std::string_view order) const {
  return db_.query(fmt::format("SELECT {0}.id, {1} FROM {2} {0} WHERE {3} ORDER BY {0}.id {4}",
                               view_.alias, view_.json, view_.table, conditions_, order),
                   parameters_);
}

core::Result<Page> page_asked(const core::Request& request) {
  const auto limit = request.parameter("limit");
  const auto size = limit.empty() ? page_default : core::parse_integer(limit).value_or(0);
  if (size < 1 || size > page_max) {
    return core::fail(core::Fault::invalid, fmt::format("limit must be from 1 to {}.", page_max));
  }
  const auto after = request.parameter("after");
  const auto before =
      after.empty() ? std::numeric_limits<core::Id>::max() : core::parse_integer(after);
  if (!before)
    return core::fail(core::Fault::invalid, "after must be the `next` of an earlier page.");
  return Page{*before, size};
}

core::Result<core::Response> Listing::page(const core::Request& request) {
  const auto asked = page_asked(request);
  if (!asked) return std::unexpected(asked.error());
  const auto limit = asked->size;
  filter(request, "after", view_.alias + ".id < ?");
  parameters_.emplace_back(limit + 1);
  const auto rows = select(fmt::format("DESC LIMIT ${}", parameters_.size()));
  const auto items = std::span(rows).first(std::min(limit, std::ssize(rows)));
  const auto next = rows.size() > items.size() ? core::Json(items.back().view(0)) : core::Json();
  return json_text_response(
      fmt::format(R"({{"items":{},"next":{}}})", json_array(items), next.dump()));
}

std::string Listing::all() const { return json_array(select("")); }

core::Result<std::string> Listing::one(core::Id id, std::string_view what) {
  const auto rows = where(view_.alias + ".id = ?", id).select("");
  if (rows.empty())
    return core::fail(core::Fault::not_found, fmt::format("There is no such {}.", what));
  return rows.front().text(1);
}

core::Handler listing_of(core::Database& db, const View& view) {
  return [&db, &view](const core::Request& request) {
    return Listing(db, view, request.tenant).page(request);
  };
}

std::vector<core::Id> ids_in(const core::Rows& rows) {
  std::vector<core::Id> ids;
  ids.reserve(rows.size());
  for (const auto& row : rows) ids.push_back(row.integer(0));
  return ids;
}

core::Result<core::Response> json_text_response(core::Result<std::string> json) {
  if (!json) return std::unexpected(json.error());
  return core::Response{200, "application/json", std::move(*json)};
}

core::Result<void> require_choice(const core::Request& request, std::string_view name,
                                  std::initializer_list<std::string_view> choices) {
  const auto value = request.parameter(name);
  if (value.empty() || std::ranges::count(choices, value) != 0) return {};
  return core::fail(core::Fault::invalid,
                    fmt::format("{} must be one of: {}.", name, fmt::join(choices, ", ")));
}

}  // namespace app
