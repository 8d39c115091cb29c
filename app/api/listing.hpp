#pragma once

#include "core/db/database.hpp"
#include "core/http/http.hpp"

namespace app {

// How the rows of a table look in the API. The database writes the JSON.
struct View {
  // The table and its alias. It has the columns tenant_id and id.
  std::string table;
  std::string alias;
  // An SQL expression.
  std::string json;
};

// A request's `after` and `limit`.
struct Page {
  core::Id before;
  std::int64_t size;
};
core::Result<Page> page_asked(const core::Request& request);

// One tenant's rows of a view. The tenant is not a condition that a caller could forget.
class Listing {
 public:
  Listing(core::Database& db, const View& view, core::Id tenant);

  // Each "?" in `condition` stands for `value`, which never becomes part of the SQL.
  Listing& where(std::string_view condition, core::Parameter value);

  // Applies only if the request has that parameter.
  Listing& filter(const core::Request& request, std::string_view name, std::string_view condition);

  // {items, next}, newest first, by the request's `after` and `limit`.
  core::Result<core::Response> page(const core::Request& request);

  // A JSON array, oldest first.
  std::string all() const;

  // A JSON object. `what` names it in the error.
  core::Result<std::string> one(core::Id id, std::string_view what);

 private:
  core::Rows select(std::string_view order) const;

  core::Database& db_;
  const View& view_;
  std::string conditions_;
  core::Parameters parameters_;
};

// Answers with a page of all the view's rows.
core::Handler listing_of(core::Database& db, const View& view);

// Each row's first column.
std::vector<core::Id> ids_in(const core::Rows& rows);

// For JSON that is already text.
core::Result<core::Response> json_text_response(core::Result<std::string> json);

// Fails, naming the choices, if the request has this parameter with another value.
core::Result<void> require_choice(const core::Request& request, std::string_view name,
                                  std::initializer_list<std::string_view> choices);

}  // namespace app
