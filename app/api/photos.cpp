#include "app/api/api.hpp"
#include "core/base/text.hpp"

namespace app {
namespace {

// A file never changes under its hash.
const core::Fields keep_privately = {{"Cache-Control", "private, max-age=86400, immutable"}};

core::Result<std::string> evidence_file(Services& services, const core::Request& request) {
  const std::string hash(request.parameter("hash"));
  if (core::find_evidence(*services.db.borrow(), request.tenant, {hash}).empty()) {
    return core::fail(core::Fault::not_found, "There is no such photo.");
  }
  return services.evidence.get(request.tenant, hash);
}

core::Result<core::Response> show_photo(Services& services, const core::Request& request) {
  const auto asked = request.parameter("side");
  const auto side = asked.empty() ? 1600 : core::parse_integer(asked).value_or(0);
  if (side < 64 || side > 4096)
    return core::fail(core::Fault::invalid, "side must be from 64 to 4096.");
  const auto file = evidence_file(services, request);
  if (!file) return std::unexpected(file.error());
  auto picture = services.reader.preview(*file, static_cast<int>(side));
  if (!picture) return std::unexpected(picture.error());
  return core::Response{200, "image/jpeg", std::move(*picture), keep_privately};
}

// Only ever as a download: anyone in a chat can post a file that a browser would run.
core::Result<core::Response> download_original(Services& services, const core::Request& request) {
  auto file = evidence_file(services, request);
  if (!file) return std::unexpected(file.error());
  core::Response response{200, "application/octet-stream", std::move(*file), keep_privately};
  response.headers["Content-Disposition"] = "attachment";
  return response;
}

}  // namespace

void add_photo_routes(Routes& routes, Services& services) {
  routes.push_back(
      {"GET", "/api/v1/photos/{hash}", std::bind_front(show_photo, std::ref(services))});
  routes.push_back({"GET", "/api/v1/photos/{hash}/original",
                    std::bind_front(download_original, std::ref(services))});
}

}  // namespace app
