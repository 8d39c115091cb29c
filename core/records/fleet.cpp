#include "core/records/fleet.hpp"

#include <algorithm>
#include <set>

#include <re2/re2.h>

#include "core/base/names.hpp"
#include "core/base/text.hpp"

namespace core {
namespace {

template <class Test>
const Driver* only_driver(const std::vector<Driver>& drivers, Test test) {
  return std::ranges::count_if(drivers, test) == 1 ? &*std::ranges::find_if(drivers, test)
                                                   : nullptr;
}

}  // namespace

bool is_assigned_to(const Move& move, const Driver& driver) {
  if (move.has(fact::driver) && !driver.name.empty())
    return name_key(move.fact(fact::driver)) == name_key(driver.name);
  return !driver.plate.empty() && move.fact(fact::plate) == driver.plate;
}

const Driver* Fleet::driver_called(std::string_view name) const {
  const auto wanted = fold(name);
  if (wanted.empty()) return nullptr;
  std::vector<const Driver*> alike;
  std::vector<std::string> names;
  for (const auto& driver : drivers) {
    if (fold(driver.name) != wanted) continue;
    alike.push_back(&driver);
    names.push_back(driver.name);
  }
  if (const auto place = pick_name(names, name)) return alike[*place];
  if (std::ranges::any_of(names, [&](const auto& one) { return may_be_same_name(one, name); }))
    return nullptr;
  return only_driver(drivers, [&](const Driver& driver) {
    if (!fold(driver.name).ends_with(" " + wanted)) return false;
    for (auto at = driver.name.find(' '); at != std::string::npos;
         at = driver.name.find(' ', at + 1)) {
      if (may_be_same_name(driver.name.substr(at), name)) return true;
    }
    return false;
  });
}

const Driver* Fleet::driver_of(std::string_view plate) const {
  return only_driver(drivers,
                     [&](const Driver& driver) { return !plate.empty() && driver.plate == plate; });
}

std::string Fleet::plate_ending(std::string_view digits) const {
  std::set<std::string> plates;
  for (const auto& truck : trucks) plates.insert(truck.plate);
  for (const auto& driver : drivers) plates.insert(driver.plate);
  std::erase_if(plates, [&](const std::string& plate) { return !plate.ends_with(digits); });
  return plates.size() == 1 ? *plates.begin() : "";
}

bool Fleet::is_trailer(const std::string& plate) const {
  static const RE2 trailer_letters(R"(\d\dRM?\d+)");
  const auto listed = std::ranges::find(trucks, plate, &Truck::plate);
  return listed != trucks.end() ? listed->is_trailer : RE2::FullMatch(plate, trailer_letters);
}

Fleet load_fleet(Connection& db, Id tenant) {
  Fleet fleet;
  for (const auto& row : db.query("SELECT name, plate FROM drivers WHERE tenant_id = $1", {tenant}))
    fleet.drivers.push_back({row.text(0), row.text(1)});
  for (const auto& row :
       db.query("SELECT plate, is_trailer FROM trucks WHERE tenant_id = $1", {tenant}))
    fleet.trucks.push_back({row.text(0), row.boolean(1)});
  return fleet;
}

std::optional<Driver> find_driver(Connection& db, Id tenant, std::string_view name) {
  Fleet alike;
  for (const auto& row :
       db.query("SELECT name, plate FROM drivers WHERE folded_name = $2 AND tenant_id = $1",
                {tenant, fold(name)})) {
    alike.drivers.push_back({row.text(0), row.text(1)});
  }
  const auto* found = alike.driver_called(name);
  return found == nullptr ? std::nullopt : std::optional(*found);
}

Driver ensure_driver(Connection& db, Id tenant, std::string_view name) {
  if (auto known = find_driver(db, tenant, name)) return std::move(*known);
  Driver driver{std::string(name)};
  put_driver(db, tenant, driver);
  return driver;
}

void put_driver(Connection& db, Id tenant, const Driver& driver) {
  db.query(R"(
    INSERT INTO drivers (tenant_id, name_key, folded_name, name, plate) VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (tenant_id, name_key) DO UPDATE SET name = $4, plate = $5)",
           {tenant, name_key(driver.name), fold(driver.name), driver.name, driver.plate});
}

void put_truck(Connection& db, Id tenant, const Truck& truck) {
  db.query(R"(
    INSERT INTO trucks (tenant_id, plate, is_trailer) VALUES ($1, $2, $3)
    ON CONFLICT (tenant_id, plate) DO UPDATE SET is_trailer = $3)",
           {tenant, truck.plate, truck.is_trailer});
}

bool remove_driver(Connection& db, Id tenant, std::string_view name) {
  return !db.query("DELETE FROM drivers WHERE tenant_id = $1 AND name_key = $2 RETURNING id",
                   {tenant, name_key(name)})
              .empty();
}

bool remove_truck(Connection& db, Id tenant, std::string_view plate) {
  return !db.query("DELETE FROM trucks WHERE tenant_id = $1 AND plate = $2 RETURNING id",
                   {tenant, plate})
              .empty();
}

void link_sender(Connection& db, Id tenant, const SenderLink& link) {
  const auto driver = link.driver.empty() ? "" : ensure_driver(db, tenant, link.driver).name;
  db.query(R"(
    INSERT INTO senders (tenant_id, channel, sender, driver, user_name)
    VALUES ($1, $2, $3, nullif($4, ''), nullif($5, ''))
    ON CONFLICT (tenant_id, channel, sender)
    DO UPDATE SET driver = excluded.driver, user_name = excluded.user_name)",
           {tenant, link.channel, link.sender, name_key(driver), link.user});
}

std::optional<SenderLink> find_sender(Connection& db, Id tenant, const std::string& channel,
                                      const std::string& sender) {
  const auto rows = db.query(R"(
    SELECT (SELECT name FROM drivers WHERE (tenant_id, name_key) = ($1, driver)), user_name
    FROM senders WHERE (tenant_id, channel, sender) = ($1, $2, $3)
      AND coalesce(driver, user_name) IS NOT NULL)",
                             {tenant, channel, sender});
  if (rows.empty()) return std::nullopt;
  return SenderLink{channel, sender, rows.front().text(0), rows.front().text(1)};
}

}  // namespace core
