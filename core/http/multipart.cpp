#include "core/http/multipart.hpp"

#include <re2/re2.h>

#include "core/base/text.hpp"

namespace core {
namespace {

constexpr std::size_t parts_max = 1000;

// A header's `name=value` or `name="value"`, as `pattern` finds it.
std::optional<std::string> header_option(std::string_view header, const RE2& pattern) {
  std::string quoted;
  std::string bare;
  if (!RE2::PartialMatch(header, pattern, &quoted, &bare)) return std::nullopt;
  return quoted + bare;
}

RE2 option_pattern(const std::string& name) {
  return {R"re((?i);\s*)re" + name + R"re(=(?:"((?:[^"\\]|\\.)*)"|([^;\s]+)))re", RE2::Latin1};
}

// `part` starts with the line end that follows its boundary.
Result<FormPart> read_part(std::string_view part) {
  static const RE2 name_option = option_pattern("name");
  static const RE2 file_option = option_pattern("filename");
  const auto headers_end = find_bytes(part, "\r\n\r\n");
  const auto headers = part.substr(0, headers_end);
  auto name = header_option(headers, name_option);
  if (headers_end == std::string_view::npos || !name) {
    return fail(Fault::invalid, "A part of the form has no Content-Disposition with a name.");
  }
  return FormPart{std::move(*name), header_option(headers, file_option),
                  part.substr(headers_end + 4)};
}

}  // namespace

Result<std::vector<FormPart>> read_multipart(std::string_view content_type, std::string_view body) {
  static const RE2 boundary_option = option_pattern("boundary");
  const auto boundary = header_option(content_type, boundary_option);
  if (!boundary || boundary->empty()) {
    return fail(Fault::invalid, "The body must be multipart/form-data, with a boundary.");
  }
  const auto delimiter = "\r\n--" + *boundary;
  const auto opening = std::string_view(delimiter).substr(2);
  const auto start = find_bytes(body, opening);
  if (start == std::string_view::npos) {
    return fail(Fault::invalid, "The form's boundary does not occur in its body.");
  }
  body.remove_prefix(start + opening.size());

  std::vector<FormPart> parts;
  while (!body.starts_with("--")) {
    if (parts.size() == parts_max) return fail(Fault::too_large, "The form has over 1,000 parts.");
    const auto end = find_bytes(body, delimiter);
    if (end == std::string_view::npos) {
      return fail(Fault::invalid, "The form is cut short: its closing boundary is missing.");
    }
    auto part = read_part(body.substr(0, end));
    if (!part) return std::unexpected(part.error());
    parts.push_back(std::move(*part));
    body.remove_prefix(end + delimiter.size());
  }
  return parts;
}

}  // namespace core
