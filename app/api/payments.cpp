// Debit notes for customers, and the bank's notices of their transfers.
#include <fmt/format.h>

#include "adapters/connectors/sepay.hpp"
#include "app/api/api.hpp"
#include "app/api/rights.hpp"
#include "app/connectors.hpp"
#include "app/debit_note.hpp"

namespace app {
namespace {

core::Result<core::Response> show_debit_note(Services& services, bool as_workbook,
                                             const core::Request& request) {
  const auto entry = core::find_debit_note(*services.db.borrow(), request.tenant, request.id());
  if (!entry) return core::fail(core::Fault::not_found, "There is no such debit note.");
  DebitNote note{request.id(),
                 core::load_case(*services.db.borrow(), request.tenant, entry->case_id).value(),
                 entry->key, services.importer.zone_of(request.tenant)};
  for (const auto& link : services.connectors->links.all(request.tenant)) {
    if (link.kind != adapters::sepay_kind || link.settings.is_null() || note.account) continue;
    note.account = {link.text("bank_bin"), link.text("account")};
    note.account_name = link.text("account_name");
  }
  if (!as_workbook) return core::Response{200, "text/html; charset=utf-8", debit_note_page(note)};
  auto file = debit_note_workbook(note);
  if (!file) return std::unexpected(file.error());
  return core::Response{200,
                        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
                        std::move(*file),
                        {{"Content-Disposition",
                          fmt::format("attachment; filename=\"debit-note-{}.xlsx\"", note.id)}}};
}

// The instance's business id is what takes each notice once.
core::Result<void> start_transfer(Services& services, const core::Link& link,
                                  const core::Request& request) {
  const auto transfer = adapters::read_sepay_notice(link, request);
  if (!transfer) return std::unexpected(transfer.error());
  if (!*transfer) return {};
  const auto& [id, number, amount, memo, is_to_our_account] = **transfer;
  const core::Json described = {{"number", number},
                                {"amount", amount},
                                {"memo", memo},
                                {"is_to_our_account", is_to_our_account}};
  const auto started = services.workflows.instances.start(
      link.tenant, {"bank_transfer", {{"transfer", described}}}, "sepay:" + id, {});
  if (!started) return std::unexpected(started.error());
  return {};
}

core::Result<core::Link> bank_link(Services& services, const core::Request& request) {
  auto link = services.connectors->links.find_by_hook(request.parameter("hook"));
  if (link && link->kind != adapters::sepay_kind)
    return core::fail(core::Fault::not_found, "There is no such connector.");
  return link;
}

core::Result<core::Response> take_bank_notice(Services& services, const core::Request& request) {
  const auto link = bank_link(services, request);
  if (!link) return std::unexpected(link.error());
  const bool is_genuine = adapters::is_from_sepay(*link, request);
  const auto taken =
      services.connectors->outside.caller(*link).audited("notice", [&]() -> adapters::Called<void> {
        if (!is_genuine) return adapters::trouble(core::Fault::forbidden, "The key is wrong.");
        const auto started = start_transfer(services, *link, request);
        if (!started) return std::unexpected(adapters::Trouble{started.error()});
        return {};
      });
  if (!is_genuine) return core::problem(401, taken.error().error.message);
  // A notice that cannot be read may still be money, so a person must hear of it. Only saving the
  // connector again ends that incident.
  if (!taken && taken.error().error.fault == core::Fault::invalid)
    services.connectors->links.note_health(*link, taken.error().error.message, {});
  if (!taken) return std::unexpected(taken.error().error);
  return core::json_response({{"success", true}});
}

}  // namespace

void add_payment_routes(Routes& routes, Services& services) {
  const auto all = std::ref(services);
  routes.push_back({"GET", "/api/v1/debit-notes/{id}/page",
                    for_money(services, std::bind_front(show_debit_note, all, false))});
  routes.push_back({"GET", "/api/v1/debit-notes/{id}/xlsx",
                    for_money(services, std::bind_front(show_debit_note, all, true))});
  routes.push_back({"POST", "/hooks/sepay/{hook}", std::bind_front(take_bank_notice, all),
                    Route::For::anyone, std::size_t{1} << 20,
                    [&services](const core::Request& request) {
                      const auto link = bank_link(services, request);
                      return link || link.error().fault != core::Fault::not_found;
                    }});
}

}  // namespace app
