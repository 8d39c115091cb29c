// The columns of a booking file, and the headings that people give them.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.hpp"

namespace orchestrator {

enum class Column {
  booking,
  bill,
  customer,
  direction,
  status,
  size,
  type,
  quantity,
  // Counts of one type, as under "Cont 20" and "Cont 40".
  count,
  // From here on, a bad cell is left out and its row still counts. The first six may hold lists.
  container,
  seal,
  container_and_seal,
  driver,
  plate,
  trailer,
  freight,
  planned,
  planned_time,
  cut_off,
  cut_off_time,
  si_cut_off,
  demurrage_from,
  detention_from,
  return_depot,
  line,
  vessel,
  depot,
  port,
  place,
  // These two only tell how old a row is. The work follows an order's date.
  date,
  order_date,
};

// What holds for a whole order, unless its rows differ.
inline constexpr std::array term_columns = {
    Column::line,           Column::vessel,         Column::cut_off, Column::si_cut_off,
    Column::demurrage_from, Column::detention_from, Column::depot,   Column::place,
    Column::port,           Column::return_depot};

bool is_time(Column column);
bool is_time_fact(const std::string& name);

// Its name in the API. For a column that gives a fact, the fact's name.
std::string name_of(Column column);
// The heading that Quayside writes.
std::string heading_of(Column column);

struct HeadingMatch {
  Column column;
  // Of two headings for one column, the one with less doubt has it.
  int doubt = 0;
  // The ISO code that a `count` column counts.
  std::string counted_type{};
};

std::optional<HeadingMatch> match_heading(std::string_view heading);

// An operator's corrections, by compact heading or column letter. Nothing means to ignore it.
using ColumnChoices = std::map<std::string, std::optional<HeadingMatch>>;

// As in "Số cont:quantity,F:driver,G:40HC,Ghi chú:ignore".
core::Result<ColumnChoices> parse_column_choices(std::string_view text);

}  // namespace orchestrator
