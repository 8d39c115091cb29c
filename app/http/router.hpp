#pragma once

#include <expected>
#include <vector>

#include "core/http/http.hpp"

namespace app {

// A request's way back, for a handler that answers later and holds no thread meanwhile. Safe to
// share between threads.
class Line {
 public:
  virtual ~Line() = default;

  // Once; but after an answer of the type text/event-stream, each further one adds its body.
  virtual void send(core::Response response) = 0;

  virtual bool is_gone() const = 0;

  // Runs `work`, which may block but not throw, where ordinary handlers run.
  virtual void defer(std::function<void()> work) = 0;
};

// It runs on the thread that moves everyone's bytes, so it must neither block nor throw.
using LaterHandler = std::function<void(const core::Request&, const std::shared_ptr<Line>&)>;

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
  // In place of `handler`.
  LaterHandler later{};
  // In place of the router's own authentication. The first is asked before the second, and must not
  // block; it fills in the caller, and returns true, if it knows them already.
  std::function<bool(core::Request&)> recognise{};
  std::function<std::optional<core::Response>(core::Request&)> authenticate{};
};

// The answer for a handler that has thrown.
core::Response failure_response(std::string_view call, const std::exception& failure);

// Decides what becomes of a request. It never throws. Safe to share once the routes are added.
class Router {
 public:
  // Fills in the request's tenant and user, or gives the refusal.
  using Authenticate = std::function<std::optional<core::Response>(core::Request&, Route::For)>;

  Router(std::vector<Route> routes, Authenticate authenticate, core::Handler other_pages);

  const std::vector<Route>& routes() const { return routes_; }

  // These need only the head of the request, so that nobody unknown gets to send a body. `segments`
  // are those of the path, decoded. Only `admit` may block, and only `needs_admitting` asks for it.
  std::expected<const Route*, core::Response> find(core::Request& request,
                                                   const std::vector<std::string>& segments) const;
  static bool needs_admitting(const Route& route, core::Request& request);
  // The refusal, if there is one.
  std::optional<core::Response> admit(const Route& route, core::Request& request) const;

  static core::Response handle(const Route& route, const core::Request& request);

 private:
  std::vector<Route> routes_;
  Authenticate authenticate_;
  Route other_pages_;
};

}  // namespace app
