#include "core/base/workbook/package.hpp"

#include <array>

#include <fmt/core.h>
#include <zip.h>

#include "core/base/text.hpp"

namespace core {
namespace {

constexpr std::size_t unpacked_bytes_max = std::size_t{256} << 20;
constexpr std::size_t element_bytes_max = std::size_t{16} << 20;

// The length of the element that `xml` starts with.
std::size_t element_size(std::string_view xml, std::string_view tag) {
  auto at = xml.find_first_of("\"'>");
  while (at != std::string_view::npos && xml[at] != '>') {
    at = xml.find(xml[at], at + 1);
    if (at != std::string_view::npos) at = xml.find_first_of("\"'>", at + 1);
  }
  if (at == std::string_view::npos) throw BadWorkbook();
  if (xml[at - 1] == '/') return at + 1;
  const auto closing = fmt::format("</{}>", tag);
  at = find_bytes(xml, closing);
  if (at == std::string_view::npos) throw BadWorkbook();
  return at + closing.size();
}

}  // namespace

Package::Package(std::string_view bytes) : zip_(nullptr, zip_discard) {
  auto* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (zip_) return;
  zip_source_free(source);
  throw BadWorkbook();
}

bool Package::has(const std::string& part) const {
  return zip_name_locate(zip_.get(), part.c_str(), ZIP_FL_NOCASE) >= 0;
}

std::string Package::unpack(const std::string& part) {
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen(zip_.get(), part.c_str(), ZIP_FL_NOCASE), zip_fclose);
  if (!file) throw BadWorkbook();
  std::string bytes;
  std::array<char, 1 << 16> piece{};
  while (const auto size = zip_fread(file.get(), piece.data(), piece.size())) {
    if (size < 0) throw BadWorkbook();
    unpacked_ += size;
    if (unpacked_ > unpacked_bytes_max) {
      throw BadWorkbook(
          {Fault::too_large,
           fmt::format("The workbook unpacks to over {} MB. Split it.", unpacked_bytes_max >> 20)});
    }
    bytes.append(piece.data(), size);
  }
  return bytes;
}

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

void for_each_element(std::string_view xml, std::string_view name,
                      const std::function<void(pugi::xml_node)>& take) {
  pugi::xml_document document;
  for (auto at = xml.find('<'); at != std::string_view::npos; at = xml.find('<', at)) {
    const auto rest = xml.substr(at, element_bytes_max);
    const auto tag = rest.substr(1, rest.find_first_of(" \t\r\n/><", 1) - 1);
    if (local_name(tag) != name) {
      ++at;
      continue;
    }
    const auto size = element_size(rest, tag);
    if (!document.load_buffer(rest.data(), size, pugi::parse_default | pugi::parse_ws_pcdata_single,
                              pugi::encoding_utf8)) {
      throw BadWorkbook();
    }
    take(document.first_child());
    at += size;
  }
}

}  // namespace core
