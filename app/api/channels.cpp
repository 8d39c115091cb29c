// Sessions on real channels, and their webhooks.
#include "app/api/api.hpp"
#include "app/api/listing.hpp"

namespace app {
namespace {

const View channel_view = {"channel_sessions", "session", R"(json_build_object(
  'name', session.name, 'kind', session.kind, 'state', session.state, 'problem', session.problem,
  'alive_at', session.alive_at, 'needs_login', session.needs_login,
  'gaps', (SELECT coalesce(json_agg(gap), '[]') FROM (
    SELECT began_at AS "from", ended_at AS "to", cause, recovered FROM channel_gaps
    WHERE session_id = session.id ORDER BY began_at DESC LIMIT 20) gap)))"};

const View channel_event_view = {"channel_events", "event", R"(json_build_object(
  'id', event.id, 'channel', event.session, 'group', event.group_name, 'kind', event.kind,
  'problem', event.problem, 'body', event.body, 'at', event.happened_at))"};

core::Result<core::Json> describe_channel(Services& services, const gateway::Session& session) {
  const auto text = Listing(services.db, channel_view, session.tenant).one(session.id, "channel");
  if (!text) return std::unexpected(text.error());
  auto channel = core::Json::parse(*text);
  channel["webhook_url"] = services.gateway.webhook_url(session);
  return channel;
}

core::Result<core::Response> list_channels(Services& services, const core::Request& request) {
  auto items = core::Json::array();
  for (const auto& session : services.gateway.sessions().all(request.tenant)) {
    if (auto channel = describe_channel(services, session)) items.push_back(std::move(*channel));
  }
  return core::json_response({{"items", items}, {"next", nullptr}});
}

using ChannelAction = core::Result<core::Response> (*)(Services&, const gateway::Session&);

// Applies the action to the route's {channel}.
core::Result<core::Response> on_channel(Services& services, ChannelAction action,
                                        const core::Request& request) {
  const auto session = services.gateway.session(request.tenant, request.parameter("channel"));
  if (!session) return std::unexpected(session.error());
  return action(services, *session);
}

core::Result<core::Response> show_channel(Services& services, const gateway::Session& session) {
  const auto channel = describe_channel(services, session);
  if (!channel) return std::unexpected(channel.error());
  return core::json_response(*channel);
}

core::Result<core::Response> remove_channel(Services& services, const gateway::Session& session) {
  return core::no_content(services.gateway.remove_session(session));
}

core::Result<core::Response> start_login(Services& services, const gateway::Session& session) {
  return core::no_content(services.gateway.start_login(session));
}

core::Result<core::Response> show_qr(Services& services, const gateway::Session& session) {
  auto qr = services.gateway.sessions().qr(session);
  if (qr.empty()) return core::fail(core::Fault::not_found, "The channel has no QR code to scan.");
  return core::Response{200, "image/png", std::move(qr)};
}

core::Result<core::Response> put_channel(Services& services, const core::Request& request) {
  auto config = request.json();
  // The parser's own message may quote a secret.
  if (!config) return core::fail(core::Fault::invalid, "The body must be a JSON object.");
  const auto saved = services.gateway.put_session(request.tenant, request.parameter("channel"),
                                                  std::move(*config));
  if (!saved) return std::unexpected(saved.error());
  return on_channel(services, show_channel, request);
}

core::Result<core::Response> list_channel_events(core::Database& db, const core::Request& request) {
  return Listing(db, channel_event_view, request.tenant)
      .filter(request, "channel", "event.session = ?")
      .page(request);
}

}  // namespace

void add_channel_routes(Routes& routes, Services& services) {
  const auto all = std::ref(services);
  const auto admin = Route::For::admin;
  const auto on = [&](ChannelAction action) { return std::bind_front(on_channel, all, action); };
  routes.push_back({"GET", "/api/v1/channels", std::bind_front(list_channels, all)});
  routes.push_back({"GET", "/api/v1/channels/{channel}", on(show_channel)});
  routes.push_back({"PUT", "/api/v1/channels/{channel}", std::bind_front(put_channel, all), admin});
  routes.push_back({"DELETE", "/api/v1/channels/{channel}", on(remove_channel), admin});
  routes.push_back({"GET", "/api/v1/channels/{channel}/qr", on(show_qr), admin});
  routes.push_back({"POST", "/api/v1/channels/{channel}/login", on(start_login), admin});
  routes.push_back({"GET", "/api/v1/channel-events",
                    std::bind_front(list_channel_events, std::ref(services.db))});

  const auto is_hook = [&services](const core::Request& request) {
    return services.gateway.sessions().find_by_hook(request.parameter("hook")).has_value();
  };
  for (const auto& [kind, channel] : services.gateway.channels()) {
    const auto bytes_max = channel->traits().webhook_bytes_max;
    if (bytes_max == 0) continue;
    const auto handle = std::bind_front(&gateway::Gateway::handle_webhook, &services.gateway, kind);
    const auto path = "/hooks/" + kind + "/{hook}";
    routes.push_back({"POST", path, handle, Route::For::anyone, bytes_max, is_hook});
    routes.push_back({"GET", path, handle, Route::For::anyone, 0});
  }
}

}  // namespace app
