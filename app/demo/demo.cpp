#include "app/demo/demo.hpp"

#include <fmt/core.h>

#include "app/demo/day.hpp"
#include "app/hosting/home.hpp"
#include "core/base/crypto.hpp"
#include "core/records/customers.hpp"

namespace app {
namespace {

constexpr const char* demo_bookings =
    "Booking,Customer,Type,Quantity\n"
    "DEMO1001,Demo Customer,40HC,1\n"
    "DEMO1002,Demo Customer,40HC,2\n"
    "DEMO1003,Demo Customer,40HC,1\n";
constexpr const char* album_id = "demo-first-album";
constexpr const char* caption = "bk DEMO1001 seal QS3308125";

// The album's case and the message to its customer, once that has been delivered.
core::Rows await_reply(core::Database& db, core::Id tenant) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (true) {
    auto rows = db.query(R"(
      SELECT c.reference, o.payload ->> 'text'
      FROM messages m
      JOIN cases c ON (c.tenant_id, c.id) = (m.tenant_id, m.case_id)
      JOIN outbox o ON (o.tenant_id, o.case_id) = (m.tenant_id, m.case_id)
      WHERE m.tenant_id = $1 AND m.external_id = $2 AND o.destination = 'chat' AND o.state = 'sent')",
                         {tenant, album_id});
    if (!rows.empty() || std::chrono::steady_clock::now() > deadline) return rows;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

void print_outcome(core::Database& db, core::Id tenant, const gateway::Post& album) {
  fmt::print("Posted a sample album (drawn by this project, not real photos): \"{}\"\n", caption);
  const auto reply = await_reply(db, tenant);
  for (const auto& photo : album.photos) {
    const auto read = executors::stored_readings(*db.borrow(), tenant, {core::sha256(photo.bytes)});
    if (!read) continue;
    for (const auto& container : read->front().reading.containers) {
      fmt::print("  Read     {}: container {} {}\n", photo.name, container.number,
                 container.size_type.value_or(""));
    }
    for (const auto& seal : read->front().reading.seals) {
      fmt::print("  Read     {}: seal {}\n", photo.name, seal.number);
    }
  }
  if (reply.empty()) return fmt::print("  No reply yet. The dashboard shows where the album is.\n");
  fmt::print("  Matched  booking {}\n  Replied  {}\n", reply.front().view(0),
             reply.front().view(1));
}

}  // namespace

void set_up_demo(Services& services, core::Id tenant) {
  auto& db = services.db;
  const auto posted = db.query(R"(
    SELECT FROM chat_messages
    WHERE (tenant_id, group_name, direction, external_id) = ($1, 'drivers', 'in', $2))",
                               {tenant, album_id});
  if (!posted.empty()) return;

  const auto* channel = gateway::BuiltInChat::channel;
  const auto customer = core::ensure_customer(*db.borrow(), tenant, "Demo Customer");
  or_throw(core::put_group(*db.borrow(), tenant,
                           {.channel = channel, .name = "drivers", .anyone_drives = true}));
  or_throw(core::put_group(*db.borrow(), tenant, {channel, "customer", customer, "en"}));
  play_demo_day(services, tenant);
  or_throw(services.import_bookings(tenant, demo_bookings));

  const auto door = or_throw(core::read_file(shipped("samples/first-door.jpg")));
  const auto seal = or_throw(core::read_file(shipped("samples/first-seal.jpg")));
  const gateway::Post album{"drivers",
                            album_id,
                            "Demo Driver",
                            caption,
                            {{"first-door.jpg", door}, {"first-seal.jpg", seal}}};
  or_throw(services.chat.receive(tenant, album));
  print_outcome(db, tenant, album);
}

}  // namespace app
