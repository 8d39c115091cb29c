#include "orchestrator/bookings/plan.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/base/names.hpp"
#include "core/records/size_type.hpp"
#include "orchestrator/bookings/pairing.hpp"

namespace orchestrator {
namespace {

// Remembered beside a row's own values.
constexpr const char* said_finished = "finished";

class ImportPlanner {
 public:
  ImportPlanner(const Booking& booking, core::Case record, const RememberedBooking& last,
                const ImportSetting& setting, Holders holders)
      : booking_(booking),
        record_(std::move(record)),
        last_(last),
        setting_(setting),
        holders_(std::move(holders)) {
    plan_.memory = {last.file, core::name_key(booking.customer), last.terms};
  }

  core::Result<ImportPlan> plan(core::Id customer) && {
    if (booking_.is_import && !record_.is_import) return refuse("{} is an export, not an import.");
    if (booking_.boxes.empty() && record_.open) {
      return refuse("The file says that {} is cancelled. Close its case if so.");
    }
    if (const auto changed = plan_customer(customer); !changed)
      return std::unexpected(changed.error());
    const auto counts = changed_counts();
    add_wanted_moves(counts);
    const auto pairings = pair_boxes(booking_.boxes, record_, last_, setting_.drivers);
    if (const auto moved = plan_moves(pairings, counts); !moved)
      return std::unexpected(moved.error());
    for (const auto& [name, text] : booking_.terms) plan_term(name, text);
    for (std::size_t i = 0; i < pairings.size(); ++i) plan_box(booking_.boxes[i], pairings[i]);
    remember_unread(pairings);
    return std::move(plan_);
  }

 private:
  using Kind = CaseEdit::Kind;

  template <class... Values>
  std::unexpected<core::Error> refuse(std::string_view text, const Values&... values) const {
    return core::fail(core::Fault::conflict,
                      fmt::format(fmt::runtime(text), record_.reference, values...));
  }

  template <class... Values>
  bool leave(const BookedBox& box, std::string_view text, const Values&... values) {
    plan_.problems.push_back({box.place, refuse(text, values...).error().message});
    return false;
  }

  core::Result<void> plan_customer(core::Id customer) {
    if (record_.id == 0 || record_.customer == customer || plan_.memory.customer == last_.customer)
      return {};
    // What the file itself gave counts as told, but nobody was.
    const auto was_told = [&](const core::Move& move) {
      const auto was = std::ranges::find(last_.boxes, move.id, &RememberedBox::move);
      const auto given =
          was == last_.boxes.end() ? "" : value_in(was->values, core::fact::customer_told);
      return move.fact(core::fact::customer_told) != given;
    };
    if (std::ranges::any_of(record_.moves, was_told)) {
      return refuse("{1} has been told of {0} already, so it stays their booking.",
                    record_.customer_name);
    }
    plan_.edits.push_back({Kind::set_customer, 0, "", record_.customer_name, booking_.customer});
    return {};
  }

  // By how much the file's count of each type has changed, where it has.
  std::map<std::string, int> changed_counts() const {
    std::map<std::string, int> counts;
    for (const auto& box : booking_.boxes) ++counts[box.type];
    for (const auto& box : last_.boxes) --counts[box.type];
    if (last_.file == 0) {
      for (const auto& move : record_.moves) --counts[move.booked_type];
    }
    std::erase_if(counts, [&](const auto& one) {
      return booking_.whole ? one.second == 0 : one.second <= 0;
    });
    return counts;
  }

  void add_wanted_moves(const std::map<std::string, int>& counts) {
    std::vector<std::string> spare;
    spare.reserve(record_.moves.size());
    for (const auto& move : record_.moves) spare.push_back(move.booked_type);
    std::vector<std::string> wanted;
    wanted.reserve(booking_.boxes.size());
    for (const auto& box : booking_.boxes) wanted.push_back(box.type);
    const auto cancel = [&](const auto& agree) {
      std::erase_if(wanted, [&](const std::string& type) {
        const auto found =
            std::ranges::find_if(spare, [&](const auto& one) { return agree(type, one); });
        return found != spare.end() && (spare.erase(found), true);
      });
    };
    cancel(std::equal_to());
    cancel(types_agree);
    for (const auto& type : wanted) {
      if (counts.contains(type)) record_.moves.push_back({-std::ssize(record_.moves) - 1, type});
    }
  }

