// The HTTP API, as openapi/ describes it.
#pragma once

#include "app/http/router.hpp"
#include "app/services.hpp"

namespace app {

// `demo_tenant` is offered the sample albums; 0 for none.
Router make_router(Services& services, core::Id demo_tenant);

// Each in the file of its name.
using Routes = std::vector<Route>;
void add_session_routes(Routes& routes, Services& services, core::Id demo_tenant);
void add_user_routes(Routes& routes, Services& services);
void add_channel_routes(Routes& routes, Services& services);
void add_group_routes(Routes& routes, Services& services);
void add_alert_routes(Routes& routes, Services& services);
void add_chat_routes(Routes& routes, Services& services);
void add_booking_routes(Routes& routes, Services& services);
void add_case_routes(Routes& routes, Services& services);
void add_evidence_routes(Routes& routes, Services& services);
void add_today_routes(Routes& routes, Services& services);
void add_finance_routes(Routes& routes, Services& services);
void add_report_routes(Routes& routes, Services& services);
void add_desk_routes(Routes& routes, Services& services);
void add_directory_routes(Routes& routes, Services& services);
void add_document_routes(Routes& routes, Services& services);
void add_task_routes(Routes& routes, Services& services);
void add_incident_routes(Routes& routes, Services& services);
void add_draft_routes(Routes& routes, Services& services);
void add_checklist_routes(Routes& routes, Services& services);
void add_photo_routes(Routes& routes, Services& services);
void add_sheet_routes(Routes& routes, Services& services);
void add_process_routes(Routes& routes, Services& services);
void add_instance_routes(Routes& routes, Services& services);
void add_connector_routes(Routes& routes, Services& services);
void add_subscription_routes(Routes& routes, Services& services);
void add_payment_routes(Routes& routes, Services& services);
void add_live_routes(Routes& routes, Services& services);
void add_metric_routes(Routes& routes, Services& services);
void add_worker_routes(Routes& routes, Services& services);

// Also makes the routes before it write to the audit log.
void add_audit_routes(Routes& routes, Services& services);

// The body, if it fits the schema. No body counts as {}.
core::Result<core::Json> json_body(const core::Request& request, std::string_view schema);

// Fails unless the tenant's catalog has the role.
core::Result<void> require_in_catalog(Services& services, core::Id tenant, const std::string& role);

core::Publisher publisher_of(const Services& services, const core::Request& request);

// What an instance's history keeps of a call.
core::Json operation_of(const core::Request& request, std::string_view action, core::Json details);

std::optional<core::Response> authenticate(Access& access, core::Request& request,
                                           Route::For callers);

// pages.cpp: the dashboard and the samples.
core::Result<core::Response> serve_page(const core::Request& request);
core::Result<core::Response> serve_shipped(const std::filesystem::path& name);

}  // namespace app
