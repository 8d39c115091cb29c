#pragma once

#include "app/services.hpp"

namespace app {

// Notes a call of `route` that the request's user made. A route that needs a login has no need to.
void write_audit(Services& services, const core::Request& request, std::string_view route,
                 const core::Response& response);

}  // namespace app
