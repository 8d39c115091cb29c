#include "orchestrator/bookings/reading/grouping.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "core/base/names.hpp"
#include "core/base/text.hpp"
#include "core/records/cases.hpp"

namespace orchestrator {
namespace {

using BookingLines = std::span<const BookingLine* const>;

std::size_t boxes_named(const BookingLine& line) {
  const auto found = line.lists.find(Column::container);
  return found == line.lists.end() ? 0 : found->second.size();
}

class BookingBuilder {
 public:
  BookingBuilder(BookingLines lines, std::vector<RowProblem>& problems) : problems_(problems) {
    for (const auto* line : lines) {
      if (const auto fits = check(*line); fits) {
        admit(*line);
      } else {
        refuse(*line, fits.error().message);
      }
    }
  }

  // Nothing if no row of it could be read.
  std::optional<Booking> build() && {
    for (BookingLines rest(lines_); !rest.empty();) rest = rest.subspan(add_run(rest));
    if (booking_.boxes.empty() && (!is_cancelled_ || !booking_.whole)) return std::nullopt;
    for (const auto column : term_columns) gather_term(column);
    return std::move(booking_);
  }

 private:
  void refuse(const BookingLine& line, const std::string& why) {
    problems_.push_back({line.place, why});
    booking_.whole = false;
  }

  std::string first_row(const BookingLine& from) const {
    const auto& [tab, row] = booking_.place;
    return fmt::format("Row {}{}", row, tab == from.place.tab ? "" : " of " + tab);
  }

  // A booking may run into the next month's tab, but a summary tab only repeats it.
  bool is_new_work(const BookingLine& line) const {
    const auto planned = value_in(line.values, core::fact::planned);
    return boxes_named(line) > 0 ||
           (!planned.empty() && !first_tabs_days_.empty() && !first_tabs_days_.contains(planned));
  }

  core::Result<void> check(const BookingLine& line) const {
    if (!line.fault.empty()) return unreadable("{}", line.fault);
    if (booking_.customer.empty()) {
      if (line.customer.empty()) return unreadable("The customer is missing.");
      return {};
    }
    if (!line.customer.empty() && !core::may_be_same_name(line.customer, booking_.customer)) {
      return unreadable("{} gives this booking to {}, not {}.", first_row(line), booking_.customer,
                        line.customer);
    }
    if (line.is_import && line.is_import != booking_.is_import) {
      return unreadable("{} gives this booking the other direction.", first_row(line));
    }
    if (line.place.tab != booking_.place.tab && !is_new_work(line)) {
      return unreadable("{} has this booking already, and this row adds no container or day to it.",
                        first_row(line));
    }
    for (std::size_t i = 0; i < boxes_named(line) && line.status != RowStatus::cancelled; ++i) {
      const auto& number = line.lists.at(Column::container)[i];
      if (containers_.contains(number)) return unreadable("This booking has {} already.", number);
    }
    return {};
  }

  void admit(const BookingLine& line) {
    if (booking_.customer.empty()) {
      booking_ = {line.reference, line.customer, line.place, line.is_import.value_or(false), {}, {},
                  line.day,       booking_.whole};
    }
    // A row with no day may be for any day to come.
    booking_.last_day =
        booking_.last_day && line.day ? std::max(booking_.last_day, line.day) : std::nullopt;
    is_cancelled_ |= line.status == RowStatus::cancelled;
    if (line.status == RowStatus::cancelled) return;
    lines_.push_back(&line);
    for (std::size_t i = 0; i < boxes_named(line); ++i) {
      containers_.insert(line.lists.at(Column::container)[i]);
    }
    const auto planned = value_in(line.values, core::fact::planned);
    if (!planned.empty() && line.place.tab == booking_.place.tab) first_tabs_days_.insert(planned);
  }

  // How many rows, from the first, share the first one's count: those under it that have none, or
  // that each name one box and have the count copied down.
  static std::size_t run_length(BookingLines lines) {
    const auto& lead = *lines.front();
    const auto count = lead.types.size();
    const auto repeats = [&](const BookingLine* line) {
      return line->types == lead.types && line->names_box && boxes_named(*line) <= 1;
    };
    if (lines.size() >= count && std::ranges::all_of(lines.first(count), repeats)) return count;
    std::size_t length = 1;
    while (length < std::min(lines.size(), count) && !lines[length]->is_counted &&
           (lines[length]->types[0].empty() || lines[length]->types[0] == lead.types[length])) {
      ++length;
    }
    return length;
  }

