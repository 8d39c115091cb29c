#include "gateway/shared.hpp"

#include "gateway/channels/channels.hpp"

namespace gateway {
namespace {

Channels all_channels(const Settings& settings, Sessions& sessions, const core::Clock& clock) {
  Channels channels;
  channels["telegram"] = make_telegram(settings, clock);
  channels["zalo_oa"] = make_zalo_oa(settings, sessions, clock);
  channels["whatsapp"] = make_whatsapp(settings);
  channels["http"] = make_signed_http(settings, clock);
  channels["email"] = make_email(settings, clock);
  return channels;
}

}  // namespace

Shared::Shared(Surroundings surroundings, Settings chosen, const core::SecretBox& box)
    : Surroundings(std::move(surroundings)),
      settings(std::move(chosen)),
      sessions(db, box),
      channels(all_channels(settings, sessions, clock)),
      health(committer, channels, settings) {}

}  // namespace gateway
