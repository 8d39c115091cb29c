#include "app/api/api.hpp"
#include "app/api/views.hpp"

namespace app {

void add_sheet_routes(Routes& routes, Services& services) {
  using adapters::BuiltInSheet;
  const auto list_rows = [&](const core::Request& request) {
    return Listing(services.db, views::sheet_row, request.tenant).page(request);
  };
  routes.push_back(
      {"GET", "/api/v1/sheet.csv", std::bind_front(&BuiltInSheet::handle_csv, &services.sheet)});
  routes.push_back({"GET", "/api/v1/sheet/rows", list_rows});
  routes.push_back({"PUT", "/api/v1/sheet/rows/{id}/seal",
                    std::bind_front(&BuiltInSheet::handle_typed_seal, &services.sheet)});
}

}  // namespace app
