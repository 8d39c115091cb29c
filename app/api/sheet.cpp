#include "app/api/api.hpp"
#include "app/api/rights.hpp"
#include "app/api/views.hpp"

namespace app {

void add_sheet_routes(Routes& routes, Services& services) {
  using adapters::BuiltInSheet;
  routes.push_back(
      {"GET", "/api/v1/sheet.csv", std::bind_front(&BuiltInSheet::handle_csv, &services.sheet)});
  routes.push_back({"GET", "/api/v1/sheet/rows", listing_of(services.db, views::sheet_row)});
  routes.push_back(
      {"PUT", "/api/v1/sheet/rows/{id}/seal",
       for_roles(services.db,
                 {"field_operations", "fleet_dispatch", "customer_service", "documentation"},
                 std::bind_front(&BuiltInSheet::handle_typed_seal, &services.sheet))});
}

}  // namespace app
