#include "orchestrator/bookings/reading/lines.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "core/base/text.hpp"
#include "core/records/cases.hpp"
#include "core/records/customers.hpp"
#include "core/records/size_type.hpp"
#include "orchestrator/bookings/reading/table_row.hpp"

namespace orchestrator {
namespace {

constexpr std::size_t term_letters_max = 200;
// Room for a large booking's containers in one cell.
constexpr std::size_t list_letters_max = 4000;

class LineReader {
 public:
  LineReader(const core::Tab& tab, const BookingTable& table, std::vector<RowProblem>& problems)
      : tab_(tab), table_(table), row_(tab, table), problems_(problems) {}

  std::vector<BookingLine> read() && {
    while (row_.next()) {
      if (row_.is_totals() || row_.is_heading()) continue;
      line_ = {.place = row_.place(), .status = read_status(row_[Column::status])};
      auto outcome = read_names();
      if (outcome) outcome = read_types();
      if (!outcome && is_bare_sum()) continue;
      if (outcome) {
        for (const auto& column : table_.columns) read_optional(column);
        read_times();
        boxes_ += line_.types.size();
      } else {
        line_.fault = outcome.error().message;
      }
      lines_.push_back(std::move(line_));
      if (boxes_ > file_boxes_max) break;
    }
    return std::move(lines_);
  }

 private:
  std::unexpected<core::Error> in_column(Column column, const core::Error& error) const {
    return unreadable("{}: {}", table_.find(column)->heading, error.message);
  }

  bool describes_box() const {
    return std::ranges::any_of(
        std::array{Column::type, Column::size, Column::container, Column::container_and_seal,
                   Column::driver, Column::plate},
        [&](Column column) { return !row_[column].empty(); });
  }

  // Totals with no label: nothing but numbers, whose counts add up to the boxes above.
  bool is_bare_sum() const {
    std::size_t sum = 0;
    for (const auto& column : table_.columns) {
      if (!column.match || row_[column].empty() || column.match->column == Column::freight)
        continue;
      const auto kind = column.match->column;
      if (kind != Column::quantity && kind != Column::count) return false;
      sum += read_count(row_[column]).value_or(0);
    }
    return sum == boxes_;
  }

  core::Result<void> read_names() {
    const auto& direction = row_[Column::direction];
    line_.is_import = direction.empty() ? std::nullopt : read_direction(direction);
    const bool by_bill =
        !row_[Column::bill].empty() && (row_[Column::booking].empty() || line_.is_import == true);
    if (by_bill && !line_.is_import) line_.is_import = true;
    const auto named_in = by_bill ? Column::bill : Column::booking;
    line_.customer = row_[Column::customer];

    if (row_[named_in].empty()) {
      // This is how merged cells come out in a CSV file.
      const bool is_next = !lines_.empty() && lines_.back().place.row + 1 == line_.place.row;
      const bool continues = is_next && line_.customer.empty() && describes_box() && has_number_;
      if (!lines_.empty()) line_.reference = lines_.back().reference;
      has_number_ = continues;
      if (!continues) return unreadable("The booking number is missing.");
    } else {
      const auto reference = read_code(row_[named_in]);
      has_number_ = reference.has_value();
      if (!reference) return in_column(named_in, reference.error());
      line_.reference = *reference;
    }
    if (const auto fit = check_cell(line_.customer, core::customer_letters_max); !fit) {
      return in_column(Column::customer, fit.error());
    }
    if (!direction.empty() && !read_direction(direction)) {
      leave_out(*table_.find(Column::direction),
                quoted_cell(direction) + " is neither export nor import.");
    }
    return {};
  }

  // A count that is merged over several rows counts once.
  std::string own_text(const TableColumn* column) const {
    return column == nullptr || row_.continues(*column) ? "" : row_[*column];
  }

  std::string type_text() const {
    const auto& size = row_[Column::size];
    const auto& type = row_[Column::type];
    if (size.empty() || type.empty()) return size + type;
    if (core::parse_size_type(size + type)) return size + type;
    return core::parse_size_type(type) ? type : size;
  }

  core::Result<void> read_count_columns(const std::optional<std::string>& type) {
    for (const auto& column : table_.columns) {
      if (!column.match || column.match->column != Column::count) continue;
      const auto text = own_text(&column);
      const auto count = text == "x" || text == "X" ? 1 : read_count(text).value_or(-1);
      if (text.empty()) continue;
      if (count < 0 || count > core::booking_moves_max) {
        return unreadable("{}: {} is not a number of containers.", column.heading,
                          quoted_cell(text));
      }
      const auto& counted = column.match->counted_type;
      line_.types.insert(line_.types.end(), count,
                         type && type->starts_with(counted[0]) ? *type : counted);
    }
    return {};
  }

