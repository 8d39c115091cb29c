// NATS JetStream. The stream is the subscriber's own.
#include <fmt/format.h>
#include <nats/nats.h>
#include <re2/re2.h>

#include "adapters/connectors/subscribers.hpp"

namespace adapters {
namespace {

template <class T>
using NatsOwned = std::unique_ptr<T, void (*)(T*)>;

class Nats : public Subscriber {
 public:
  explicit Nats(const Caller& caller) : caller_(caller) {}

  Called<void> push(const std::string& id, const std::string& event) override {
    if (auto open = connect(); !open) return open;
    const auto subject =
        fmt::format("{}.{}", caller_.link().text("subject", "quayside"),
                    core::Json::parse(event).at("type").get<std::string>().substr(type_prefix));
    natsMsg* made = nullptr;
    natsMsg_Create(&made, subject.c_str(), nullptr, event.data(), static_cast<int>(event.size()));
    const NatsOwned<natsMsg> message(made, natsMsg_Destroy);
    natsMsgHeader_Set(made, "Content-Type", "application/cloudevents+json");
    jsPubOptions options;
    jsPubOptions_Init(&options);
    options.MsgId = id.c_str();
    options.MaxWait = caller_.settings().call_timeout.count();
    return outcome_of(js_PublishMsg(nullptr, stream_.get(), made, &options, nullptr));
  }

  Called<void> test() override {
    if (auto open = connect(); !open) return open;
    const auto subject = caller_.link().text("subject", "quayside") + ".case.opened";
    natsMsg* heard = nullptr;
    const auto status = natsConnection_RequestString(
        &heard, connection_.get(), "$JS.API.STREAM.NAMES",
        core::Json{{"subject", subject}}.dump().c_str(), caller_.settings().call_timeout.count());
    const NatsOwned<natsMsg> answer(heard, natsMsg_Destroy);
    if (status != NATS_OK) return outcome_of(status);
    const auto found =
        json_of({natsMsg_GetData(heard), static_cast<std::size_t>(natsMsg_GetDataLength(heard))});
    return outcome_of(found && found->contains("streams") && !found->at("streams").empty()
                          ? NATS_OK
                          : NATS_NO_RESPONDERS);
  }

 private:
  static constexpr auto type_prefix = std::string_view("quayside.").size();

  Called<void> connect() {
    if (stream_) return {};
    const auto& link = caller_.link();
    if (const auto allowed = check_nats(caller_.settings(), link); !allowed)
      return std::unexpected(Trouble{allowed.error()});
    natsOptions* made = nullptr;
    natsOptions_Create(&made);
    const NatsOwned<natsOptions> options(made, natsOptions_Destroy);
    natsOptions_SetURL(made, link.text("url").c_str());
    natsOptions_SetSecure(made, link.text("url").starts_with("tls:"));
    // We reconnect ourselves, and only to the host that was allowed.
    natsOptions_SetAllowReconnect(made, false);
    natsOptions_SetSendAsap(made, true);
    if (!link.text("token").empty()) natsOptions_SetToken(made, link.text("token").c_str());
    natsConnection* connection = nullptr;
    jsCtx* stream = nullptr;
    auto status = natsConnection_Connect(&connection, made);
    if (status == NATS_OK) status = natsConnection_JetStream(&stream, connection, nullptr);
    connection_.reset(connection);
    stream_.reset(stream);
    return outcome_of(status);
  }

  Called<void> outcome_of(natsStatus status) {
    if (status == NATS_OK) return {};
    stream_.reset();
    connection_.reset();
    return trouble(core::Fault::unavailable,
                   status == NATS_NO_RESPONDERS
                       ? fmt::format("No JetStream stream takes the subjects {}.>.",
                                     caller_.link().text("subject", "quayside"))
                       : fmt::format("NATS: {}.", natsStatus_GetText(status)));
  }

  const Caller& caller_;
  NatsOwned<natsConnection> connection_{nullptr, natsConnection_Destroy};
  NatsOwned<jsCtx> stream_{nullptr, jsCtx_Destroy};
};

}  // namespace

// Its library resolves and connects by itself, so no guard could see the address.
core::Result<void> check_nats(const ConnectorSettings& settings, const core::Link& link) {
  std::string host;
  if (!RE2::FullMatch(link.text("url"), R"((?:nats|tls)://([a-z0-9.-]+)(?::\d{1,5})?)", &host))
    return core::fail(core::Fault::invalid,
                      "url must be like nats://host:4222, or start with tls://.");
  if (std::ranges::count(settings.network.private_hosts, host) == 0)
    return core::fail(core::Fault::invalid, "The NATS host must be in the server's private_hosts.");
  if (!RE2::FullMatch(link.text("subject", "quayside"), R"([\w-]+(?:\.[\w-]+)*)"))
    return core::fail(core::Fault::invalid, "subject must be words joined by dots.");
  return {};
}

std::unique_ptr<Subscriber> nats_subscriber(const Caller& caller) {
  return std::make_unique<Nats>(caller);
}

}  // namespace adapters
