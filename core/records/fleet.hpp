// Drivers, trucks, and who a chat's sender is.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/db/connection.hpp"
#include "core/records/facts.hpp"

namespace core {

inline constexpr std::size_t driver_letters_max = 100;

struct Driver {
  // Their key: see core/base/names.hpp.
  std::string name;
  // The compact plate of the truck that they usually drive, or "".
  std::string plate{};
};

// A move that names a driver is that driver's; one that names only a plate is its usual driver's.
bool is_assigned_to(const Move& move, const Driver& driver);

struct Truck {
  // Compact.
  std::string plate;
  bool is_trailer = false;
};

struct Fleet {
  std::vector<Driver> drivers{};
  std::vector<Truck> trucks{};

  // The driver of that name or, as people leave out family names, the only one whose name ends so.
  const Driver* driver_called(std::string_view name) const;
  // The only driver of that truck.
  const Driver* driver_of(std::string_view plate) const;
  // The only plate, of a truck or a driver's, that ends so; or "".
  std::string plate_ending(std::string_view digits) const;
  // As listed, or else by its letters: 51R and 51RM are trailers.
  bool is_trailer(const std::string& plate) const;
};

Fleet load_fleet(Connection& db, Id tenant);
std::optional<Driver> find_driver(Connection& db, Id tenant, std::string_view name);

// Finds or adds the driver.
Driver ensure_driver(Connection& db, Id tenant, std::string_view name);
void put_driver(Connection& db, Id tenant, const Driver& driver);
void put_truck(Connection& db, Id tenant, const Truck& truck);
// These return whether there was one. A driver's senders become unknown.
bool remove_driver(Connection& db, Id tenant, std::string_view name);
bool remove_truck(Connection& db, Id tenant, std::string_view plate);

// What an operator has said of someone who posts on a channel: a driver, a user, or both.
struct SenderLink {
  std::string channel;
  std::string sender;
  std::string driver{};
  std::string user{};
};

// Adds the driver if need be. With neither a driver nor a user, it removes the link.
void link_sender(Connection& db, Id tenant, const SenderLink& link);
std::optional<SenderLink> find_sender(Connection& db, Id tenant, const std::string& channel,
                                      const std::string& sender);

}  // namespace core
