#include "orchestrator/bookings/booking_file.hpp"

#include <algorithm>
#include <ranges>

#include <re2/re2.h>

#include "core/base/crypto.hpp"
#include "core/base/csv.hpp"
#include "core/base/text.hpp"
#include "core/base/workbook/workbook.hpp"
#include "orchestrator/bookings/reading/grouping.hpp"

namespace orchestrator {
namespace {

// How long after an order or a ship's arrival its work is taken to last.
constexpr std::chrono::days order_lasts(14);

constexpr const char* no_header =
    "No header was found. It needs a row that names the columns Booking, Customer, Type and "
    "Quantity.";

// A tab's rows, with the month that its name or its title gives.
struct TabLines {
  std::vector<BookingLine> lines{};
  std::optional<CellDate> month{};
  bool is_named_for_month = false;
};

std::string digest_of(const std::vector<core::Tab>& tabs) {
  std::string digests;
  for (const auto& tab : tabs) {
    std::string text = tab.name;
    for (const auto& row : tab.rows) {
      for (const auto& cell : row) text.append(1, '\0').append(cell);
      text += '\n';
    }
    digests += core::sha256(text);
  }
  return core::sha256(digests);
}

// "Import" and "Nhập" alone may only mean data entry, unless another tab is for exports.
bool is_for_imports(const core::Tab& tab, bool has_export_tab) {
  static const RE2 plainly(R"(\b(?:hang nhap|nhap khau)\b)");
  static const RE2 perhaps(R"(\b(?:nhap|imports?)\b)");
  const auto name = core::fold(tab.name);
  return !name.contains("xuat") && RE2::PartialMatch(name, has_export_tab ? perhaps : plainly);
}

std::optional<CellDate> month_in_title(const core::Tab& tab, std::size_t header_row) {
  for (const auto& cell : std::span(tab.rows).first(header_row) | std::views::join) {
    if (auto month = month_named(cell)) return month;
  }
  return std::nullopt;
}

void ignore_freight(std::vector<BookingTable>& tables) {
  for (auto& table : tables) {
    for (auto& [index, heading, match] : table.columns) {
      if (match && match->column == Column::freight) match.reset();
    }
  }
}

// Turns a row's settled dates into its values and its day.
void take_dates(BookingLine& line, std::vector<RowProblem>& problems) {
  std::optional<std::chrono::local_days> ordered;
  for (const auto& [column, quote, date] : std::exchange(line.dates, {})) {
    if (!date.doubt.empty()) {
      problems.push_back(
          {line.place, fmt::format("{} {}. The cell is left out.", quote, date.doubt)});
    } else if (column == Column::order_date) {
      ordered = std::max(ordered, std::optional(date.local_day() + order_lasts));
    } else {
      line.day = std::max(line.day, std::optional(date.local_day()));
      const bool is_free_time =
          column == Column::demurrage_from || column == Column::detention_from;
      if (column != Column::date) {
        line.values[name_of(column)] = date.text(std::chrono::hours(is_free_time ? 24 : 0));
      }
    }
  }
  if (!line.day) line.day = ordered;
}

// A row with no date is no newer than the dated row that was entered after it or, if there is none,
// than its tab's month.
void date_by_place(TabLines& tab) {
  std::optional<std::chrono::local_days> limit;
  if (tab.is_named_for_month) {
    limit = std::chrono::local_days(std::chrono::year(tab.month->year) / tab.month->month /
                                    std::chrono::last);
  }
  auto dated =
      tab.lines | std::views::filter([](const auto& line) { return line.day.has_value(); });
  const bool is_newest_first = !dated.empty() && dated.front().day > dated.back().day;
  const auto fill = [&](auto&& lines) {
    for (auto& line : lines) {
      if (!line.day) line.day = limit;
      limit = line.day;
    }
  };
  is_newest_first ? fill(tab.lines) : fill(tab.lines | std::views::reverse);
}

class FileReader {
 public:
  FileReader(const std::vector<core::Tab>& tabs, const ReadingOptions& options)
      : tabs_(tabs),
        options_(options),
        has_export_tab_(std::ranges::any_of(tabs, [](const auto& tab) {
          return RE2::PartialMatch(core::fold(tab.name), R"(\b(?:xuat|exports?)\b)");
        })) {}

  core::Result<BookingFile> read() && {
    for (const auto& name : options_.tabs) {
      if (std::ranges::none_of(tabs_, [&](const auto& tab) { return is_called(tab, name); })) {
        return unreadable("The file has no tab called {}.", quoted_cell(name));
      }
    }
    for (const auto& tab : tabs_) {
      read_tab(tab);
      if (text_bytes_ > core::file_text_bytes_max) return core::too_many_cells();
      if (boxes_ > file_boxes_max) {
        return core::fail(core::Fault::too_large,
                          fmt::format("The file has over {} containers.", file_boxes_max));
      }
    }
    if (!has_table_) return unreadable("{}", refusal_);
    file_.bookings = group_lines(dated_lines(), file_.problems);
    file_.digest = digest_of(tabs_);
    sort_problems(file_.problems, file_.tabs);
    return std::move(file_);
  }

 private:
  static bool is_called(const core::Tab& tab, const std::string& name) {
    return core::fold(tab.name) == core::fold(name);
  }

