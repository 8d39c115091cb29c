#include "adapters/connectors/mcp.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include "adapters/connectors/mcp_transport.hpp"
#include "core/base/crypto.hpp"

namespace adapters {
namespace {

// From this version on there is no handshake, and each request says all.
constexpr const char* stateless_version = "2026-07-28";
constexpr const char* handshake_version = "2025-11-25";
constexpr int tool_pages_max = 50;

std::string mcp_header_value(const core::Json& value) {
  static const RE2 plain(R"([!-~](?:[ -~]*[!-~])?)");
  const auto text = value.is_string() ? value.get<std::string>() : value.dump();
  return RE2::FullMatch(text, plain) && !text.starts_with("=?base64?")
             ? text
             : "=?base64?" + core::to_base64(text) + "?=";
}

class McpSession {
 public:
  McpSession(McpTransport& transport, core::Duration patience)
      : transport_(transport), patience_(patience) {}

  // An old server answers `server/discover` with any other error, or not at all.
  Called<void> open() {
    const auto found = send("server/discover", core::Json::object(), {}, patience_ / 3);
    if (found && found->contains("result")) return {};
    if (is_new_refusal(found)) return as_void(result_of(found));
    if (!found && found.error().error.fault == core::Fault::forbidden) return as_void(found);
    version_.clear();
    const core::Json greeting = {{"protocolVersion", handshake_version},
                                 {"capabilities", core::Json::object()},
                                 {"clientInfo", client_info()}};
    const auto answer = send("initialize", greeting, {}, patience_);
    // A new server after all, which was slow to start.
    if (!found && is_new_refusal(answer)) {
      version_ = stateless_version;
      return {};
    }
    const auto greeted = result_of(answer);
    if (!greeted) return as_void(greeted);
    version_ = greeted->value("protocolVersion", handshake_version);
    return as_void(transport_.send({{"jsonrpc", "2.0"}, {"method", "notifications/initialized"}},
                                   {{"MCP-Protocol-Version", version_}}, patience_));
  }

  // By name.
  Called<core::Json> tools() {
    auto all = core::Json::object();
    auto parameters = core::Json::object();
    for (int pages = 0; pages < tool_pages_max; ++pages) {
      auto page = request("tools/list", parameters);
      if (!page) return page;
      for (const auto& tool : page->at("tools")) all[tool.at("name").get<std::string>()] = tool;
      if (!(*page)["nextCursor"].is_string()) break;
      parameters["cursor"] = (*page)["nextCursor"];
    }
    return all;
  }

  Called<core::Json> call(const core::Json& tool, const core::Json& arguments) {
    core::Fields headers = {{"Mcp-Name", mcp_header_value(tool["name"])}};
    const auto described = tool.value("/inputSchema/properties"_json_pointer, core::Json::object());
    for (const auto& [name, schema] : described.items()) {
      if (schema.contains("x-mcp-header") && !arguments.value(name, core::Json()).is_null())
        headers["Mcp-Param-" + schema["x-mcp-header"].get<std::string>()] =
            mcp_header_value(arguments[name]);
    }
    const auto result =
        request("tools/call", {{"name", tool["name"]}, {"arguments", arguments}}, headers);
    if (!result) return result;
    if (result->value("resultType", "complete") != "complete")
      return trouble(core::Fault::invalid,
                     "The tool asks for more input, which Quayside cannot give.");
    std::string text;
    for (const auto& part : result->value("content", core::Json::array())) {
      if (part.value("type", "") == "text")
        text += (text.empty() ? "" : "\n") + part.value("text", "");
    }
    if (result->value("isError", false))
      return trouble(core::Fault::invalid, fmt::format("The tool failed: {:.300}", text));
    return core::Json{{"text", text}, {"data", result->value("structuredContent", core::Json())}};
  }

 private:
  static core::Json client_info() { return {{"name", "Quayside"}, {"version", "1"}}; }

  static bool is_new_refusal(const Called<core::Json>& answer) {
    const auto code = answer ? answer->value("/error/code"_json_pointer, 0) : 0;
    return code <= -32020 && code >= -32022;
  }

  static Called<void> as_void(const Called<core::Json>& outcome) {
    if (!outcome) return std::unexpected(outcome.error());
    return {};
  }

  static Called<core::Json> result_of(const Called<core::Json>& answer) {
    if (!answer) return answer;
    if (answer->contains("result")) return answer->at("result");
    return trouble(core::Fault::invalid,
                   fmt::format("The MCP server refused: {:.300}",
                               answer->value("/error/message"_json_pointer, "")));
  }

