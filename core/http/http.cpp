#include "core/http/http.hpp"

#include <utility>

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace core {
namespace {

std::string_view field_or_empty(const Fields& fields, std::string_view name) {
  const auto found = fields.find(name);
  return found == fields.end() ? std::string_view() : found->second;
}

int status_of(Fault fault) {
  switch (fault) {
    case Fault::invalid:
      return 422;
    case Fault::too_large:
      return 413;
    case Fault::not_found:
      return 404;
    case Fault::conflict:
      return 409;
    case Fault::forbidden:
      return 403;
    case Fault::unavailable:
      return 503;
    case Fault::internal:
      return 500;
  }
  std::unreachable();
}

const char* title_of(int status) {
  static const std::map<int, const char*> titles = {
      {400, "Bad Request"},       {401, "Unauthorized"},          {403, "Forbidden"},
      {404, "Not Found"},         {405, "Method Not Allowed"},    {409, "Conflict"},
      {413, "Content Too Large"}, {422, "Unprocessable Content"}, {500, "Internal Server Error"},
      {429, "Too Many Requests"}, {503, "Service Unavailable"},   {504, "Gateway Timeout"}};
  return titles.at(status);
}

}  // namespace

std::string_view Request::parameter(std::string_view name) const {
  return field_or_empty(parameters, name);
}

std::string_view Request::header(std::string_view name) const {
  return field_or_empty(headers, name);
}

Id Request::id() const { return parse_integer(parameter("id")).value_or(0); }

Result<Json> Request::json() const { return parse_json_object(body); }

Result<std::string> Request::json_text(const std::string& name, std::size_t letters_max) const {
  const auto object = json();
  if (!object) return std::unexpected(object.error());
  const auto member = object->value(name, Json());
  if (!member.is_string() || count_letters(member.get_ref<const std::string&>()) > letters_max) {
    return fail(Fault::invalid,
                fmt::format("The body needs \"{}\", a string of at most {} characters.", name,
                            letters_max));
  }
  return std::string(trim(member.get_ref<const std::string&>()));
}

Response json_response(const Json& body, int status) {
  // An error message may quote bytes that are no text.
  return {status, "application/json", body.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

Response problem(int status, std::string_view detail, Json extra) {
  extra.emplace("title", title_of(status));
  extra["status"] = status;
  extra["detail"] = detail;
  auto response = json_response(extra, status);
  response.content_type = "application/problem+json";
  if (status == 401) response.headers["WWW-Authenticate"] = "Bearer";
  if (status == 503) response.headers["Retry-After"] = "1";
  return response;
}

Response problem(const Error& error) {
  // The cause of our own faults can quote stored data, so it goes only to the log.
  return problem(status_of(error.fault), error.fault == Fault::internal
                                             ? "The server failed; its log has the cause."
                                             : error.message);
}

Result<Response> no_content(const Result<void>& outcome) {
  if (!outcome) return std::unexpected(outcome.error());
  return Response();
}

}  // namespace core
