#pragma once

#include "app/services.hpp"
#include "core/records/links.hpp"

namespace app {

using LinkAction = core::Result<core::Response> (*)(Services&, const core::Link&,
                                                    const core::Request&);

// Applies the action to the route's {connector}.
core::Handler on_link(Services& services, LinkAction action);

}  // namespace app
