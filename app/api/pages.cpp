#include "app/api/api.hpp"
#include "app/hosting/home.hpp"

namespace app {
namespace {

const std::map<std::string, std::string> content_types = {{".html", "text/html; charset=utf-8"},
                                                          {".js", "text/javascript"},
                                                          {".css", "text/css"},
                                                          {".json", "application/json"},
                                                          {".svg", "image/svg+xml"},
                                                          {".jpg", "image/jpeg"},
                                                          {".woff2", "font/woff2"}};

}  // namespace

core::Result<core::Response> serve_shipped(const std::filesystem::path& name) {
  const auto type = content_types.find(name.extension());
  if (type != content_types.end()) {
    if (auto file = core::read_file(shipped(name))) {
      return core::Response{200, type->second, std::move(*file)};
    }
  }
  return core::fail(core::Fault::not_found, "There is no such file.");
}

core::Result<core::Response> serve_page(const core::Request& request) {
  // The path is still percent-encoded, so only a literal ".." could climb out.
  const auto& path = request.path;
  if (path.contains("..")) return core::fail(core::Fault::not_found, "There is no such file.");
  if (path == "/samples/samples.json") return serve_shipped("samples.json");
  if (path.starts_with("/samples/")) return serve_shipped(path.substr(1));
  auto file = serve_shipped("dashboard" + path);
  if (!path.starts_with("/assets/")) return file ? file : serve_shipped("dashboard/index.html");
  // An asset's name holds a hash of its content.
  if (file) file->headers["Cache-Control"] = "public, max-age=31536000, immutable";
  return file;
}

}  // namespace app
