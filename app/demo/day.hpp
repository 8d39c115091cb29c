#pragma once

#include "app/services.hpp"

namespace app {

// Switches every step on, and plays day.json through the booking file, the chat and the tasks, so
// that there are cases in every stage. Playing it again adds nothing.
void play_demo_day(Services& services, core::Id tenant);

}  // namespace app
