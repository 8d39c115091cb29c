#pragma once

#include <string>
#include <vector>

#include "core/base/clock.hpp"
#include "core/http/addresses.hpp"

namespace gateway {

// For the server's owner to set, never a tenant. docs/channels/README.md describes each.
struct Settings {
  core::Network network{};
  std::string public_url{};

  std::string telegram_url = "https://api.telegram.org";
  std::string whatsapp_url = "https://graph.facebook.com/v23.0";
  std::string zalo_url = "https://openapi.zalo.me";
  std::string zalo_oauth_url = "https://oauth.zaloapp.com";
  std::vector<std::string> whatsapp_media_hosts = {"fbsbx.com", "fbcdn.net", "whatsapp.net"};
  std::vector<std::string> zalo_media_hosts = {"zdn.vn",  "zadn.vn", "zalo.me",  "zaloapp.com",
                                               "dlfl.vn", "dlmd.me", "flchat.vn"};

  core::Duration quiet = std::chrono::seconds(15);
  core::Duration download_wait = std::chrono::minutes(1);
  core::Duration call_timeout = std::chrono::seconds(30);
  core::Duration check = std::chrono::minutes(1);
  core::Duration gap = std::chrono::minutes(3);
  core::Duration dead_after = std::chrono::minutes(5);
  double pace = 1;
  // If not, this node only takes webhooks in.
  bool is_on_duty = true;

  core::Duration paced(core::Duration spacing) const {
    return std::chrono::duration_cast<core::Duration>(spacing * pace);
  }
};

}  // namespace gateway
