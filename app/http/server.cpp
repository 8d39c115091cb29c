// Coroutines stay in this file. g++ 12 miscompiles a lambda or an aggregate that is built inside a
// co_await expression, so each is named first.
#include "app/http/server.hpp"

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

class Session {
 public:
  Session(tcp::socket socket, const Router& router, asio::thread_pool& pool)
      : stream_(std::move(socket)), router_(router), pool_(pool) {
    buffer_.reserve(read_bytes);
  }

  asio::awaitable<void> serve() {
    for (bool open = true; open;) {
      Parser parser;
      parser.header_limit(head_bytes_max);
      parser.body_limit(std::numeric_limits<std::uint64_t>::max());
      auto response = co_await respond(parser);
      open = parser.is_done() && parser.keep_alive();
      co_await send(std::move(response), open, parser.get().method() == http::verb::head);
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

    std::expected<const Route*, core::Response> route;
    const std::function<void()> admit = [&] { route = router_.admit(request, *segments); };
    co_await asio::co_spawn(pool_, call(admit), use_awaitable);
    if (!route) co_return std::move(route.error());

    const auto bytes_max = (*route)->body_bytes_max;
    if (parser.content_length().value_or(0) > bytes_max) co_return too_large(bytes_max);
    parser.body_limit(bytes_max);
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

    core::Response response;
    const std::function<void()> handle = [&] { response = Router::handle(**route, request); };
    co_await asio::co_spawn(pool_, call(handle), use_awaitable);
    co_return response;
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
    http::response<http::string_body> message;
    message.result(response.status);
    message.keep_alive(keep_alive);
    message.set(http::field::cache_control, "no-store");
    message.set("X-Content-Type-Options", "nosniff");
    message.set("Referrer-Policy", "no-referrer");
    message.set("Content-Security-Policy",
                "default-src 'self'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline'; "
                "frame-ancestors 'none'");
    if (!response.content_type.empty())
      message.set(http::field::content_type, response.content_type);
    for (const auto& [name, value] : response.headers) message.set(name, value);
    if (response.status != 204) message.content_length(response.body.size());
    if (!head_only) message.body() = std::move(response.body);
    stream_.expires_after(patience);
    co_await http::async_write(stream_, message, use_awaitable);
  }

  beast::tcp_stream stream_;
  beast::flat_buffer buffer_;
  const Router& router_;
  asio::thread_pool& pool_;
};

asio::awaitable<void> serve_connection(tcp::socket socket, const Router& router,
                                       asio::thread_pool& pool) {
  socket.set_option(tcp::no_delay(true));
  Session session(std::move(socket), router, pool);
  co_await session.serve();
}

asio::awaitable<void> accept_connections(tcp::acceptor& acceptor, const Router& router,
                                         asio::thread_pool& pool) {
  asio::steady_timer pause(acceptor.get_executor());
  while (true) {
    beast::error_code error;
    auto socket = co_await acceptor.async_accept(asio::redirect_error(use_awaitable, error));
    if (error) {
      // Most likely out of descriptors, which only waiting cures.
      pause.expires_after(std::chrono::milliseconds(100));
      co_await pause.async_wait(use_awaitable);
    } else {
      asio::co_spawn(acceptor.get_executor(), serve_connection(std::move(socket), router, pool),
                     asio::detached);
    }
  }
}

}  // namespace

struct Server::Parts {
  asio::io_context io{1};
  tcp::acceptor acceptor{io};
  asio::thread_pool pool{handler_threads};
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
  asio::co_spawn(parts_->io, accept_connections(parts_->acceptor, router, parts_->pool),
                 asio::detached);
  parts_->thread = std::jthread([this] { parts_->io.run(); });
}

void Server::stop() {
  parts_->io.stop();
  parts_->thread = {};
  parts_->pool.stop();
  parts_->pool.join();
}

}  // namespace app
