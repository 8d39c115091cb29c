// The HTTP API, as openapi.json describes it.
#pragma once

#include "app/http/router.hpp"
#include "app/services.hpp"

namespace app {

// `demo_tenant` is offered the sample albums; 0 for none.
Router make_router(Services& services, core::Id demo_tenant);

// Each in the file of its name.
using Routes = std::vector<Route>;
void add_session_routes(Routes& routes, Services& services, core::Id demo_tenant);
void add_chat_routes(Routes& routes, Services& services);
void add_case_routes(Routes& routes, Services& services);
void add_task_routes(Routes& routes, Services& services);
void add_photo_routes(Routes& routes, Services& services);
void add_sheet_routes(Routes& routes, Services& services);

std::optional<core::Response> authenticate(Access& access, core::Request& request);

// pages.cpp: the dashboard and the samples.
core::Result<core::Response> serve_page(const core::Request& request);
core::Result<core::Response> serve_shipped(const std::filesystem::path& name);

}  // namespace app
