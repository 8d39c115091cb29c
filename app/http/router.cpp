#include "app/http/router.hpp"

#include <algorithm>

#include "core/base/log.hpp"
#include "core/base/text.hpp"
#include "core/db/connection.hpp"

namespace app {
namespace {

// The pattern's parameters, if the path fits it.
std::optional<core::Fields> match(std::string_view pattern,
                                  const std::vector<std::string>& segments) {
  core::Fields parameters;
  for (const auto& segment : segments) {
    if (pattern.empty()) return std::nullopt;
    pattern.remove_prefix(1);
    const auto wanted = pattern.substr(0, pattern.find('/'));
    pattern.remove_prefix(wanted.size());
    if (wanted.starts_with('{') && !segment.empty()) {
      parameters.emplace(wanted.substr(1, wanted.size() - 2), segment);
    } else if (wanted != segment) {
      return std::nullopt;
    }
  }
  if (!pattern.empty()) return std::nullopt;
  return parameters;
}

core::Response nothing_here() { return core::problem(404, "There is nothing at this address."); }

}  // namespace

core::Response failure_response(std::string_view call, const std::exception& failure) {
  if (dynamic_cast<const core::DatabaseDown*>(&failure) != nullptr) {
    return core::problem(503, "The database is not answering. Try again.");
  }
  core::log("api", std::string(call) + ": " + failure.what());
  return core::problem({core::Fault::internal, failure.what()});
}

Router::Router(std::vector<Route> routes, Authenticate authenticate, core::Handler other_pages)
    : routes_(std::move(routes)),
      authenticate_(std::move(authenticate)),
      other_pages_{"GET", "", std::move(other_pages), Route::For::anyone, 0} {}

std::expected<const Route*, core::Response> Router::find(
    core::Request& request, const std::vector<std::string>& segments) const {
  const auto is_text = [](const auto& field) { return core::is_text(field.second); };
  if (!std::ranges::all_of(segments, core::is_text) ||
      !std::ranges::all_of(request.parameters, is_text)) {
    return std::unexpected(core::problem(400, "The URL is not UTF-8 text."));
  }
  std::string allowed;
  for (const auto& route : routes_) {
    const auto parameters = match(route.pattern, segments);
    if (!parameters) continue;
    if (route.method != request.method) {
      allowed += (allowed.empty() ? "" : ", ") + route.method;
      continue;
    }
    for (const auto& [name, value] : *parameters) request.parameters[name] = value;
    return &route;
  }
  if (!allowed.empty()) {
    auto refusal = core::problem(405, "This address takes " + allowed + ".");
    refusal.headers["Allow"] = allowed;
    return std::unexpected(std::move(refusal));
  }
  if (request.method == "GET" && !request.path.starts_with("/api/") &&
      !request.path.starts_with("/v2/"))
    return &other_pages_;
  return std::unexpected(nothing_here());
}

bool Router::needs_admitting(const Route& route, core::Request& request) {
  if (route.recognise) return !route.recognise(request);
  return route.callers != Route::For::anyone || route.exists;
}

std::optional<core::Response> Router::admit(const Route& route, core::Request& request) const {
  try {
    if (route.authenticate) return route.authenticate(request);
    if (route.callers != Route::For::anyone) return authenticate_(request, route.callers);
    return route.exists(request) ? std::nullopt : std::optional(nothing_here());
  } catch (const std::exception& failure) {
    return failure_response(request.method + " " + request.path, failure);
  }
}

core::Response Router::handle(const Route& route, const core::Request& request) {
  try {
    auto response = route.handler(request);
    return response ? std::move(*response) : core::problem(response.error());
  } catch (const std::exception& failure) {
    return failure_response(request.method + " " + request.path, failure);
  }
}

}  // namespace app
