// Domain events: what has happened to a case, committed with the change itself.
#pragma once

#include <array>
#include <string_view>

#include "core/db/changes.hpp"

namespace core {

struct EventType {
  std::string_view name;
  std::string_view meaning;
  // The members of its data, as a JSON Schema's `properties`.
  std::string_view members;
  // Raised when a member goes or changes its meaning.
  int version = 1;
};

namespace event {

inline constexpr EventType case_opened = {
    "case.opened", "A booking or B/L has become a live case.",
    R"({"reference": {"type": "string"}, "customer_id": {"type": "integer"}})"};
inline constexpr EventType case_customer_changed = {"case.customer_changed",
                                                    "The case has gone to another customer.",
                                                    R"({"customer_id": {"type": "integer"}})"};
inline constexpr EventType case_renamed = {
    "case.renamed", "The case has got a new number, as by a roll. The old one still finds it.",
    R"({"reference": {"type": "string"}, "was": {"type": "string"}})"};
inline constexpr EventType case_closed = {"case.closed", "The case has closed for good.", "{}"};
inline constexpr EventType move_added = {
    "move.added", "The case has one more container to move. Its type is an ISO code, or empty.",
    R"({"move_id": {"type": "integer"}, "booked_type": {"type": "string"}})"};
inline constexpr EventType move_removed = {"move.removed", "The case has one move fewer.",
                                           R"({"move_id": {"type": "integer"}})"};
inline constexpr EventType fact_recorded = {
    "fact.recorded",
    "A container, seal, truck, milestone, paper or term has been recorded or corrected. An empty "
    "value withdraws it. Move 0 is the whole case.",
    R"({"move_id": {"type": "integer"}, "name": {"type": "string"}, "value": {"type": "string"}})"};
inline constexpr EventType notice_recorded = {
    "notice.recorded", "Quayside has noted what the customer was told, or is yet to be.",
    R"({"move_id": {"type": "integer"}, "name": {"type": "string"}})"};
inline constexpr EventType entry_recorded = {
    "entry.recorded", "A cost, debit note or payment has been entered in the ledger, in whole VND.",
    R"({"kind": {"type": "string"}, "name": {"type": "string"}, "amount": {"type": "integer"}})"};

inline constexpr std::array all = {
    &case_opened,  &case_customer_changed, &case_renamed,    &case_closed,   &move_added,
    &move_removed, &fact_recorded,         &notice_recorded, &entry_recorded};

}  // namespace event

struct Event {
  Id tenant;
  Id case_id;
  // From 1, with no gaps, within the case.
  Id sequence;
  const EventType* type;
  // The case's number at the time.
  std::string_view reference;
  // A JSON object.
  std::string data;
};

void add_event(Changes& changes, const Event& event);

}  // namespace core