  void read_tab(const core::Tab& tab) {
    const auto is_this = [&](const std::string& name) { return is_called(tab, name); };
    const auto skip = [&](const char* why) {
      file_.tabs.push_back({.name = tab.name, .skipped = why});
    };
    if (tab.hidden) return skip("It is hidden.");
    if (!options_.tabs.empty() && std::ranges::none_of(options_.tabs, is_this))
      return skip("It was not asked for.");
    auto tables = find_tables(tab, options_.columns);
    if (tables.empty()) return skip(no_header);
    if (!options_.with_freight) ignore_freight(tables);

    auto& [lines, month, is_named_for_month] = read_.emplace_back();
    month = month_named(tab.name);
    is_named_for_month = month.has_value();
    if (!month) month = month_in_title(tab, tables.front().header_row);
    const bool imports = is_for_imports(tab, has_export_tab_);
    for (const auto& table : tables) {
      describe(tab, table);
      if (!table.fault.empty() || boxes_ > file_boxes_max) continue;
      has_table_ = true;
      for (auto& line : read_lines(tab, table, file_.problems)) {
        if (imports && !line.is_import) line.is_import = true;
        boxes_ += line.types.size();
        for (const auto& [name, value] : line.values)
          text_bytes_ += line.types.size() * value.size();
        lines.push_back(std::move(line));
      }
    }
  }

  void describe(const core::Tab& tab, const BookingTable& table) {
    TabReading reading{tab.name, static_cast<int>(table.header_row) + 1, {}, table.fault};
    for (const auto& [index, heading, match] : table.columns) {
      reading.columns.push_back(
          {index, heading, match ? std::optional(match->column) : std::nullopt});
    }
    if (!table.fault.empty() && (refusal_ == no_header || table.is_complete())) {
      refusal_ = (tabs_.size() > 1 ? tab.name + ": " : "") + table.fault;
    }
    // A list of drivers or debts is no fault. A month's tab that cannot be read is.
    if (!table.fault.empty() && (table.is_complete() || read_.back().is_named_for_month)) {
      file_.problems.push_back({{tab.name, reading.header_row}, table.fault});
    }
    // A header that is repeated on each page is shown once.
    if (file_.tabs.empty() || file_.tabs.back().name != tab.name ||
        file_.tabs.back().columns != reading.columns) {
      file_.tabs.push_back(std::move(reading));
    }
  }

  std::vector<BookingLine> dated_lines() {
    std::vector<CellDate*> dates;
    for (auto& tab : read_) {
      if (tab.month) dates.push_back(&*tab.month);
      for (auto& line : tab.lines) {
        for (auto& one : line.dates) dates.push_back(&one.date);
      }
    }
    if (auto note = settle_dates(dates, options_); !note.empty())
      file_.notes.push_back(std::move(note));
    std::vector<BookingLine> lines;
    for (auto& tab : std::exchange(read_, {})) {
      for (auto& line : tab.lines) take_dates(line, file_.problems);
      date_by_place(tab);
      std::ranges::move(tab.lines, std::back_inserter(lines));
    }
    return lines;
  }

  const std::vector<core::Tab>& tabs_;
  const ReadingOptions& options_;
  bool has_export_tab_;
  BookingFile file_;
  std::vector<TabLines> read_;
  std::size_t boxes_ = 0;
  std::size_t text_bytes_ = 0;
  bool has_table_ = false;
  std::string refusal_ = no_header;
};

// The right separator is the one that gives a header.
core::Result<std::vector<core::Tab>> read_text_file(std::string_view bytes,
                                                    const ColumnChoices& choices) {
  const auto decoded = core::decode_text_file(bytes);
  if (!decoded) return std::unexpected(decoded.error());
  std::string_view text = *decoded;
  if (core::trim(text).starts_with('<')) {
    return unreadable(
        "This is a web page or XML, whatever its name. Save it as .xlsx, or as CSV UTF-8.");
  }
  // Excel does not count this line as a row.
  if (text.starts_with("sep=")) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  core::Result<std::vector<core::Tab>> tabs = unreadable("{}", no_header);
  for (const char separator : {',', ';', '\t', '|'}) {
    if (!text.contains(separator)) continue;
    auto rows = core::read_csv(text, separator);
    if (!rows) {
      if (!tabs) tabs = std::unexpected(rows.error());
      continue;
    }
    core::Tab tab{.rows = std::move(*rows)};
    const auto tables = find_tables(tab, choices);
    if (tables.empty()) continue;
    tabs.emplace().push_back(std::move(tab));
    if (tables.front().is_complete()) break;
  }
  return tabs;
}

}  // namespace

void sort_problems(std::vector<RowProblem>& problems, const std::vector<TabReading>& tabs) {
  std::map<std::string, std::size_t> order;
  for (const auto& tab : tabs) order.emplace(tab.name, order.size());
  std::ranges::stable_sort(problems, {}, [&](const RowProblem& problem) {
    return std::pair(order.at(problem.place.tab), problem.place.row);
  });
}

core::Result<BookingFile> read_bookings(const std::vector<core::Tab>& tabs,
                                        const ReadingOptions& options) {
  return FileReader(tabs, options).read();
}

core::Result<BookingFile> read_booking_file(std::string_view bytes, const ReadingOptions& options) {
  const auto tabs = core::looks_like_workbook(bytes) ? core::read_workbook(bytes)
                                                     : read_text_file(bytes, options.columns);
  if (!tabs) return std::unexpected(tabs.error());
  return read_bookings(*tabs, options);
}

}  // namespace orchestrator
