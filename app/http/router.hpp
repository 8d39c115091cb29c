#pragma once

#include <expected>
#include <vector>

#include "core/http/http.hpp"

namespace app {

struct Route {
  enum class For { anyone, user, admin };

  std::string method;
  // A segment in braces matches any one, and becomes a parameter.
  std::string pattern;
  core::Handler handler;
  For callers = For::user;
  std::size_t body_bytes_max = std::size_t{1} << 20;
  // For a route that is open to anyone: false gives a 404 before the body is read.
  std::function<bool(const core::Request&)> exists{};
};

// Decides what becomes of a request. It never throws. Safe to share once the routes are added.
class Router {
 public:
  // Fills in the request's tenant and user, or gives the refusal.
  using Authenticate = std::function<std::optional<core::Response>(core::Request&, Route::For)>;

  Router(std::vector<Route> routes, Authenticate authenticate, core::Handler other_pages);

  const std::vector<Route>& routes() const { return routes_; }

  // Needs only the head of the request, so that nobody unknown gets to send a body. `segments`
  // are those of the path, decoded.
  std::expected<const Route*, core::Response> admit(core::Request& request,
                                                    const std::vector<std::string>& segments) const;

  static core::Response handle(const Route& route, const core::Request& request);

 private:
  std::vector<Route> routes_;
  Authenticate authenticate_;
  Route other_pages_;
};

}  // namespace app
