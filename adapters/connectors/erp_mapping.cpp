#include "adapters/connectors/erp_mapping.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/http/addresses.hpp"

namespace adapters {
namespace {

// These throw invalid_argument, with the cause.

const core::Json& value_called(const std::string& name, const core::Json& values) {
  if (!values.contains(name))
    throw std::invalid_argument("The mapping needs a value for " + name + ".");
  return values[name];
}

std::string plain_text(const core::Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string filled_text(re2::StringPiece pattern, const core::Json& values, bool for_url) {
  static const RE2 next(R"((?s)(.*?)\{(\w+)\})");
  std::string text;
  for (std::string before, name; RE2::Consume(&pattern, next, &before, &name);) {
    const auto value = plain_text(value_called(name, values));
    text += before + (for_url ? core::url_encode(value) : value);
  }
  return text.append(pattern.data(), pattern.size());
}

core::Json filled(const core::Json& pattern, const core::Json& values) {
  static const RE2 alone(R"(\{(\w+)\})");
  if (pattern.is_string()) {
    const auto& text = pattern.get_ref<const std::string&>();
    std::string name;
    return RE2::FullMatch(text, alone, &name) ? value_called(name, values)
                                              : core::Json(filled_text(text, values, false));
  }
  if (pattern.contains("each") && pattern.contains("as")) {
    auto items = core::Json::array();
    for (const auto& item : value_called(plain_text(pattern["each"]), values)) {
      auto with_item = values;
      if (item.is_object()) with_item.update(item);
      items.push_back(filled(pattern["as"], with_item));
    }
    return items;
  }
  auto result = pattern;
  if (result.is_structured()) {
    for (auto& member : result) member = filled(member, values);
  }
  return result;
}

core::Call built_call(const core::Json& mapping, const core::Json& request,
                      const core::Json& values) {
  core::Call call{.url = plain_text(values["url"]) +
                         filled_text(request["path"].get<std::string>(), values, true),
                  .method = request["method"]};
  const auto query = filled(request.value("query", core::Json::object()), values);
  for (const auto& [name, value] : query.items()) {
    call.url += fmt::format("{}{}={}", call.url.contains('?') ? '&' : '?', core::url_encode(name),
                            core::url_encode(plain_text(value)));
  }
  const auto headers = filled(mapping.value("headers", core::Json::object()), values);
  for (const auto& [name, value] : headers.items()) {
    if (value != "") call.headers[name] = plain_text(value);
  }
  if (request.contains("body")) {
    call.body = filled(request["body"], values).dump();
    call.headers["Content-Type"] = "application/json";
  }
  return call;
}

void require_request(const core::Json& request, const std::string& place, bool gives_id) {
  const auto is_like = [&](const char* name, const char* shape) {
    return request.contains(name) && request[name].is_string() &&
           RE2::FullMatch(request[name].get<std::string>(), shape);
  };
  if (!is_like("method", "GET|POST|PUT|PATCH") || !is_like("path", R"(/[^\s#]*)") ||
      !request.value("query", core::Json::object()).is_object()) {
    throw std::invalid_argument(place + " needs a method, and a path that starts with a slash.");
  }
  constexpr const char* pointer = R"((/\w+)*)";
  if (request.contains("proof") && !is_like("proof", pointer))
    throw std::invalid_argument(place + ".proof must be a JSON pointer.");
  if (gives_id && (!is_like("list", pointer) || !is_like("id", R"(\w+)")))
    throw std::invalid_argument(place +
                                " needs `list`, a JSON pointer, and `id`, a member's name.");
}

void require_mapping(const core::Json& mapping) {
  require_request(mapping.value("test", core::Json()), "The mapping's test", true);
  const auto records = mapping.value("records", core::Json());
  if (!records.is_object() || !mapping.value("headers", core::Json::object()).is_object())
    throw std::invalid_argument("The mapping's records and headers must be objects.");
  for (const auto& [name, record] : records.items()) {
    if ((name != "shipment" && name != "invoice") || !record.is_object())
      throw std::invalid_argument("The mapping's records are shipment and invoice.");
    require_request(record.value("find", core::Json()), name + ".find", true);
    require_request(record.value("create", core::Json()), name + ".create", false);
    if (record.contains("update")) require_request(record["update"], name + ".update", false);
    const auto lookups = record.value("lookups", core::Json::object());
    for (const auto& [what, lookup] : lookups.items())
      require_request(lookup, fmt::format("{}.lookups.{}", name, what), true);
  }
}

template <class Work>
auto with_cause(Work work) -> core::Result<decltype(work())> {
  try {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (const std::invalid_argument& refusal) {
    return core::fail(core::Fault::invalid, refusal.what());
  }
}

}  // namespace

core::Result<core::Call> mapped_call(const core::Json& mapping, const core::Json& request,
                                     const core::Json& values) {
  return with_cause([&] { return built_call(mapping, request, values); });
}

core::Result<void> check_mapping(const core::Json& mapping) {
  return with_cause([&] { require_mapping(mapping); });
}

}  // namespace adapters
