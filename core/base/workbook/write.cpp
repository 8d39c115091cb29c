#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xlsxwriter.h>

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/base/workbook/workbook.hpp"

namespace core {
namespace {

lxw_error write_tab(lxw_workbook* book, const Tab& tab, const std::set<std::size_t>& numbers,
                    std::string_view picture) {
  auto* sheet = workbook_add_worksheet(book, tab.name.c_str());
  if (sheet == nullptr) return LXW_ERROR_CREATING_TMPFILE;
  auto* heading = workbook_add_format(book);
  format_set_bold(heading);
  // So that what is typed into it later keeps its zeros too.
  auto* text = workbook_add_format(book);
  format_set_num_format(text, "@");
  auto* amount = workbook_add_format(book);
  format_set_num_format(amount, "#,##0");
  worksheet_freeze_panes(sheet, 1, 0);
  for (std::size_t column = 0; column < tab.rows.front().size(); ++column) {
    worksheet_set_column(sheet, column, column, 18, numbers.contains(column) ? amount : text);
  }
  for (lxw_row_t row = 0; row < tab.rows.size(); ++row) {
    for (std::size_t column = 0; column < tab.rows[row].size(); ++column) {
      const auto& cell = tab.rows[row][column];
      if (cell.empty()) continue;
      const auto number = numbers.contains(column) ? parse_integer(cell) : std::nullopt;
      const auto error =
          number
              ? worksheet_write_number(sheet, row, column, static_cast<double>(*number), amount)
              : worksheet_write_string(sheet, row, column, cell.c_str(), row == 0 ? heading : text);
      if (error != LXW_NO_ERROR) return error;
    }
  }
  if (picture.empty()) return LXW_NO_ERROR;
  return worksheet_insert_image_buffer(sheet, tab.rows.size() + 1, 0,
                                       reinterpret_cast<const unsigned char*>(picture.data()),
                                       picture.size());
}

}  // namespace

Result<std::string> write_workbook(const Tab& tab, const std::set<std::size_t>& number_columns,
                                   std::string_view picture) {
  // The library writes only to a path. This one names memory, so a crash leaves nothing behind.
  const int file = memfd_create("workbook", MFD_CLOEXEC);
  const auto path = fmt::format("/proc/self/fd/{}", file);
  lxw_workbook_options options{};
  options.constant_memory = LXW_TRUE;
  auto* book = workbook_new_opt(path.c_str(), &options);
  const auto written = write_tab(book, tab, number_columns, picture);
  const auto closed = workbook_close(book);
  auto bytes = read_file(path);
  close(file);
  if (const auto error = written != LXW_NO_ERROR ? written : closed; error != LXW_NO_ERROR) {
    return fail(Fault::internal, fmt::format("No workbook was written: {}", lxw_strerror(error)));
  }
  return bytes;
}

}  // namespace core
