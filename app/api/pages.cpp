#include <fmt/core.h>
#include <re2/re2.h>

#include "app/api/api.hpp"
#include "app/hosting/home.hpp"
#include "core/base/crypto.hpp"

namespace app {
namespace {

const std::map<std::string, std::string> content_types = {{".html", "text/html; charset=utf-8"},
                                                          {".js", "text/javascript"},
                                                          {".css", "text/css"},
                                                          {".json", "application/json"},
                                                          {".svg", "image/svg+xml"},
                                                          {".jpg", "image/jpeg"},
                                                          {".woff2", "font/woff2"}};

// The component library writes <style> elements, so those of this one answer are let in by a nonce.
// dashboard/vite.config.ts leaves its place.
core::Result<core::Response> serve_index() {
  auto page = serve_shipped("dashboard/index.html");
  if (!page) return page;
  const auto nonce = core::new_secret();
  RE2::GlobalReplace(&page->body, "QUAYSIDE_NONCE", nonce);
  page->headers["Content-Security-Policy"] = fmt::format(
      "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{}'; img-src 'self' blob: "
      "data:; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
      "frame-ancestors 'none'",
      nonce);
  return page;
}

bool accepts_gzip(const core::Request& request) {
  static const RE2 gzip(R"((?i)(?:^|,)\s*gzip\s*(?:$|,|;\s*q=(?:1|0\.0*[1-9])))");
  return RE2::PartialMatch(request.header("accept-encoding"), gzip);
}

// The dashboard's build leaves a compressed copy beside each script and style sheet.
core::Result<core::Response> serve_asset(const core::Request& request) {
  const auto name = "dashboard" + request.path;
  auto asset = serve_shipped(name);
  if (!asset) return asset;
  // Its name holds a hash of its content.
  asset->headers = {{"Cache-Control", "public, max-age=31536000, immutable"},
                    {"Vary", "Accept-Encoding"}};
  if (!accepts_gzip(request)) return asset;
  if (auto compressed = core::read_file(shipped(name + ".gz"))) {
    asset->body = std::move(*compressed);
    asset->headers["Content-Encoding"] = "gzip";
  }
  return asset;
}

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
  if (path.starts_with("/assets/")) return serve_asset(request);
  if (path.ends_with(".html")) return serve_index();
  const auto file = serve_shipped("dashboard" + path);
  return file ? file : serve_index();
}

}  // namespace app
