// Who the firm works with: customers, drivers, trucks, and the senders of its chats.
#include "app/api/api.hpp"
#include "app/api/rights.hpp"
#include "app/api/views.hpp"
#include "core/base/text.hpp"

namespace app {
namespace {

using Answer = core::Result<core::Response>;

// A name in the path.
core::Result<std::string> name_in(const core::Request& request, const char* parameter,
                                  std::size_t letters_max) {
  std::string name(core::trim(request.parameter(parameter)));
  if (!core::fold(name).empty() && core::count_letters(name) <= letters_max) return name;
  return core::fail(core::Fault::invalid, "The " + std::string(parameter) +
                                              " needs a name of at most " +
                                              std::to_string(letters_max) + " characters.");
}

core::Result<core::Id> customer_in(core::Database& db, const core::Request& request) {
  const auto id = core::find_customer(*db.borrow(), request.tenant, request.parameter("customer"));
  if (id == 0) return core::fail(core::Fault::not_found, "There is no such customer.");
  return id;
}

// What the body leaves out stays as it is.
Answer put_customer(core::Database& db, const core::Request& request) {
  const auto name = name_in(request, "customer", core::customer_letters_max);
  if (!name) return std::unexpected(name.error());
  const auto body = json_body(request, R"({"additionalProperties": false, "properties": {
    "milestones": {"type": "array", "maxItems": 10, "items": {"enum":
      ["cont_seal", "picked_up", "arrived", "stuffed", "gated_in", "delivered", "returned"]}},
    "language": {"enum": ["", "vi", "en"]}, "photos": {"type": "boolean"}, "per_booking": {"type": "boolean"},
    "quiet_from": {"type": "string"}, "quiet_until": {"type": "string"},
    "credit_days": {"type": "integer", "minimum": 0, "maximum": 365}}})");
  if (!body) return std::unexpected(body.error());
  const auto connection = db.borrow();
  core::Json merged = core::preferences_of(*connection, request.tenant,
                                           core::find_customer(*connection, request.tenant, *name));
  merged.update(*body);
  const core::Preferences preferences = merged;
  const auto from = core::parse_time_of_day(preferences.quiet_from);
  const auto until = core::parse_time_of_day(preferences.quiet_until);
  if (!(preferences.quiet_from + preferences.quiet_until).empty() &&
      (!from || !until || from == until))
    return core::fail(core::Fault::invalid,
                      "Quiet hours need two different times of day, such as 21:00 and 07:00.");
  const auto id = core::ensure_customer(*connection, request.tenant, *name);
  core::set_preferences(*connection, request.tenant, id, preferences);
  return json_text_response(Listing(db, views::customer, request.tenant).one(id, "customer"));
}

Answer change_alias(core::Database& db, const core::Request& request) {
  const auto customer = customer_in(db, request);
  if (!customer) return std::unexpected(customer.error());
  const auto alias = name_in(request, "alias", core::customer_letters_max);
  if (!alias) return std::unexpected(alias.error());
  const auto change = request.method == "PUT" ? core::add_alias : core::remove_alias;
  return core::no_content(change(*db.borrow(), request.tenant, *customer, *alias));
}

Answer put_driver(Services& services, const core::Request& request) {
  const auto name = name_in(request, "driver", core::driver_letters_max);
  if (!name) return std::unexpected(name.error());
  const auto body = json_body(
      request,
      R"({"additionalProperties": false, "properties": {"plate": {"type": "string", "maxLength": 20}}})");
  if (!body) return std::unexpected(body.error());
  core::put_driver(*services.db.borrow(), request.tenant,
                   {*name, core::compact(body->value("plate", ""))});
  services.orchestrator.look_again();
  return core::Response();
}

Answer put_truck(core::Database& db, const core::Request& request) {
  const auto plate = core::compact(request.parameter("plate"));
  if (plate.size() < 4 || plate.size() > 20)
    return core::fail(core::Fault::invalid, "A plate has 4 to 20 letters and digits.");
  const auto body = json_body(
      request,
      R"({"additionalProperties": false, "properties": {"is_trailer": {"type": "boolean"}}})");
  if (!body) return std::unexpected(body.error());
  core::put_truck(*db.borrow(), request.tenant,
                  {plate, body->value("is_trailer", core::Fleet().is_trailer(plate))});
  return core::Response();
}

Answer removed(bool was_there, const std::string& what) {
  if (!was_there) return core::fail(core::Fault::not_found, "There is no such " + what + ".");
  return core::Response();
}

// A link to a user lets the sender act in that user's roles, so only the admin makes or changes
// one.
Answer put_sender(Services& services, const core::Request& request) {
  const auto body = json_body(
      request, R"({"required": ["channel", "sender"], "additionalProperties": false, "properties": {
    "channel": {"type": "string", "maxLength": 100}, "sender": {"type": "string", "maxLength": 200},
    "driver": {"type": "string", "maxLength": 100}, "user": {"type": "string", "maxLength": 100}}})");
  if (!body) return std::unexpected(body.error());
  const core::SenderLink link{body->at("channel"), body->at("sender"),
                              std::string(core::trim(body->value("driver", ""))),
                              body->value("user", "")};
  const auto db = services.db.borrow();
  const auto before = core::find_sender(*db, request.tenant, link.channel, link.sender);
  if (request.user != admin_user && link.user != (before ? before->user : ""))
    return core::fail(core::Fault::forbidden, "Only the admin may link a sender to a user.");
  if (!link.user.empty() && !services.access.may_call({request.tenant, link.user}))
    return core::fail(core::Fault::invalid, "There is no such user. Give them a role first.");
  core::link_sender(*db, request.tenant, link);
  services.orchestrator.look_again();
  return core::Response();
}

}  // namespace

void add_directory_routes(Routes& routes, Services& services) {
  auto& db = services.db;
  const auto add = [&](const char* method, const std::string& path, const char* role,
                       core::Handler handler) {
    routes.push_back({method, "/api/v1/" + path, for_roles(db, {role}, std::move(handler))});
  };
  for (const auto& [path, view] : {std::pair("customers", &views::customer),
                                   {"drivers", &views::driver},
                                   {"trucks", &views::truck},
                                   {"senders", &views::sender}}) {
    routes.push_back({"GET", std::string("/api/v1/") + path, listing_of(db, *view)});
  }
  add("PUT", "customers/{customer}", "customer_service",
      std::bind_front(put_customer, std::ref(db)));
  for (const auto* method : {"PUT", "DELETE"}) {
    add(method, "customers/{customer}/aliases/{alias}", "customer_service",
        std::bind_front(change_alias, std::ref(db)));
  }
  add("PUT", "drivers/{driver}", "fleet_dispatch", std::bind_front(put_driver, std::ref(services)));
  add("DELETE", "drivers/{driver}", "fleet_dispatch", [&](const core::Request& request) {
    return removed(core::remove_driver(*db.borrow(), request.tenant, request.parameter("driver")),
                   "driver");
  });
  add("PUT", "trucks/{plate}", "fleet_dispatch", std::bind_front(put_truck, std::ref(db)));
  add("DELETE", "trucks/{plate}", "fleet_dispatch", [&](const core::Request& request) {
    return removed(
        core::remove_truck(*db.borrow(), request.tenant, core::compact(request.parameter("plate"))),
        "truck");
  });
  add("PUT", "senders", "fleet_dispatch", std::bind_front(put_sender, std::ref(services)));
}

}  // namespace app
