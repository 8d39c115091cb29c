// Business Cases with their moves and facts.
//
// The functions that take Changes also update the Case in hand. The command that calls them must
// load the case's unit before the case, and commit it too: its version guards these rows.
#pragma once

#include "core/records/facts.hpp"
#include "core/records/ledger.hpp"

namespace core {

inline constexpr std::size_t reference_letters_max = 40;
inline constexpr int booking_moves_max = 1000;

struct Case {
  Id tenant = 0;
  Id id = 0;
  // Its latest booking or B/L number.
  std::string reference{};
  // The customer itself, even where the case was opened under an alias.
  Id customer = 0;
  std::string customer_name{};
  bool open = true;
  std::vector<Move> moves{};
  Id last_event = 0;
  bool is_import = false;
  Time opened_at{};
  // The facts that hold for all of its moves, under the id 0.
  Move whole{};
  Ledger ledger{};

  // These give null if there is no such move.
  const Move* move(Id move_id) const;
  const Move* move_with(std::string_view name, std::string_view value) const;

  // The move if it has that fact, or else `whole`.
  const Move& holder(const Move& one, std::string_view name) const {
    return one.has(name) ? one : whole;
  }
  const Move& holder(Move&& one, std::string_view name) const = delete;
  // The id of its Process Definition.
  const char* direction() const { return is_import ? "import" : "export"; }
};

std::optional<Case> load_case(Connection& db, Id tenant, Id id);

// Opens the case that `record` describes and gives it its id, or revives history. Conflicts
// if the reference is taken. One that is not open is history: it has no claims, events or unit.
Case open_case(Changes& changes, Case record);

void set_customer(Changes& changes, Case& record, Id customer);

// The case is known by this number from now on, and is still found by the old ones. Conflicts if it
// is another case's.
void rename_case(Changes& changes, Case& record, const std::string& reference);

// These compact references find `record` from now on.
void take_references(Changes& changes, const Case& record, const std::vector<std::string>& keys);

Id add_move(Changes& changes, Case& record, const std::string& booked_type);
void remove_move(Changes& changes, Case& record, Id move);

// Supersedes the fact of that name on the move or, for 0, on the whole case. Conflicts if another
// open move has claimed the value.
void record_fact(Changes& changes, Case& record, Id move, const Fact& fact);

void record_entry(Changes& changes, Case& record, Entry entry,
                  const std::optional<std::string>& approver);

// The event for an entry that was added without the case in hand. Doing it again changes nothing.
void announce_entry(Changes& changes, Case& record, const std::string& key);

// Lets go of the case's containers, seals and drivers. Fails while the customer owes money on it.
Result<void> close_case(Changes& changes, Case& record);

}  // namespace core