  core::Result<std::vector<std::string>> types_of(const BookingLine& line) const {
    auto types = line.types;
    if (!line.is_counted) {
      if (!line.names_box && types[0].empty()) return unreadable("The type is missing.");
      if (!line.names_box && line.wants_count) return unreadable("The quantity is missing.");
      if (types[0].empty() && !booking_.boxes.empty()) types[0] = booking_.boxes.back().type;
      types.resize(std::max<std::size_t>(boxes_named(line), 1), std::string(types[0]));
    }
    if (booking_.boxes.size() + types.size() > core::booking_moves_max) {
      return unreadable("A booking has at most {} containers.", core::booking_moves_max);
    }
    return types;
  }

  // Returns how many rows it took.
  std::size_t add_run(BookingLines lines) {
    const auto& lead = *lines.front();
    const auto types = types_of(lead);
    if (!types) {
      refuse(lead, types.error().message);
      return 1;
    }
    for (const auto& type : *types) booking_.boxes.push_back({lead.place, type, lead.values});
    const auto boxes = std::span(booking_.boxes).last(types->size());
    const auto length = run_length(lines);
    for (std::size_t i = 0; i < length; ++i) {
      describe(length == 1 ? boxes : boxes.subspan(i, 1), *lines[i]);
    }
    return length;
  }

  void describe(std::span<BookedBox> boxes, const BookingLine& line) {
    for (auto& box : boxes) {
      box.place = line.place;
      box.finished = line.status == RowStatus::finished;
      for (const auto& [name, value] : line.values) box.values[name] = value;
    }
    for (const auto& [column, items] : line.lists) {
      const bool is_number = column == Column::container || column == Column::seal;
      if (const auto fits = check_list(line, column, boxes.size()); !fits) {
        problems_.push_back({line.place, fits.error().message + " The cell is left out."});
        continue;
      }
      // One driver takes all of a row's boxes.
      const bool is_for_all = !is_number && items.size() == 1;
      for (std::size_t i = 0; i < (is_for_all ? boxes.size() : items.size()); ++i) {
        boxes[i].values[name_of(column)] = items[is_for_all ? 0 : i];
      }
    }
  }

  static core::Result<void> check_list(const BookingLine& line, Column column, std::size_t boxes) {
    const auto items = line.lists.at(column).size();
    if (items > boxes) {
      return unreadable("{}: The cell names {}, but the row is for {}.", heading_of(column), items,
                        boxes);
    }
    const bool is_paired = items == boxes_named(line) || (boxes == 1 && !line.names_box);
    if (column == Column::seal && items > 0 && !is_paired) {
      return unreadable("Seal: It cannot be told which container it is on.");
    }
    return {};
  }

  void gather_term(Column column) {
    const auto name = name_of(column);
    auto& boxes = booking_.boxes;
    const auto has_it = [&](const BookedBox& box) { return box.values.contains(name); };
    const auto first = std::ranges::find_if(boxes, has_it);
    if (first == boxes.end()) return;
    const auto& value = first->values.at(name);
    const auto other = std::ranges::find_if(boxes, [&](const BookedBox& box) {
      return has_it(box) && box.values.at(name) != value &&
             core::fold(box.values.at(name)) != core::fold(value);
    });
    if (other != boxes.end()) {
      // Boxes may go to different places, but they sail together.
      constexpr std::array sailing = {Column::line, Column::vessel, Column::cut_off,
                                      Column::si_cut_off};
      if (std::ranges::count(sailing, column) == 0) return;
      problems_.push_back(
          {other->place, fmt::format("{}: Row {} gives this booking another. The cell is left out.",
                                     heading_of(column), first->place.row)});
    }
    booking_.terms[name] = value;
    for (auto& box : boxes) box.values.erase(name);
  }

  std::vector<RowProblem>& problems_;
  Booking booking_{};
  std::vector<const BookingLine*> lines_;
  std::set<std::string> containers_;
  std::set<std::string> first_tabs_days_;
  bool is_cancelled_ = false;
};

}  // namespace

std::vector<Booking> group_lines(std::span<const BookingLine> lines,
                                 std::vector<RowProblem>& problems) {
  std::vector<std::vector<const BookingLine*>> groups;
  std::unordered_map<std::string, std::size_t> places;
  for (const auto& line : lines) {
    const auto [place, is_new] = places.emplace(core::compact(line.reference), groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(&line);
  }
  std::vector<Booking> bookings;
  for (const auto& group : groups) {
    if (auto booking = BookingBuilder(group, problems).build())
      bookings.push_back(std::move(*booking));
  }
  return bookings;
}

}  // namespace orchestrator
