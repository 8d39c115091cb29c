#include "adapters/evidence/s3_evidence.hpp"

#include <fmt/format.h>

#include "core/base/crypto.hpp"

namespace adapters {
namespace {

// As in " NoSuchBucket", or "". The rest of an error can quote the credentials.
std::string s3_error_code(std::string_view body) {
  constexpr std::string_view opening = "<Code>";
  const auto at = body.find(opening);
  if (at == std::string_view::npos) return "";
  const auto rest = body.substr(at + opening.size(), 60);
  return " " + std::string(rest.substr(0, rest.find('<')));
}

}  // namespace

core::Result<std::string> S3Evidence::call(const char* method, core::Id tenant,
                                           const std::string& hash, std::string_view body) const {
  // libcurl before 8.0 leaves out the payload's hash.
  auto reply =
      core::make_call({.url = fmt::format("{}/{}/{}", settings_.url, tenant, hash),
                       .headers = {{"x-amz-content-sha256", body.empty() ? core::sha256("") : hash},
                                   {"Content-Type", "application/octet-stream"}},
                       .body = std::string(body),
                       .reply_bytes_max = std::size_t{128} << 20,
                       .is_trusted = true,
                       .method = method,
                       .keeps_connection = true,
                       .s3_region = settings_.region,
                       .s3_credentials = settings_.key + ":" + settings_.secret});
  if (reply && reply->status == 200) return std::move(reply->body);
  return core::fail(core::Fault::unavailable,
                    reply ? fmt::format("The evidence store answered a {} with {}{}.", method,
                                        reply->status, s3_error_code(reply->body))
                          : "The evidence store is not answering: " + reply.error().problem);
}

core::Result<std::string> S3Evidence::put(core::Id tenant, std::string_view bytes) {
  auto hash = core::sha256(bytes);
  const auto stored = call("PUT", tenant, hash, bytes);
  return stored ? core::Result<std::string>(std::move(hash)) : stored;
}

core::Result<std::string> S3Evidence::get(core::Id tenant, const std::string& hash) const {
  auto file = call("GET", tenant, hash, "");
  if (!file || core::sha256(*file) == hash) return file;
  return core::fail(core::Fault::unavailable, "The evidence store's file " + hash + " is damaged.");
}

}  // namespace adapters
