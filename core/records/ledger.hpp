// Money, in whole VND. Entries are only ever added, and each key is taken once.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/json.hpp"
#include "core/db/changes.hpp"

namespace core {

// A thousand billion: far above any real entry, and far below where a sum could overflow.
inline constexpr std::int64_t amount_max = 1'000'000'000'000;

struct Entry {
  enum class Kind {
    claimed,     // a cost that someone reports, which counts for nothing until Finance confirms it
    freight,     // revenue: one for each move
    extra,       // revenue beside the freight, such as waiting
    on_behalf,   // paid for the customer, who owes it back. Never revenue
    own_cost,    // the firm's own, such as fuel
    debit_note,  // bills the case's freight, extras and fees on behalf since the note before
    payment,
  };

  Kind kind = Kind::claimed;
  std::string key{};
  std::int64_t amount = 0;
  // What it is for, or a debit note's number.
  std::string name{};
  // Each may be 0: fuel has no case, and what a customer overpays has only the customer.
  Id case_id = 0;
  Id move = 0;
  Id customer = 0;
  Json sources = Json::array();
  Time at{};
  // For a payment on a debt: that debt's `turn`, which one payment alone can take.
  std::optional<std::string> turn{};

  bool is_billable() const {
    return kind == Kind::freight || kind == Kind::extra || kind == Kind::on_behalf;
  }
};
NLOHMANN_JSON_SERIALIZE_ENUM(Entry::Kind, {{Entry::Kind::claimed, "claimed"},
                                           {Entry::Kind::freight, "freight"},
                                           {Entry::Kind::extra, "extra"},
                                           {Entry::Kind::on_behalf, "on_behalf"},
                                           {Entry::Kind::own_cost, "own_cost"},
                                           {Entry::Kind::debit_note, "debit_note"},
                                           {Entry::Kind::payment, "payment"}})

// One case's entries, oldest first.
struct Ledger {
  std::vector<Entry> entries{};

  // What no debit note has yet.
  std::vector<const Entry*> unbilled() const;
  bool has_freight(Id move) const;
  // Billed and not paid.
  std::int64_t owed() const;
  std::int64_t total(Entry::Kind kind) const;
};

Ledger load_ledger(Connection& db, Id tenant, Id case_id);

std::optional<Entry> find_debit_note(Connection& db, Id tenant, Id id);

bool has_entry(Connection& db, Id tenant, const std::string& key);
bool is_turn_taken(Connection& db, Id tenant, const std::string& turn);

// Conflicts if the key is taken.
void add_entry(Changes& changes, Id tenant, const Entry& entry,
               const std::optional<std::string>& approver);

struct Debt {
  Id case_id;
  std::string reference;
  std::int64_t amount;
  // Names the debt as it stands, so that two payments cannot both settle the same amount.
  std::string turn;
};

// What the customer owes on each open case, the oldest debit note first.
std::vector<Debt> debts_of(Connection& db, Id tenant, Id customer);

struct Credit {
  std::int64_t amount;
  // How many entries add up to it.
  std::int64_t entries;
};

// What the customer has paid beyond their debit notes.
Credit credit_of(Connection& db, Id tenant, Id customer);

}  // namespace core
