// Coroutines stay in this file: handlers are plain functions.
#include "app/http/server.hpp"

#include <deque>
#include <thread>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <boost/url/parse.hpp>
#include <fmt/core.h>
#include <poll.h>

namespace app {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::use_awaitable;
using asio::ip::tcp;
using Parser = http::request_parser<http::string_body>;

constexpr int handler_threads = 16;
constexpr std::uint32_t head_bytes_max = 32 * 1024;
constexpr std::size_t read_bytes = std::size_t{64} * 1024;
// For a request's head, for each piece of its body, and for a whole response.
constexpr std::chrono::seconds patience(120);

// For an answer that comes later, and for a stream.
constexpr std::chrono::minutes line_life(11);
constexpr int connections_max = 10'000;
constexpr int pool_queue_max = 500;
constexpr std::string_view event_stream = "text/event-stream";

core::Response overloaded() { return core::problem(503, "The server is busy. Try again."); }

// Written by hand, since Beast's serialiser costs a small answer more than all else does.
std::string head_of(core::Response& response, bool keep_alive) {
  auto& headers = response.headers;
  auto head = fmt::format(
      "HTTP/1.1 {} {}\r\nX-Content-Type-Options: nosniff\r\nReferrer-Policy: no-referrer\r\n",
      response.status,
      std::string_view(http::obsolete_reason(http::int_to_status(response.status))));
  const auto add = [&](std::string_view name, std::string_view value) {
    head.append(name)
        .append(": ")
        .append(value.substr(0, value.find_first_of("\r\n")))
        .append("\r\n");
  };
  const auto add_default = [&](std::string_view name, std::string_view value) {
    if (!headers.contains(name)) add(name, value);
  };
  add_default("Cache-Control", "no-store");
  add_default("Content-Security-Policy",
              "default-src 'self'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'; "
              "frame-ancestors 'none'");
  add("Connection", keep_alive ? "keep-alive" : "close");
  if (!response.content_type.empty()) add("Content-Type", response.content_type);
  if (response.status != 204 && response.content_type != event_stream)
    add("Content-Length", std::to_string(response.body.size()));
  for (const auto& [name, value] : headers) add(name, value);
  return head + "\r\n";
}

core::Response too_large(std::size_t bytes_max) {
  return core::problem(
      413, fmt::format("The body is over this call's limit of {} MB.", bytes_max >> 20));
}

// Nothing if the target is no path.
std::optional<std::vector<std::string>> read_head(const Parser::value_type& head,
                                                  core::Request& request) {
  const auto url = boost::urls::parse_origin_form(head.target());
  if (!url) return std::nullopt;
  request.method = head.method() == http::verb::head ? "GET" : head.method_string();
  request.path = url->encoded_path();
  for (const auto& parameter : url->params()) request.parameters[parameter.key] = parameter.value;
  for (const auto& field : head) {
    std::string name = field.name_string();
    for (char& c : name) c = static_cast<char>(std::tolower(c));
    request.headers[name] = field.value();
  }
  return std::vector<std::string>(url->segments().begin(), url->segments().end());
}

// What the connections share. The counts are for the thread that moves the bytes.
struct Shared {
  const Router* router = nullptr;
  int connections = 0;
  int waiting_for_pool = 0;
  asio::thread_pool pool{handler_threads};
};

class SocketLine : public Line, public std::enable_shared_from_this<SocketLine> {
 public:
  SocketLine(tcp::socket& socket, asio::steady_timer& sleeper, asio::thread_pool& pool)
      : executor_(socket.get_executor()),
        socket_(socket.native_handle()),
        pool_(pool),
        sleeper_(&sleeper) {}

  void send(core::Response response) override {
    asio::post(executor_, [self = shared_from_this(), response = std::move(response)]() mutable {
      if (self->is_closed_) return;
      self->answers.push_back(std::move(response));
      self->sleeper_->cancel();
    });
  }

  bool is_gone() const override {
    pollfd peer{.fd = socket_, .events = POLLRDHUP, .revents = 0};
    return is_closed_ || poll(&peer, 1, 0) != 0;
  }

  void defer(std::function<void()> work) override { asio::post(pool_, std::move(work)); }

  void close() { is_closed_ = true; }

  // For the thread that moves the bytes.
  std::deque<core::Response> answers;

