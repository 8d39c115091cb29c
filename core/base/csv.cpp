#include "core/base/csv.hpp"

#include <utility>

#include <csv.h>
#include <fmt/core.h>
#include <iconv.h>

#include "core/base/text.hpp"

namespace core {
namespace {

struct CsvTable {
  std::vector<Cells> rows;
  Cells row;
  // Empty rows and cells are stored only once something follows them.
  std::size_t row_at = 0;
  std::size_t column_at = 0;
  std::size_t cells = 0;
  int last_ending = 0;
  bool too_large = false;
};

void take_cell(void* bytes, std::size_t size, void* context) {
  auto& table = *static_cast<CsvTable*>(context);
  ++table.column_at;
  if (size == 0) return;
  table.cells += table.column_at - table.row.size();
  table.too_large |= table.cells > file_cells_max || table.row_at >= file_rows_max;
  if (table.too_large) return;
  table.row.resize(table.column_at);
  table.row.back().assign(static_cast<const char*>(bytes), size);
}

void take_row(int ending, void* context) {
  auto& table = *static_cast<CsvTable*>(context);
  const bool rest_of_crlf = ending == '\n' && table.last_ending == '\r' && table.column_at == 0;
  if (!rest_of_crlf) ++table.row_at;
  if (!table.row.empty()) {
    table.rows.resize(table.row_at);
    table.rows.back() = std::exchange(table.row, {});
  }
  table.column_at = 0;
  table.last_ending = ending;
}

// "" unless all of it is UTF-16.
std::string from_utf16(std::string bytes) {
  std::string text(bytes.size() * 3 / 2, '\0');
  char* from = bytes.data();
  char* to = text.data();
  auto unread = bytes.size();
  auto room = text.size();
  auto* converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(unread == 0 ? text.size() - room : 0);
  return text;
}

}  // namespace

Result<std::string> decode_text_file(std::string_view bytes) {
  constexpr std::string_view utf8_mark = "\uFEFF";
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    if (auto text = from_utf16(std::string(bytes)); !text.empty() && is_text(text)) return text;
  } else if (is_text(bytes)) {
    return std::string(bytes.substr(bytes.starts_with(utf8_mark) ? utf8_mark.size() : 0));
  }
  return fail(Fault::invalid, "The file is not UTF-8 text. Save it as .xlsx, or as CSV UTF-8.");
}

Result<std::vector<Cells>> read_csv(std::string_view text, char separator) {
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
  if (table.too_large) return too_many_cells();
  if (!whole || !closed) {
    return fail(Fault::invalid,
                fmt::format("Row {} opens a quote that is never closed.", table.row_at + 1));
  }
  return std::move(table.rows);
}

std::string csv_line(const Cells& cells) {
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
