// Requests and responses as handlers see them, with nothing of the server in them.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "core/base/id.hpp"
#include "core/base/json.hpp"
#include "core/base/result.hpp"

namespace core {

using Fields = std::map<std::string, std::string, std::less<>>;

struct Request {
  std::string method;
  std::string path;
  // The query's parameters and the route's {placeholders}: decoded, and valid text.
  Fields parameters{};
  // By lower-case name.
  Fields headers{};
  std::string body{};
  // Who is calling. Set from the credential, never from anything else in the request.
  Id tenant = 0;
  std::string user{};

  // These give "" for what is absent.
  std::string_view parameter(std::string_view name) const;
  std::string_view header(std::string_view name) const;

  // The route's {id}, or 0, which names nothing.
  Id id() const;

  // Fails unless the body is a JSON object that the database can store.
  Result<Json> json() const;

  // The JSON body's member of this name, trimmed. Fails unless it is a string of that length.
  Result<std::string> json_text(const std::string& name, std::size_t letters_max) const;
};

struct Response {
  int status = 204;
  std::string content_type{};
  std::string body{};
  Fields headers{};
};

using Handler = std::function<Result<Response>(const Request&)>;

Response json_response(const Json& body, int status = 200);

// An application/problem+json answer. `extra` adds members.
Response problem(int status, std::string_view detail, Json extra = Json::object());
Response problem(const Error& error);

// 204, or the error.
Result<Response> no_content(const Result<void>& outcome);

}  // namespace core