  Called<core::Json> send(const std::string& method, core::Json parameters, core::Fields headers,
                          core::Duration patience) {
    if (version_ == stateless_version) {
      parameters["_meta"] = {{"io.modelcontextprotocol/protocolVersion", version_},
                             {"io.modelcontextprotocol/clientCapabilities", core::Json::object()},
                             {"io.modelcontextprotocol/clientInfo", client_info()}};
      headers["Mcp-Method"] = method;
    } else {
      headers.clear();
    }
    if (!version_.empty()) headers["MCP-Protocol-Version"] = version_;
    return transport_.send(
        {{"jsonrpc", "2.0"}, {"id", ++last_id_}, {"method", method}, {"params", parameters}},
        headers, patience);
  }

  Called<core::Json> request(const std::string& method, core::Json parameters,
                             core::Fields headers = {}) {
    return result_of(send(method, std::move(parameters), std::move(headers), patience_));
  }

  McpTransport& transport_;
  core::Duration patience_;
  std::string version_ = stateless_version;
  int last_id_ = 0;
};

// Gives `work` an open session and the server's tools. Until then, nothing can have been done.
template <class Work>
Called<core::Json> in_session(const Caller& caller, std::string_view action, Work work) {
  return caller.audited(action, [&]() -> Called<core::Json> {
    const auto transport = open_mcp_transport(caller);
    if (!transport) return std::unexpected(transport.error());
    McpSession session(**transport, caller.settings().call_timeout);
    bool has_begun = false;
    try {
      const auto opened = session.open();
      auto tools = opened ? session.tools() : std::unexpected(opened.error());
      if (!tools) tools.error().is_in_doubt = false;
      has_begun = true;
      return tools ? work(session, *tools) : tools;
    } catch (const core::Json::exception&) {
      return std::unexpected(
          Trouble{{core::Fault::invalid, "The MCP server's answer is malformed."}, has_begun});
    }
  });
}

}  // namespace

core::Result<void> Mcp::check(const core::Link& link) const {
  const auto command = link.text("command");
  if (command.empty() == link.text("url").empty())
    return core::fail(core::Fault::invalid, "Give either a url or a command.");
  if (command.empty()) return outside_.settings.network.check_web_url(link.text("url"));
  if (outside_.settings.mcp_commands.contains(command)) return {};
  return core::fail(
      core::Fault::invalid,
      "command must be a name from connectors.mcp_commands in the server's settings file.");
}

core::Result<std::string> Mcp::test(const core::Link& link) const {
  const auto tools =
      in_session(outside_.caller(link), "list tools",
                 [](McpSession&, const core::Json& all) { return Called<core::Json>(all); });
  if (!tools) return std::unexpected(tools.error().error);
  std::vector<std::string> names;
  for (const auto& tool : tools->items()) names.push_back(tool.key());
  for (const auto& allowed : link.settings.value("tools", core::Json::array())) {
    if (tools->contains(allowed["name"])) continue;
    return core::fail(core::Fault::invalid,
                      fmt::format("The server has no tool {}. It has: {}.", allowed["name"].dump(),
                                  fmt::join(names, ", ")));
  }
  return fmt::format("The server has these tools: {}.", fmt::join(names, ", "));
}

Called<core::Json> Mcp::use(const core::Requester& requester, const core::Json& request,
                            bool may_write) const {
  const auto caller = outside_.caller(requester, request.at("link").get<std::string>(), kind);
  if (!caller) return std::unexpected(caller.error());
  const std::string name = request.at("tool");
  const auto tools = caller->link().settings.value("tools", core::Json::array());
  const auto allowed = std::ranges::find_if(tools, [&](const core::Json& one) {
    return one["name"] == name && std::ranges::contains(one["roles"], core::Json(requester.role));
  });
  if (allowed == tools.end())
    return trouble(core::Fault::forbidden,
                   fmt::format("The role {} may not use the tool {}.", requester.role, name));
  if (!may_write && !allowed->value("read_only", false))
    return trouble(core::Fault::forbidden,
                   "The tool " + name + " is not marked read_only, so it needs run_tool.");
  return in_session(*caller, "tool " + name, [&](McpSession& session, const core::Json& offered) {
    return offered.contains(name)
               ? session.call(offered[name], request.at("arguments"))
               : trouble(core::Fault::not_found, "The server has no tool " + name + ".");
  });
}

core::Result<core::Json> Mcp::read(const core::Requester& requester, const core::Json& query) {
  return as_result(use(requester, query, false));
}

core::Receipt Mcp::deliver(core::Id tenant, const core::Effect& effect) {
  const auto& request = effect.payload;
  const auto done = use({tenant, request.at("role"), request.at("task")}, request, true);
  return done ? core::Receipt() : done.error().receipt();
}

}  // namespace adapters