  core::Result<void> read_types() {
    auto type = type_text();
    const auto quantity = own_text(table_.find(Column::quantity));
    const auto count = read_count(quantity);
    const bool is_any = core::compact(type) == "ANY";
    const auto code = is_any ? "" : core::parse_size_type(type);
    line_.wants_count = table_.has(Column::quantity) || table_.has(Column::count);
    auto& types = line_.types;
    if (auto counted = read_count_columns(code); !counted) return counted;

    if (types.empty() && !code) {
      types = read_counted_types(type);
      const auto* column =
          table_.has(Column::type) ? table_.find(Column::type) : table_.find(Column::size);
      if (!types.empty() && row_.continues(*column)) {
        types.clear();
        type.clear();
      }
    }
    if (!types.empty() && !quantity.empty() && count != std::ssize(types) &&
        read_counted_types(quantity) != types) {
      return unreadable("The quantity {} disagrees with the containers that the row lists.",
                        quoted_cell(quantity));
    }
    if (types.empty() && !count) {
      types = read_counted_types(quantity);
      if (!type.empty() && std::ranges::count(types, code) != std::ssize(types)) types.clear();
    }
    line_.is_counted = !types.empty() || !quantity.empty();
    if (!types.empty()) return {};
    line_.is_counted |= is_any && !line_.wants_count;
    return repeat_type(type, code, quantity);
  }

  core::Result<void> repeat_type(const std::string& type, const std::optional<std::string>& code,
                                 const std::string& quantity) {
    const auto count = read_count(quantity);
    if (!code && (!type.empty() || (!quantity.empty() && row_[Column::container].empty()))) {
      return unreadable("The type {} is not a container type such as 40HC.", quoted_cell(type));
    }
    if (!quantity.empty() && count.value_or(0) == 0) {
      return unreadable("The quantity {} is not a whole number above zero.", quoted_cell(quantity));
    }
    if (count > core::booking_moves_max) {
      return unreadable("A booking has at most {} containers.", core::booking_moves_max);
    }
    line_.types.assign(count.value_or(1), code.value_or(""));
    return {};
  }

  void leave_out(const TableColumn& column, const std::string& why) {
    problems_.push_back(
        {line_.place, fmt::format("{}: {} The cell is left out.", column.heading, why)});
  }

  core::Result<void> take_list(Column column, core::Result<std::vector<std::string>> items) {
    if (!items) return std::unexpected(items.error());
    line_.lists[column] = std::move(*items);
    return {};
  }

  core::Result<void> take_box_and_seal(const std::string& text) {
    static const RE2 both(R"((?s)(\pL{4}[ -]?\d{6}[ -]?\d)[\s/,;:-]*(.*))");
    std::string container = text;
    std::string seal;
    RE2::FullMatch(text, both, &container, &seal);
    const auto taken = take_list(Column::container, read_containers(container));
    return taken ? take_list(Column::seal, read_seals(seal)) : taken;
  }

  core::Result<void> take_date(const TableColumn& column, const std::string& text) {
    const auto kind = column.match->column;
    if (const auto date = read_cell_date(text, tab_.counts_from_1904)) {
      line_.dates.push_back({kind, column.heading + ": " + quoted_cell(text), *date});
      return {};
    }
    return unreadable("{} is not a date such as 20/3/2027 or 17h 20/3.", quoted_cell(text));
  }

  core::Result<void> take(const TableColumn& column, const std::string& text) {
    const auto kind = column.match->column;
    switch (kind) {
      case Column::container:
        return take_list(kind, read_containers(text));
      case Column::container_and_seal:
        return take_box_and_seal(text);
      case Column::seal:
        return take_list(kind, read_seals(text));
      case Column::driver:
        return take_list(kind, read_drivers(text));
      case Column::plate:
      case Column::trailer:
        return take_list(kind, read_plates(text));
      case Column::freight: {
        if (row_.spans_rows(column)) {
          return unreadable("A merged price may be for each container or for all.");
        }
        const auto price = read_price(text);
        if (!price) return std::unexpected(price.error());
        if (!price->empty()) line_.values[name_of(kind)] = *price;
        return {};
      }
      default:
        if (is_time(kind)) return take_date(column, text);
        line_.values[name_of(kind)] = text;
        return {};
    }
  }

  void read_optional(const TableColumn& column) {
    if (!column.match || row_[column].empty()) return;
    const auto kind = column.match->column;
    if (kind < Column::container || kind == Column::planned_time || kind == Column::cut_off_time)
      return;
    line_.names_box |= kind == Column::container || kind == Column::container_and_seal;
    auto taken =
        check_cell(row_[column], kind <= Column::trailer ? list_letters_max : term_letters_max);
    if (taken) taken = take(column, row_[column]);
    if (!taken) leave_out(column, taken.error().message);
  }

  // Some files have the time of day in a column of its own.
  void read_times() {
    for (auto& [column, quote, date] : line_.dates) {
      if (column != Column::planned && column != Column::cut_off) continue;
      const auto* times =
          table_.find(column == Column::planned ? Column::planned_time : Column::cut_off_time);
      if (times == nullptr || row_[*times].empty() || date.time) continue;
      if (row_[*times].size() < term_letters_max) date.time = read_cell_time(row_[*times]);
      if (!date.time)
        leave_out(*times, quoted_cell(row_[*times]) + " is not a time such as 17h30.");
    }
  }

  const core::Tab& tab_;
  const BookingTable& table_;
  TableRow row_;
  std::vector<RowProblem>& problems_;
  std::vector<BookingLine> lines_;
  BookingLine line_;
  std::size_t boxes_ = 0;
  // The row above is known to be of the booking that it bears.
  bool has_number_ = false;
};

}  // namespace

std::vector<BookingLine> read_lines(const core::Tab& tab, const BookingTable& table,
                                    std::vector<RowProblem>& problems) {
  return LineReader(tab, table, problems).read();
}

}  // namespace orchestrator