  core::Result<void> plan_moves(const std::vector<Pairing>& pairings,
                                const std::map<std::string, int>& counts) {
    for (const auto& move : record_.moves) {
      const bool is_paired = std::ranges::count(pairings, &move, &Pairing::move) != 0;
      if (move.id < 0 && is_paired)
        plan_.edits.push_back({Kind::add_move, move.id, "", "", move.booked_type});
      if (move.id < 0 || is_paired || !booking_.whole || !counts.contains(move.booked_type))
        continue;
      if (!move.is_free() || is_under_way(record_, move)) {
        return refuse("{} has more {} containers already than this file gives it.",
                      core::trade_name(move.booked_type));
      }
      plan_.edits.push_back({Kind::remove_move, move.id, "", move.booked_type});
      removed_.insert(move.id);
    }
    return {};
  }

  // As a fact has it.
  std::string value_of(const std::string& name, const std::string& text) const {
    if (is_time_fact(name)) return core::iso(setting_.zone.parse(text).value());
    const auto& known = name == core::fact::driver ? setting_.drivers : setting_.plates;
    const bool is_fleets =
        name == core::fact::driver || name == core::fact::plate || name == core::fact::trailer;
    return is_fleets && known.contains(text) ? known.at(text) : text;
  }

  // A file has no seconds, and may spell a name another way.
  static bool is_same(const std::string& name, const std::string& one, const std::string& other) {
    constexpr auto up_to_minute = std::string_view("2027-03-20T17:00").size();
    if (is_time_fact(name)) return one.substr(0, up_to_minute) == other.substr(0, up_to_minute);
    return one == other || core::may_be_same_name(one, other);
  }

  void record(const core::Move& move, const std::string& name, const std::string& value) {
    plan_.edits.push_back(
        {Kind::record_fact, move.id, name, record_.holder(move, name).fact(name), value});
    (move.id == 0 ? record_.whole : record_.moves[&move - record_.moves.data()]).facts[name] =
        value;
  }

  void plan_term(const std::string& name, const std::string& text) {
    if (is_same(name, std::exchange(plan_.memory.terms[name], text), text)) return;
    const auto value = value_of(name, text);
    const auto has_it = [&](const core::Move& move) {
      return is_same(name, move.fact(name), value);
    };
    const bool is_on_moves = !record_.whole.has(name) && std::ranges::any_of(record_.moves, has_it);
    if (!has_it(record_.whole) && !is_on_moves && !std::ranges::all_of(record_.moves, has_it)) {
      record(record_.whole, name, value);
    }
    for (const auto& move : record_.moves) {
      if (move.has(name) && !has_it(move) && !removed_.contains(move.id)) record(move, name, value);
    }
  }

  void plan_box(const BookedBox& box, const Pairing& pairing) {
    const auto [move, was] = pairing;
    auto& memory = plan_.memory.boxes.emplace_back(move == nullptr ? 0 : move->id, box.type,
                                                   was == nullptr ? CellValues() : was->values);
    std::erase_if(memory.values,
                  [&](const auto& one) { return booking_.terms.contains(one.first); });
    if (move == nullptr) {
      if (was == nullptr &&
          (box.values.contains(core::fact::container) || box.values.contains(core::fact::driver))) {
        leave(box, "{} has fewer containers than the file, and none for this row.");
      }
      return;
    }
    if (!types_agree(box.type, move->booked_type)) {
      leave(box, "{} has this container as a {}, and keeps that.",
            core::trade_name(move->booked_type));
    }
    const auto numbers = move->numbers();
    const bool is_picked_up = record_.open && is_under_way(record_, *move);
    // First, since a box that is the line's again may be on another case by now.
    plan_finish(box, *move, memory.values);
    plan_numbers(box, *move, memory.values);
    if (move->numbers() != numbers) {
      record(*move, core::fact::customer_told,
             memory.values[core::fact::customer_told] = move->numbers());
    }
    plan_details(box, *move, is_picked_up, memory.values);
  }

  void plan_finish(const BookedBox& box, const core::Move& move, CellValues& said) {
    if (!box.finished || !record_.open || !said.emplace(said_finished, "yes").second ||
        move.is_finished())
      return;
    const auto* milestone = record_.is_import ? core::fact::returned : core::fact::gated_in;
    record(move, milestone, core::iso(setting_.now));
    record(move, core::fact::milestone_told, milestone);
  }

