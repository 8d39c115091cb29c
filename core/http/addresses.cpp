#include "core/http/addresses.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include <arpa/inet.h>
#include <curl/curl.h>

namespace core {
namespace {

using CurlText = std::unique_ptr<char, decltype(&curl_free)>;

std::string url_part(CURLU* url, CURLUPart which) {
  char* text = nullptr;
  curl_url_get(url, which, &text, 0);
  const CurlText owner(text, curl_free);
  std::string part = text == nullptr ? "" : text;
  for (char& c : part) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return part;
}

struct AddressBlock {
  const char* first;
  int bits;
};

bool is_in_block(int family, const std::string& address, const AddressBlock& block) {
  std::array<unsigned char, 16> bytes{};
  std::array<unsigned char, 16> first{};
  if (inet_pton(family, address.c_str(), bytes.data()) != 1) return false;
  inet_pton(family, block.first, first.data());
  for (int bit = 0; bit < block.bits; ++bit) {
    if (((bytes.at(bit / 8) ^ first.at(bit / 8)) & (0x80 >> (bit % 8))) != 0) return false;
  }
  return true;
}

}  // namespace

std::optional<Origin> origin_of(const std::string& url) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
  if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), CURLU_DISALLOW_USER) != CURLUE_OK) {
    return std::nullopt;
  }
  return Origin{url_part(parsed.get(), CURLUPART_SCHEME), url_part(parsed.get(), CURLUPART_HOST)};
}

bool is_within(std::string_view host, const std::vector<std::string>& domains) {
  return std::ranges::any_of(domains, [&](const std::string& domain) {
    return host == domain || host.ends_with("." + domain);
  });
}

// From IANA's special-purpose registries. The IPv6 forms that carry an IPv4 address are all out.
bool is_public_address(const std::string& address) {
  static constexpr auto special_v4 = std::to_array<AddressBlock>({{"0.0.0.0", 8},
                                                                  {"10.0.0.0", 8},
                                                                  {"100.64.0.0", 10},
                                                                  {"127.0.0.0", 8},
                                                                  {"169.254.0.0", 16},
                                                                  {"172.16.0.0", 12},
                                                                  {"192.0.0.0", 24},
                                                                  {"192.0.2.0", 24},
                                                                  {"192.168.0.0", 16},
                                                                  {"198.18.0.0", 15},
                                                                  {"198.51.100.0", 24},
                                                                  {"203.0.113.0", 24},
                                                                  {"224.0.0.0", 3}});
  static constexpr auto special_v6 =
      std::to_array<AddressBlock>({{"2001::", 23}, {"2001:db8::", 32}, {"2002::", 16}});
  const auto in_v4 = [&](const AddressBlock& block) {
    return is_in_block(AF_INET, address, block);
  };
  const auto in_v6 = [&](const AddressBlock& block) {
    return is_in_block(AF_INET6, address, block);
  };
  return (in_v4({"0.0.0.0", 0}) && std::ranges::none_of(special_v4, in_v4)) ||
         (in_v6({"2000::", 3}) && std::ranges::none_of(special_v6, in_v6));
}

std::string url_encode(std::string_view text) {
  if (text.empty()) return "";
  return CurlText(curl_easy_escape(nullptr, text.data(), static_cast<int>(text.size())), curl_free)
      .get();
}

bool Network::trusts(const std::string& url) const {
  const auto origin = origin_of(url);
  return origin && std::ranges::count(private_hosts, origin->host) != 0;
}

Result<void> Network::check_web_url(const std::string& url) const {
  const auto scheme = origin_of(url).value_or(Origin()).scheme;
  if (scheme == "https" || (scheme == "http" && trusts(url))) return {};
  return fail(Fault::invalid,
              "The URL must start with https:// and hold no user name. Plain http:// needs its "
              "host in the server's private_hosts.");
}

}  // namespace core
