#include "app/hosting/server_settings.hpp"

#include <cstdlib>

#include <fmt/core.h>

#include "app/hosting/home.hpp"
#include "core/base/crypto.hpp"
#include "core/base/files.hpp"
#include "core/base/json.hpp"
#include "core/base/text.hpp"

namespace app {
namespace {

// An object of the file. Members are taken out of it, so what is left over is misspelt.
class SettingsSection {
 public:
  explicit SettingsSection(core::Json members) : members_(std::move(members)) {}

  template <class T>
  void take(const char* name, T& value) {
    if (!members_.contains(name)) return;
    try {
      members_[name].get_to(value);
    } catch (const core::Json::type_error&) {
      refuse(name, "has the wrong type");
    }
    members_.erase(name);
  }

  void take(const char* name, core::Duration& value) {
    auto ms = value.count();
    take(name, ms);
    if (ms < 1 || ms > 86'400'000) refuse(name, "must be from 1 to 86400000");
    value = core::Duration(ms);
  }

  void take_url(const char* name, std::string& url) {
    if (!members_.contains(name)) return;
    take(name, url);
    while (url.ends_with('/')) url.pop_back();
    const auto origin = core::origin_of(url);
    if (!origin || !origin->scheme.starts_with("http"))
      refuse(name, "must be an http or https URL");
  }

  SettingsSection take_section(const char* name) {
    core::Json::object_t members;
    take(name, members);
    return SettingsSection(members);
  }

  void finish() const {
    if (!members_.empty()) refuse(members_.begin().key(), "is not one that Quayside has");
  }

  [[noreturn]] static void refuse(std::string_view name, std::string_view why) {
    throw std::runtime_error(fmt::format("The setting \"{}\" {}.", name, why));
  }

 private:
  core::Json members_;
};

void read_channel_settings(SettingsSection section, gateway::Settings& settings) {
  section.take_url("telegram_url", settings.telegram_url);
  section.take_url("whatsapp_url", settings.whatsapp_url);
  section.take_url("zalo_url", settings.zalo_url);
  section.take_url("zalo_oauth_url", settings.zalo_oauth_url);
  section.take("whatsapp_media_hosts", settings.whatsapp_media_hosts);
  section.take("zalo_media_hosts", settings.zalo_media_hosts);
  section.take("quiet_ms", settings.quiet);
  section.take("download_wait_ms", settings.download_wait);
  section.take("call_timeout_ms", settings.call_timeout);
  section.take("check_ms", settings.check);
  section.take("gap_ms", settings.gap);
  section.take("dead_after_ms", settings.dead_after);
  section.take("pace", settings.pace);
  if (settings.pace < 0 || settings.pace > 100)
    SettingsSection::refuse("pace", "must be from 0 to 100");
  section.finish();
}

void read_connector_settings(SettingsSection section, adapters::ConnectorSettings& settings) {
  section.take_url("sheets_url", settings.sheets_url);
  section.take_url("google_token_url", settings.google_token_url);
  section.take("mcp_commands", settings.mcp_commands);
  section.take("call_timeout_ms", settings.call_timeout);
  section.take("sheet_poll_ms", settings.sheet_poll);
  section.take("sheet_spacing_ms", settings.sheet_spacing);
  section.take("sheet_reconcile_ms", settings.sheet_reconcile);
  section.take("dead_after_ms", settings.dead_after);
  section.finish();
}

void read_s3_settings(SettingsSection section, adapters::S3Settings& settings) {
  section.take_url("url", settings.url);
  section.take("region", settings.region);
  section.take("key", settings.key);
  section.take("secret", settings.secret);
  section.finish();
}

void read_alert_times(SettingsSection section, AlertTimes& times) {
  section.take("digest_ms", times.digest);
  section.take("asked_ms", times.asked);
  section.take("fallback_ms", times.fallback);
  section.finish();
}

}  // namespace

ServerSettings read_server_settings(std::filesystem::path file, const std::filesystem::path& data) {
  ServerSettings settings;
  if (file.empty()) {
    file = data / "settings.json";
    if (!exists(file)) return settings;
  }
  const auto json = core::parse_json_object(or_throw(core::read_file(file)));
  if (!json) throw std::runtime_error(file.string() + ": " + json.error().message);
  SettingsSection top(*json);
  top.take("private_hosts", settings.channels.network.private_hosts);
  top.take_url("public_url", settings.channels.public_url);
  read_channel_settings(top.take_section("channels"), settings.channels);
  read_alert_times(top.take_section("alerts"), settings.alerts);
  read_connector_settings(top.take_section("connectors"), settings.connectors);
  read_s3_settings(top.take_section("s3"), settings.s3);
  top.take("retention_days", settings.retention_days);
  top.take("duties", settings.duties);
  top.finish();
  if (settings.retention_days < 0 || settings.retention_days > 36'500)
    SettingsSection::refuse("retention_days", "must be from 0 to 36500");
  if (!std::ranges::includes(ServerSettings().duties, settings.duties))
    SettingsSection::refuse("duties", "may list only workflows, photos, channels and connectors");
  settings.connectors.network = settings.channels.network;
  settings.channels.is_on_duty = settings.duties.contains("channels");
  return settings;
}

core::SecretBox open_secret_box(const std::filesystem::path& data) {
  const char* given = std::getenv("QUAYSIDE_SECRET_KEY");
  const auto file = data / "secret.key";
  if (given == nullptr && !exists(file)) core::write_file(file, core::new_secret() + "\n");
  const auto key = given == nullptr ? or_throw(core::read_file(file)) : given;
  if (core::trim(key).size() < 32) {
    throw std::runtime_error(fmt::format("{} must hold at least 32 random characters.",
                                         given == nullptr ? file.string() : "QUAYSIDE_SECRET_KEY"));
  }
  return core::SecretBox(core::trim(key));
}

}  // namespace app