  // Returns whether the move has the number now.
  bool plan_number(const BookedBox& box, const core::Move& move, const std::string& name,
                   const std::string& number, std::string& said) {
    if (move.has(name) && move.fact(name) != number) {
      return leave(box, "{} has {} here, not {}, and keeps it.", move.fact(name), number);
    }
    // Someone has taken it off since.
    if (!move.has(name) && said == number) return false;
    const bool claims = record_.open && (name == core::fact::container ? !move.is_finished()
                                                                       : name == core::fact::seal);
    if (!move.has(name) && claims) {
      const auto [holder, is_free] = holders_.emplace(std::pair(name, number), record_.reference);
      if (!is_free)
        return leave(box, "{1} is on an open move of {2}, so it is left out.", number,
                     holder->second);
      plan_.claims.insert(*holder);
    }
    if (!move.has(name)) record(move, name, number);
    said = number;
    return true;
  }

  void plan_numbers(const BookedBox& box, const core::Move& move, CellValues& said) {
    const auto container = value_in(box.values, core::fact::container);
    const auto seal = value_in(box.values, core::fact::seal);
    const auto* name = record_.is_import ? core::fact::bill_seal : core::fact::seal;
    const bool may_seal = container.empty() || plan_number(box, move, core::fact::container,
                                                           container, said[core::fact::container]);
    if (may_seal && !seal.empty()) {
      const bool is_sure = !container.empty() || move.fact(name) == seal ||
                           (record_.moves.size() == 1 && !move.is_free());
      is_sure ? plan_number(box, move, name, seal, said[core::fact::seal])
              : leave(box, "The seal {1} is left out until its row has a container.", seal);
    }
    std::erase_if(said, [](const auto& one) { return one.second.empty(); });
  }

  void plan_details(const BookedBox& box, const core::Move& move, bool is_picked_up,
                    CellValues& said) {
    const auto is_new = [&](const std::string& name) {
      const auto before = said.contains(name) ? said.at(name) : value_in(last_.terms, name);
      return box.values.contains(name) && !is_same(name, before, box.values.at(name));
    };
    const auto replaces = [&](const char* name) {
      return is_new(name) && move.has(name) &&
             !is_same(name, move.fact(name), value_of(name, box.values.at(name)));
    };
    const bool has_new_driver = is_new(core::fact::driver);
    const bool keeps_truck =
        is_picked_up && (replaces(core::fact::driver) || replaces(core::fact::plate));
    if (keeps_truck) {
      leave(box, "{1} has picked up this container of {0} already, and stays on it.",
            move.fact(move.has(core::fact::driver) ? core::fact::driver : core::fact::plate));
    }
    for (const auto& [name, text] : box.values) {
      const bool is_truck = core::topic_of(name) == "trucks";
      if (core::is_claimed_fact(name) || (is_truck && keeps_truck)) continue;
      const auto value = value_of(name, text);
      if (value.empty()) {
        leave(box, "No single truck has a plate that ends in {1}, so it is left out.", text);
        continue;
      }
      // A new driver comes with the row's truck.
      if ((is_new(name) || (is_truck && has_new_driver)) &&
          !is_same(name, record_.holder(move, name).fact(name), value)) {
        record(move, name, value);
      }
      said[name] = text;
      plan_.memory.terms.erase(name);
    }
  }

  // A row that could not be read this time has not gone.
  void remember_unread(const std::vector<Pairing>& pairings) {
    for (const auto& was : last_.boxes) {
      if (!booking_.whole && was.move != 0 &&
          std::ranges::count(pairings, &was, &Pairing::was) == 0) {
        plan_.memory.boxes.push_back(was);
      }
    }
  }

  const Booking& booking_;
  // As it will be. The moves that the plan removes stay in it.
  core::Case record_;
  const RememberedBooking& last_;
  const ImportSetting& setting_;
  Holders holders_;
  std::set<core::Id> removed_;
  ImportPlan plan_;
};

}  // namespace

core::Result<ImportPlan> plan_import(const Booking& booking, core::Id customer, core::Case record,
                                     const RememberedBooking& last, const ImportSetting& setting,
                                     Holders holders) {
  return ImportPlanner(booking, std::move(record), last, setting, std::move(holders))
      .plan(customer);
}

}  // namespace orchestrator