 private:
  asio::any_io_executor executor_;
  int socket_;
  asio::thread_pool& pool_;
  asio::steady_timer* sleeper_;
  std::atomic<bool> is_closed_ = false;
};

class Session {
 public:
  Session(tcp::socket socket, Shared& shared) : stream_(std::move(socket)), shared_(shared) {
    ++shared_.connections;
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() {
    hang_up_line();
    --shared_.connections;
  }

  asio::awaitable<void> serve() {
    for (bool open = true; open;) {
      Parser parser;
      parser.header_limit(head_bytes_max);
      parser.body_limit(std::numeric_limits<std::uint64_t>::max());
      auto response = co_await respond(parser);
      const bool streams = response.content_type == event_stream;
      const bool head_only = parser.get().method() == http::verb::head;
      open = parser.is_done() && parser.keep_alive() && !streams;
      co_await send(std::move(response), open, head_only);
      if (streams && !head_only) co_await stream_answers();
      hang_up_line();
    }
    // Closing with a body unread would reset the connection, and the client might lose our answer.
    stream_.socket().shutdown(tcp::socket::shutdown_send);
    stream_.expires_after(std::chrono::seconds(5));
    buffer_.clear();
    while (true) co_await stream_.async_read_some(buffer_.prepare(read_bytes), use_awaitable);
  }

 private:
  static asio::awaitable<void> call(const std::function<void()>& work) {
    work();
    co_return;
  }

  asio::awaitable<core::Response> respond(Parser& parser) {
    beast::error_code error;
    stream_.expires_after(patience);
    co_await http::async_read_header(stream_, buffer_, parser,
                                     asio::redirect_error(use_awaitable, error));
    if (error) co_return refusal_for(error, 0);
    core::Request request;
    const auto segments = read_head(parser.get(), request);
    if (!segments) co_return core::problem(400, "The URL is malformed.");

    auto route = shared_.router->find(request, *segments);
    if (!route) co_return std::move(route.error());
    if (shared_.connections > connections_max) co_return overloaded();
    if (Router::needs_admitting(**route, request)) {
      if (is_crowded(**route)) co_return overloaded();
      std::optional<core::Response> refusal;
      const std::function<void()> admit = [&] {
        refusal = shared_.router->admit(**route, request);
      };
      co_await on_pool(admit);
      if (refusal) co_return std::move(*refusal);
    }

    const auto bytes_max = (*route)->body_bytes_max;
    if (parser.content_length().value_or(0) > bytes_max) co_return too_large(bytes_max);
    parser.body_limit(bytes_max);
    // Beast reads no more at once than the buffer has room for.
    if (parser.content_length().value_or(0) > read_bytes) buffer_.reserve(read_bytes);
    if (beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      co_await send_interim();
    }
    while (!parser.is_done() && !error) {
      stream_.expires_after(patience);
      co_await http::async_read_some(stream_, buffer_, parser,
                                     asio::redirect_error(use_awaitable, error));
    }
    if (error) co_return refusal_for(error, bytes_max);
    request.body = std::move(parser.get().body());

    if ((*route)->later) {
      line_ = std::make_shared<SocketLine>(stream_.socket(), sleeper_, shared_.pool);
      (*route)->later(request, line_);
      auto answer = co_await next_answer(std::chrono::steady_clock::now() + line_life);
      co_return answer ? std::move(*answer) : core::problem(504, "No answer came in time.");
    }
    core::Response response;
    const std::function<void()> handle = [&] { response = Router::handle(**route, request); };
    co_await on_pool(handle);
    co_return response;
  }

  // Webhooks, and what finishes work, are let in whatever else is waiting.
  bool is_crowded(const Route& route) const {
    return shared_.waiting_for_pool > pool_queue_max && route.callers != Route::For::anyone &&
           !route.later && !route.pattern.ends_with("/complete");
  }

  asio::awaitable<void> on_pool(const std::function<void()>& work) {
    ++shared_.waiting_for_pool;
    co_await asio::co_spawn(shared_.pool, call(work), use_awaitable);
    --shared_.waiting_for_pool;
  }

  asio::awaitable<std::optional<core::Response>> next_answer(
      std::chrono::steady_clock::time_point until) {
    beast::error_code woken;
    sleeper_.expires_at(until);
    if (line_->answers.empty())
      co_await sleeper_.async_wait(asio::redirect_error(use_awaitable, woken));
    if (line_->answers.empty()) co_return std::nullopt;
    auto answer = std::move(line_->answers.front());
    line_->answers.pop_front();
    co_return answer;
  }

  // It ends after a while, so that the client must show its credential again.
  asio::awaitable<void> stream_answers() {
    const auto until = std::chrono::steady_clock::now() + line_life;
    while (true) {
      const auto more = co_await next_answer(until);
      if (!more || std::chrono::steady_clock::now() > until) break;
      stream_.expires_after(patience);
      co_await asio::async_write(stream_, asio::buffer(more->body), use_awaitable);
    }
  }

  void hang_up_line() {
    if (line_) std::exchange(line_, nullptr)->close();
  }

  // Throws, which ends the session, if there is nobody left to tell.
  static core::Response refusal_for(beast::error_code error, std::size_t bytes_max) {
    if (error == http::error::body_limit) return too_large(bytes_max);
    if (error == http::error::end_of_stream ||
        error.category() != make_error_code(http::error::bad_method).category()) {
      throw beast::system_error(error);
    }
    return core::problem(400, "The request is not valid HTTP: " + error.message() + ".");
  }

  asio::awaitable<void> send_interim() {
    constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
    co_await asio::async_write(stream_, asio::buffer(go_on), use_awaitable);
  }

  asio::awaitable<void> send(core::Response response, bool keep_alive, bool head_only) {
    const auto head = head_of(response, keep_alive);
    const std::array buffers = {
        asio::buffer(head),
        asio::buffer(std::as_const(response.body), head_only ? 0 : response.body.size())};
    stream_.expires_after(patience);
    co_await asio::async_write(stream_, buffers, use_awaitable);
  }

  beast::tcp_stream stream_;
  beast::flat_buffer buffer_;
  Shared& shared_;
  asio::steady_timer sleeper_{stream_.get_executor()};
  std::shared_ptr<SocketLine> line_;
};

asio::awaitable<void> serve_connection(tcp::socket socket, Shared& shared) {
  socket.set_option(tcp::no_delay(true));
  Session session(std::move(socket), shared);
  co_await session.serve();
}

asio::awaitable<void> accept_connections(tcp::acceptor& acceptor, Shared& shared) {
  asio::steady_timer pause(acceptor.get_executor());
  while (true) {
    beast::error_code error;
    auto socket = co_await acceptor.async_accept(asio::redirect_error(use_awaitable, error));
    if (error) {
      // Most likely out of descriptors, which only waiting cures.
      pause.expires_after(std::chrono::milliseconds(100));
      co_await pause.async_wait(use_awaitable);
    } else {
      asio::co_spawn(acceptor.get_executor(), serve_connection(std::move(socket), shared),
                     asio::detached);
    }
  }
}

}  // namespace

struct Server::Parts {
  // First, since the sessions that `io` still holds at its end count themselves out of it.
  Shared shared;
  asio::io_context io{1};
  tcp::acceptor acceptor{io};
  std::string host;
  std::jthread thread;
};

Server::Server(const std::string& address) : parts_(std::make_unique<Parts>()) {
  const auto authority = boost::urls::parse_authority(address);
  if (!authority || authority->encoded_host().empty() ||
      authority->port() != std::to_string(authority->port_number())) {
    throw std::runtime_error("--listen needs HOST:PORT, as in 127.0.0.1:8080.");
  }
  parts_->host = authority->host();
  try {
    const auto found = tcp::resolver(parts_->io)
                           .resolve(authority->host_address(), std::string(authority->port()));
    parts_->acceptor = tcp::acceptor(parts_->io, found.begin()->endpoint());
  } catch (const beast::system_error& failure) {
    throw std::runtime_error(fmt::format("Cannot listen on {}: {}. Choose another with --listen.",
                                         address, failure.code().message()));
  }
}

Server::~Server() { stop(); }

std::string Server::url() const {
  return fmt::format("http://{}:{}", parts_->host, parts_->acceptor.local_endpoint().port());
}

void Server::start(const Router& router) {
  parts_->shared.router = &router;
  asio::co_spawn(parts_->io, accept_connections(parts_->acceptor, parts_->shared), asio::detached);
  parts_->thread = std::jthread([this] { parts_->io.run(); });
}

void Server::stop() {
  parts_->io.stop();
  parts_->thread = {};
  parts_->shared.pool.stop();
  parts_->shared.pool.join();
}

}  // namespace app
