#pragma once

#include "app/services.hpp"

namespace app {

// Gives the tenant the demo's groups, bookings and day of work, sends a sample album through the
// real path and prints what came of it. Once that album is in the chat, it does nothing.
void set_up_demo(Services& services, core::Id tenant);

}  // namespace app
