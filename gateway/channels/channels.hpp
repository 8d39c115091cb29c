// Each is in the file of its name, and keeps references to what it is given.
#pragma once

#include "gateway/channel.hpp"
#include "gateway/settings.hpp"

namespace gateway {

std::unique_ptr<Channel> make_telegram(const Settings& settings, const core::Clock& clock);
std::unique_ptr<Channel> make_zalo_oa(const Settings& settings, Sessions& sessions,
                                      const core::Clock& clock);
std::unique_ptr<Channel> make_whatsapp(const Settings& settings);
std::unique_ptr<Channel> make_signed_http(const Settings& settings, const core::Clock& clock);
std::unique_ptr<Channel> make_email(const Settings& settings, const core::Clock& clock);

}  // namespace gateway
