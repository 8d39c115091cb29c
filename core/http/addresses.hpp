// Where a URL that came from a tenant or a message may lead. Nothing here touches the network.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"

namespace core {

// In lower case, as the HTTP client itself reads them.
struct Origin {
  std::string scheme;
  std::string host;
};

// Nothing unless it is an absolute URL with no user name in it.
std::optional<Origin> origin_of(const std::string& url);

// True if the host is one of the domains, or lies under one.
bool is_within(std::string_view host, const std::vector<std::string>& domains);

// False for an IP address that is loopback, private, link-local or otherwise not on the internet,
// and for anything that is no IP address.
bool is_public_address(const std::string& address);

// For a path segment, a query or a form.
std::string url_encode(std::string_view text);

// Keeps tenants out of the server's own network, except where its owner lets them in.
struct Network {
  std::vector<std::string> private_hosts{};

  // True if the URL may be reached at any address, and without TLS.
  bool trusts(const std::string& url) const;

  // Fails unless it is an https URL, or an http one that is trusted.
  Result<void> check_web_url(const std::string& url) const;
};

}  // namespace core
