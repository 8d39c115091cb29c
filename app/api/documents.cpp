// The tenant's versioned data: its catalog, policy, routing rules, templates and settings.
#include "app/documents.hpp"

#include "app/api/api.hpp"
#include "core/base/text.hpp"

namespace app {
namespace {

core::Result<const Publish*> kind_of(const core::Request& request) {
  const auto found = document_kinds().find(request.parameter("kind"));
  if (found == document_kinds().end())
    return core::fail(core::Fault::not_found, "There is no such kind of document.");
  return &found->second;
}

core::Result<core::Response> show_document(core::Database& db, const core::Request& request) {
  if (const auto kind = kind_of(request); !kind) return std::unexpected(kind.error());
  const auto asked = request.parameter("version");
  const auto rows = db.query(
      R"(
    SELECT body, version FROM documents WHERE (tenant_id, kind, name) = ($1, $2, '')
      AND version = coalesce($3, version) ORDER BY revision DESC LIMIT 1)",
      {request.tenant, request.parameter("kind"),
       asked.empty() ? std::nullopt : std::optional(core::parse_integer(asked).value_or(0))});
  if (rows.empty()) return core::fail(core::Fault::not_found, "There is no such version.");
  return core::Response{
      200, "application/json", rows.front().text(0), {{"ETag", '"' + rows.front().text(1) + '"'}}};
}

core::Result<core::Response> put_document(Services& services, const core::Request& request) {
  const auto kind = kind_of(request);
  if (!kind) return std::unexpected(kind.error());
  if (const auto body = request.json(); !body) return std::unexpected(body.error());
  const auto db = services.db.borrow();
  return core::no_content(
      db->attempt([&] { return (**kind)(*db, publisher_of(services, request), request.body); }));
}

core::Result<core::Response> show_settings(Services& services, const core::Request& request) {
  return core::json_response(services.current<executors::Settings>(request.tenant));
}

// What the body leaves out stays as it is.
core::Result<core::Response> put_settings(Services& services, const core::Request& request) {
  const auto body = request.json();
  if (!body) return std::unexpected(body.error());
  return core::no_content(services.change_settings(publisher_of(services, request), *body));
}

}  // namespace

core::Publisher publisher_of(const Services& services, const core::Request& request) {
  return {request.tenant, request.user, services.clock.now()};
}

void add_document_routes(Routes& routes, Services& services) {
  const auto all = std::ref(services);
  routes.push_back(
      {"GET", "/api/v1/documents/{kind}", std::bind_front(show_document, std::ref(services.db))});
  routes.push_back(
      {"PUT", "/api/v1/documents/{kind}", std::bind_front(put_document, all), Route::For::admin});
  routes.push_back({"GET", "/api/v1/settings", std::bind_front(show_settings, all)});
  routes.push_back(
      {"PUT", "/api/v1/settings", std::bind_front(put_settings, all), Route::For::admin});
}

}  // namespace app
