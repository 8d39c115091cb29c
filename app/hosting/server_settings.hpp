// What the server's owner sets, as opposed to a tenant. These throw with a message for the user.
#pragma once

#include <filesystem>
#include <set>

#include "adapters/connectors/settings.hpp"
#include "adapters/evidence/s3_evidence.hpp"
#include "core/base/secret_box.hpp"
#include "gateway/settings.hpp"

namespace app {

struct AlertTimes {
  // How long an item that is not urgent waits for others to share its digest.
  core::Duration digest = std::chrono::minutes(5);
  // How long a driver has to answer a question before its task is in a digest.
  core::Duration asked = std::chrono::minutes(10);
  core::Duration fallback = std::chrono::minutes(2);
};

struct ServerSettings {
  gateway::Settings channels{};
  AlertTimes alerts{};
  adapters::ConnectorSettings connectors{};
  // With no URL, evidence is kept in the data folder.
  adapters::S3Settings s3{};
  // 0 keeps everything.
  int retention_days = 0;
  // Every node serves the API. These are what else it does.
  std::set<std::string> duties = {"workflows", "photos", "channels", "connectors"};
};

// Reads `file` or, if that is empty, the data folder's settings.json if there is one.
ServerSettings read_server_settings(std::filesystem::path file, const std::filesystem::path& data);

// Its key is QUAYSIDE_SECRET_KEY, or else the data folder's secret.key, which it makes.
core::SecretBox open_secret_box(const std::filesystem::path& data);

}  // namespace app
