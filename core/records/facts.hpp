// The facts of a move, or of a case as a whole.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/clock.hpp"
#include "core/base/id.hpp"
#include "core/base/json.hpp"

namespace core {

// Numbers are compact, times are as core::iso writes them, and money is whole VND.
namespace fact {
inline constexpr const char* container = "container";
inline constexpr const char* seal = "seal";
inline constexpr const char* size_type = "size_type";
// The seal that an import's B/L gives, which a photo is to verify.
inline constexpr const char* bill_seal = "bill_seal";

inline constexpr const char* driver = "driver";
inline constexpr const char* plate = "plate";
inline constexpr const char* trailer = "trailer";
// When the box is to be picked up.
inline constexpr const char* planned = "planned";
// The agreed price of a move.
inline constexpr const char* freight = "freight";
inline constexpr const char* payment_due = "payment_due";

// Milestones, in the order of the road. Each one's value is when it happened.
inline constexpr const char* picked_up = "picked_up";
inline constexpr const char* arrived = "arrived";
inline constexpr const char* stuffed = "stuffed";
inline constexpr const char* gated_in = "gated_in";
inline constexpr const char* delivered = "delivered";
inline constexpr const char* returned = "returned";
inline constexpr std::array milestones = {picked_up, arrived,   stuffed,
                                          gated_in,  delivered, returned};

// Papers that are done. The value is a paper's number, a VGM's kilograms, or "done".
inline constexpr const char* release = "release";
inline constexpr const char* delivery_order = "delivery_order";
inline constexpr const char* si = "si";
inline constexpr const char* vgm = "vgm";
inline constexpr const char* customs = "customs";
inline constexpr std::array papers = {release, delivery_order, si, vgm, customs};

// The terms of an order. `reference` is recorded when the case gets a new one.
inline constexpr const char* reference = "reference";
inline constexpr const char* cut_off = "cut_off";
inline constexpr const char* si_cut_off = "si_cut_off";
// The last free moments in the port (DEM) and outside it (DET).
inline constexpr const char* demurrage_from = "demurrage_from";
inline constexpr const char* detention_from = "detention_from";
inline constexpr const char* return_depot = "return_depot";
inline constexpr const char* line = "line";
inline constexpr const char* vessel = "vessel";
inline constexpr const char* depot = "depot";
inline constexpr const char* port = "port";
inline constexpr const char* place = "place";
// The reference of the case that has taken this one's boxes.
inline constexpr const char* merged_into = "merged_into";

// Quayside's own bookkeeping: the numbers and the milestone that the customer has heard of, that
// the wait for the seal is over, and the message for a customer who has no group.
inline constexpr const char* customer_told = "customer_told";
inline constexpr const char* milestone_told = "milestone_told";
inline constexpr const char* seal_overdue = "seal_overdue";
inline constexpr const char* untold = "untold";
// The message that reported the container, as JSON, so that a reminder can quote it.
inline constexpr const char* reported_in = "reported_in";
}  // namespace fact

// A container or a seal may be on one open move only.
bool is_claimed_fact(std::string_view name);

// What a role's context profile names: "boxes", "trucks", "progress", "papers", "order", "money" or
// "notices".
std::string_view topic_of(std::string_view name);

struct Fact {
  std::string name;
  // Empty to withdraw the current value.
  std::string value;
  Json sources;
  std::string producer;
  std::vector<std::string> checks{};
  std::optional<std::string> approver{};
  // When it was reported, if that was before it is recorded.
  std::optional<Time> happened_at{};
};

struct Move {
  struct Recorded {
    // 0 until it is committed.
    Id revision = 0;
    Time at{};
  };

  Id id = 0;
  // "" where any size will do.
  std::string booked_type{};
  // The current value of each fact.
  std::map<std::string, std::string, std::less<>> facts{};
  // Grows with every fact recorded.
  Id revision = 0;
  std::map<std::string, Recorded, std::less<>> recorded{};

  // "" if not known.
  std::string fact(std::string_view name) const;
  bool has(std::string_view name) const { return !fact(name).empty(); }
  // Nothing unless the fact has a value.
  std::optional<Time> recorded_at(std::string_view name) const;
  // The value of a fact that is a time.
  std::optional<Time> time(std::string_view name) const;

  bool is_free() const { return !has(fact::container); }
  // Its box is the line's again.
  bool is_finished() const { return has(fact::gated_in) || has(fact::returned); }
  // The furthest milestone, or "". So a report that comes late never moves it backwards.
  std::string stage() const;
  // When its container or its furthest milestone was recorded.
  Time last_news() const;
  // As read from the box, or else as booked.
  std::string size_type() const;
  // Its container and seal, as `customer_told` keeps them.
  std::string numbers() const;
};

// Boxes of one driver whose last news is this close together are on the same truck.
inline constexpr std::chrono::hours one_trip(1);

// A milestone's place on the road, from 1; 0 for anything else.
int rank_of(std::string_view milestone);

}  // namespace core
