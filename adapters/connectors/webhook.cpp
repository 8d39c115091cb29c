// Standard Webhooks.
#include <fmt/format.h>

#include "adapters/connectors/subscribers.hpp"
#include "core/base/crypto.hpp"

namespace adapters {
namespace {

// "" unless the secret is well formed.
std::string signing_key(const core::Link& link) {
  constexpr std::string_view prefix = "whsec_";
  const auto secret = link.text("secret");
  const auto key =
      secret.starts_with(prefix) ? core::from_base64(secret.substr(prefix.size())) : "";
  return key && key->size() >= 24 && key->size() <= 64 ? *key : "";
}

class Webhook : public Subscriber {
 public:
  explicit Webhook(const Caller& caller) : caller_(caller), key_(signing_key(caller.link())) {}

  Called<void> push(const std::string& id, const std::string& event) override {
    const auto second = std::to_string(core::unix_ms(caller_.now()) / 1000);
    const auto signature = core::raw_hmac_sha256(key_, fmt::format("{}.{}.{}", id, second, event));
    const auto reply =
        caller_.send({.url = caller_.link().text("url"),
                      .headers = {{"Content-Type", "application/cloudevents+json"},
                                  {"webhook-id", id},
                                  {"webhook-timestamp", second},
                                  {"webhook-signature", "v1," + core::to_base64(signature)}},
                      .body = event,
                      .reply_bytes_max = std::size_t{1} << 20,
                      .keeps_connection = true});
    if (!reply) return std::unexpected(reply.error());
    return {};
  }

  Called<void> test() override {
    const auto id = "test-" + core::new_secret();
    const core::Json event = {
        {"specversion", "1.0"},
        {"id", id},
        {"source", fmt::format("/quayside/tenants/{}", caller_.link().tenant)},
        {"type", "quayside.connection.tested"}};
    return push(id, event.dump());
  }

 private:
  const Caller& caller_;
  std::string key_;
};

}  // namespace

core::Result<void> check_webhook(const ConnectorSettings& settings, const core::Link& link) {
  if (signing_key(link).empty())
    return core::fail(core::Fault::invalid,
                      "secret must be whsec_ and then 24 to 64 random bytes in base64.");
  return settings.network.check_web_url(link.text("url"));
}

std::unique_ptr<Subscriber> webhook_subscriber(const Caller& caller) {
  return std::make_unique<Webhook>(caller);
}

}  // namespace adapters
