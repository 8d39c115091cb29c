#include "app/api/api.hpp"
#include "app/api/views.hpp"

namespace app {
namespace {

// Ten photos at the limit of 25 MB, or a hundred of a usual size.
constexpr std::size_t album_bytes_max = std::size_t{256} << 20;

core::Result<core::Response> list_chat(core::Database& db, const core::Request& request) {
  const auto group = request.parameter("group");
  if (const auto known = gateway::require_chat_group(db, request.tenant, group); !known) {
    return std::unexpected(known.error());
  }
  return Listing(db, views::chat_message, request.tenant)
      .where("chat.group_name = ?", group)
      .filter(request, "q", "lower(chat.text) LIKE containing(lower(?))")
      .page(request);
}

// A sender who is linked to a user acts in that user's roles.
core::Result<core::Response> post_to_chat(Services& services, const core::Request& request) {
  return services.chat.handle_post(request, [&](const std::string& sender) {
    if (request.user == admin_user) return true;
    const auto link = core::find_sender(*services.db.borrow(), request.tenant,
                                        gateway::BuiltInChat::channel, sender);
    return !link || link->user.empty() || link->user == request.user;
  });
}

core::Result<core::Response> list_messages(core::Database& db, const core::Request& request) {
  const auto known =
      require_choice(request, "state", {"received", "reading", "matched", "unmatched", "ignored"});
  if (!known) return std::unexpected(known.error());
  return Listing(db, views::message, request.tenant)
      .filter(request, "state", "message.state = ?")
      .page(request);
}

}  // namespace

void add_chat_routes(Routes& routes, Services& services) {
  auto& db = services.db;
  routes.push_back(
      {"GET", "/api/v1/chat/{group}/messages", std::bind_front(list_chat, std::ref(db))});
  routes.push_back({"POST", "/api/v1/chat/{group}/messages",
                    std::bind_front(post_to_chat, std::ref(services)), Route::For::user,
                    album_bytes_max});
  routes.push_back({"GET", "/api/v1/messages", std::bind_front(list_messages, std::ref(db))});
}

}  // namespace app
