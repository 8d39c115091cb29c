#include "adapters/connectors/mcp_transport.hpp"

#include <csignal>
#include <ranges>

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "adapters/spawn.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace adapters {
namespace {

constexpr std::size_t mcp_reply_bytes_max = std::size_t{1} << 20;

bool is_answer_to(const core::Json& sent, const core::Json& heard) {
  return heard.is_object() && !heard.contains("method") &&
         heard.value("id", core::Json()) == sent["id"];
}

std::unexpected<Trouble> unanswered(core::Fault fault, std::string why) {
  return std::unexpected(Trouble{{fault, std::move(why)}, true});
}

class StdioTransport : public McpTransport {
 public:
  StdioTransport(core::Descriptor socket, pid_t child)
      : socket_(std::move(socket)), child_(child) {}
  StdioTransport(const StdioTransport&) = delete;
  StdioTransport& operator=(const StdioTransport&) = delete;

  ~StdioTransport() override {
    shutdown(socket_.number(), SHUT_WR);
    for (const int signal : {SIGTERM, SIGKILL}) {
      pollfd gone{socket_.number(), POLLRDHUP, 0};
      poll(&gone, 1, 200);
      kill(-child_, signal);
    }
    waitpid(child_, nullptr, 0);
  }

  Called<core::Json> send(const core::Json& message, const core::Fields&,
                          core::Duration patience) override {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    write_line(message);
    while (message.contains("id")) {
      const auto line = read_line(deadline);
      if (!line) return std::unexpected(line.error());
      auto heard = json_of(*line).value_or(core::Json());
      if (is_answer_to(message, heard)) return heard;
      // An older server may ask things of its own, and wait. We offer it nothing but a pong.
      if (!heard.contains("id") || !heard.contains("method")) continue;
      core::Json reply = {{"jsonrpc", "2.0"}, {"id", heard["id"]}};
      heard["method"] == "ping" ? reply["result"] = core::Json::object()
                                : reply["error"] = {{"code", -32601}, {"message", "Not offered"}};
      write_line(reply);
    }
    return core::Json();
  }

 private:
  // If this fails, so does the read that follows it.
  void write_line(const core::Json& message) const {
    const auto line = message.dump() + "\n";
    ::send(socket_.number(), line.data(), line.size(), MSG_NOSIGNAL);
  }

  Called<std::string> read_line(std::chrono::steady_clock::time_point deadline) {
    while (true) {
      const auto left =
          std::chrono::ceil<core::Duration>(deadline - std::chrono::steady_clock::now());
      if (left.count() <= 0)
        return unanswered(core::Fault::unavailable, "The MCP server did not answer in time.");
      if (const auto end = received_.find('\n'); end != std::string::npos) {
        auto line = received_.substr(0, end);
        received_.erase(0, end + 1);
        return line;
      }
      if (received_.size() > mcp_reply_bytes_max)
        return unanswered(core::Fault::too_large, "The answer is too large. It is over 1 MB.");
      pollfd readable{socket_.number(), POLLIN, 0};
      if (poll(&readable, 1, static_cast<int>(left.count())) <= 0) continue;
      std::array<char, 65536> chunk{};
      const auto size = recv(socket_.number(), chunk.data(), chunk.size(), 0);
      if (size <= 0)
        return unanswered(core::Fault::unavailable, "The MCP server ended before it answered.");
      received_.append(chunk.data(), size);
    }
  }

  core::Descriptor socket_;
  pid_t child_;
  std::string received_;
};

// The data of each server-sent event.
std::vector<std::string> events_in(std::string_view stream) {
  std::vector<std::string> events(1);
  for (const auto part : std::views::split(stream, '\n')) {
    const auto line = core::trim(std::string_view(part.begin(), part.end()));
    if (line.empty()) events.emplace_back();
    if (line.starts_with("data:")) events.back().append(line.substr(5)).append("\n");
  }
  return events;
}

class HttpTransport : public McpTransport {
 public:
  explicit HttpTransport(const Caller& caller) : caller_(caller) {}
  HttpTransport(const HttpTransport&) = delete;
  HttpTransport& operator=(const HttpTransport&) = delete;

  ~HttpTransport() override {
    if (session_.empty()) return;
    try {
      auto farewell = call_with(last_headers_, std::chrono::seconds(2));
      farewell.method = "DELETE";
      std::ignore = caller_.send(farewell);
    } catch (...) {  // NOLINT(bugprone-empty-catch): the session then lapses by itself
    }
  }

  Called<core::Json> send(const core::Json& message, const core::Fields& headers,
                          core::Duration patience) override {
    auto call = call_with(last_headers_ = headers, patience);
    call.body = message.dump();
    auto reply = caller_.send(call);
    if (!reply) {
      // A JSON-RPC error may come with an HTTP one.
      auto refusal = json_of(reply.error().body).value_or(core::Json());
      if (reply.error().status == 400 && refusal.contains("jsonrpc") && refusal.contains("error"))
        return refusal;
      // The session has lapsed, and the next try opens another.
      if (reply.error().status == 404 && !session_.empty())
        reply.error().error.fault = core::Fault::unavailable;
      return std::unexpected(reply.error());
    }
    if (session_.empty()) session_ = reply->headers["mcp-session-id"];
    if (!message.contains("id")) return core::Json();
    const bool is_stream = reply->headers["content-type"].starts_with("text/event-stream");
    for (const auto& text : is_stream ? events_in(reply->body) : std::vector{reply->body}) {
      if (auto heard = json_of(text); heard && is_answer_to(message, *heard)) return heard;
    }
    return unanswered(core::Fault::unavailable, "The answer is not one of an MCP server.");
  }

 private:
  core::Call call_with(core::Fields headers, core::Duration patience) const {
    const auto& link = caller_.link();
    headers.insert(
        {{"Content-Type", "application/json"}, {"Accept", "application/json, text/event-stream"}});
    if (!link.text("token").empty()) headers["Authorization"] = "Bearer " + link.text("token");
    if (!session_.empty()) headers["MCP-Session-Id"] = session_;
    return {.url = link.text("url"),
            .headers = std::move(headers),
            .timeout = patience,
            .reply_bytes_max = mcp_reply_bytes_max};
  }

  const Caller& caller_;
  std::string session_;
  core::Fields last_headers_;
};

}  // namespace

Called<std::unique_ptr<McpTransport>> open_mcp_transport(const Caller& caller) {
  const auto name = caller.link().text("command");
  if (name.empty()) return std::make_unique<HttpTransport>(caller);
  const auto command = caller.settings().mcp_commands.find(name);
  if (command == caller.settings().mcp_commands.end() || command->second.empty())
    return trouble(core::Fault::not_found,
                   "The server's settings have no MCP command " + name + ".");
  std::array<int, 2> ends{};
  core::check_call(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
  core::Descriptor ours(ends[0]);
  const core::Descriptor theirs(ends[1]);
  const timeval patience{.tv_sec = 5, .tv_usec = 0};
  setsockopt(ours.number(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  // The rest of our environment may hold secrets.
  std::vector<std::string> environment;
  for (const auto* variable : {"PATH", "HOME"}) {
    if (const char* value = std::getenv(variable))
      environment.push_back(fmt::format("{}={}", variable, value));
  }
  pid_t child = 0;
  if (const int error =
          spawn(child, command->second, environment, theirs.number(), theirs.number())) {
    return trouble(core::Fault::invalid, fmt::format("The MCP command {} does not start: {}.", name,
                                                     std::generic_category().message(error)));
  }
  return std::make_unique<StdioTransport>(std::move(ours), child);
}

}  // namespace adapters
