#pragma once

#include "gateway/shared.hpp"

namespace gateway {

// Makes the events durable, and does nothing slow: downloads and assembly follow by themselves.
// Keeps no content of an unbound chat. Harmless to repeat. Throws if they could not be stored.
void receive(Shared& shared, const Session& session, const Events& events);

// Handles a GET or a POST to /hooks/{kind}/{hook}.
core::Result<core::Response> handle_webhook(Shared& shared, std::string_view kind,
                                            const core::Request& request);

}  // namespace gateway
