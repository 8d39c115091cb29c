#include "core/base/csv.hpp"

#include <utility>

#include <csv.h>
#include <fmt/core.h>

namespace core {
namespace {

struct CsvTable {
  std::vector<CsvRow> rows;
  CsvRow row;
  int last_ending = 0;
};

void take_cell(void* bytes, std::size_t size, void* context) {
  auto& row = static_cast<CsvTable*>(context)->row;
  row.emplace_back(std::string_view(static_cast<const char*>(bytes), size));
}

void take_row(int ending, void* context) {
  auto& table = *static_cast<CsvTable*>(context);
  const bool rest_of_crlf = ending == '\n' && table.last_ending == '\r' && table.row.empty();
  if (!rest_of_crlf) table.rows.push_back(std::exchange(table.row, {}));
  table.last_ending = ending;
}

}  // namespace

Result<std::vector<CsvRow>> read_csv(std::string_view text, char separator) {
  // Not strict about a quote inside a cell, which is how people write feet and inches.
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, separator);
  CsvTable table;
  const bool whole =
      csv_parse(&parser, text.data(), text.size(), take_cell, take_row, &table) == text.size();
  // An open quote swallows every later row, so that one is refused.
  csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
  const bool closed = csv_fini(&parser, take_cell, take_row, &table) == 0;
  csv_free(&parser);
  if (!whole || !closed) {
    return fail(Fault::invalid,
                fmt::format("Row {} opens a quote that is never closed.", table.rows.size() + 1));
  }
  return std::move(table.rows);
}

std::string csv_line(const CsvRow& cells) {
  std::string line;
  for (const auto& cell : cells) {
    if (&cell != cells.data()) line += ',';
    const auto text = cell.find_first_of("=+-@\t\r") == 0 ? "'" + cell : cell;
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) {
      line += text;
      continue;
    }
    std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
    csv_write(quoted.data(), quoted.size(), text.data(), text.size());
    line += quoted;
  }
  return line + "\r\n";
}

}  // namespace core
