#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>

#include <re2/re2.h>

#include "core/base/text.hpp"
#include "core/base/workbook/numbers.hpp"
#include "core/base/workbook/package.hpp"
#include "core/base/workbook/workbook.hpp"

namespace core {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view compound_file_mark = "\xD0\xCF\x11\xE0";
constexpr std::size_t workbook_parts_max = 2000;

[[noreturn]] void refuse_kind(const std::string& kind) {
  throw BadWorkbook({Fault::invalid, "This is " + kind + ". Save it as .xlsx, or as CSV UTF-8."});
}

// Adds to `used`, which may not pass `most`.
void spend(std::size_t& used, std::size_t more, std::size_t most) {
  used += more;
  if (used > most) throw BadWorkbook(too_many_cells().error());
}

pugi::xml_node child_called(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return local_name(child.name()) == name; });
}

// Plain, or in runs of different fonts.
std::string string_in(pugi::xml_node item) {
  static const RE2 escaped_control("_x00[01][0-9A-Fa-f]_");
  std::string text = child_called(item, "t").text().get();
  for (const auto run : item.children()) {
    if (local_name(run.name()) == "r") text += child_called(run, "t").text().get();
  }
  if (text.contains("_x00")) RE2::GlobalReplace(&text, escaped_control, " ");
  return text;
}

// The row and column, from 0, of a name such as "B7".
std::pair<std::size_t, std::size_t> cell_named(std::string_view name) {
  const auto letters = name.substr(0, name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"));
  const auto row = parse_integer(name.substr(letters.size())).value_or(0);
  if (letters.empty() || letters.size() > 3 || row < 1) throw BadWorkbook();
  std::size_t column = 0;
  for (const char letter : letters) column = column * 26 + (letter - 'A' + 1);
  return {row - 1, column - 1};
}

class WorkbookReader {
 public:
  explicit WorkbookReader(std::string_view bytes) : package_(bytes) {}

  std::vector<Tab> read() {
    if (package_.has("content.xml")) refuse_kind("an OpenDocument file (.ods)");
    if (package_.has("xl/workbook.bin")) refuse_kind("a binary workbook (.xlsb)");
    if (!package_.has("xl/workbook.xml")) refuse_kind("a zip file, but no workbook");
    const auto parts = read_relations();
    const auto book = package_.unpack("xl/workbook.xml");
    for_each_element(book, "workbookPr", [&](pugi::xml_node settings) {
      counts_from_1904_ |= settings.attribute("date1904").as_bool();
    });
    std::vector<Tab> tabs;
    for_each_element(book, "sheet", [&](pugi::xml_node sheet) {
      const auto id = sheet.find_attribute([](auto one) { return local_name(one.name()) == "id"; });
      const auto part = parts.find(id.value());
      if (part == parts.end() || !is_text(sheet.attribute("name").value())) throw BadWorkbook();
      spend(parts_, 1, workbook_parts_max);
      auto& tab = tabs.emplace_back(std::string(sheet.attribute("name").value()));
      if (tab.name.size() > 400) throw BadWorkbook();
      tab.hidden = sheet.attribute("state").as_string("visible") != "visible"sv;
      tab.counts_from_1904 = counts_from_1904_;
      if (!tab.hidden) read_tab(package_.unpack(part->second), tab);
    });
    return tabs;
  }

 private:
  // Reads the strings and styles on the way. Returns each part's name by its id.
  std::map<std::string, std::string> read_relations() {
    std::map<std::string, std::string> parts;
    const auto take = [&](pugi::xml_node relation) {
      spend(parts_, 1, workbook_parts_max);
      const auto path = std::filesystem::path("/xl") / relation.attribute("Target").value();
      const auto part = path.lexically_normal().relative_path().string();
      const std::string_view type = relation.attribute("Type").value();
      if (type.ends_with("/sharedStrings") && package_.has(part)) read_strings(part);
      if (type.ends_with("/styles") && package_.has(part)) read_formats(part);
      parts[relation.attribute("Id").value()] = part;
    };
    for_each_element(package_.unpack("xl/_rels/workbook.xml.rels"), "Relationship", take);
    return parts;
  }

  void read_strings(const std::string& part) {
    for_each_element(package_.unpack(part), "si", [&](pugi::xml_node item) {
      if (strings_.size() == file_cells_max) throw BadWorkbook(too_many_cells().error());
      strings_.push_back(string_in(item));
    });
  }

  void read_formats(const std::string& part) {
    const auto styles = package_.unpack(part);
    std::map<int, NumberFormat> own;
    for_each_element(styles, "numFmts", [&](pugi::xml_node list) {
      for (const auto format : list.children()) {
        const int id = format.attribute("numFmtId").as_int();
        own[id] = number_format(id, format.attribute("formatCode").value());
      }
    });
    for_each_element(styles, "cellXfs", [&](pugi::xml_node list) {
      formats_.clear();
      for (const auto style : list.children()) {
        const int id = style.attribute("numFmtId").as_int();
        formats_.push_back(own.contains(id) ? own[id] : number_format(id, ""));
      }
    });
  }

  std::string text_of(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    if (type == "inlineStr") return string_in(child_called(cell, "is"));
    const std::string_view value = child_called(cell, "v").text().get();
    if (value.empty()) {
      return std::string(type != "str" && child_called(cell, "f") ? uncalculated_cell : "");
    }
    if (type == "s") {
      const auto index = parse_integer(value).value_or(-1);
      if (index < 0 || index >= std::ssize(strings_)) throw BadWorkbook();
      return strings_[index];
    }
    if (type == "b") return value == "1" ? "TRUE" : "FALSE";
    double number = 0;
    if (type != "n" || std::from_chars(value.begin(), value.end(), number).ptr != value.end()) {
      return std::string(value);
    }
    const auto style = cell.attribute("s").as_uint();
    return number_text(number, style < formats_.size() ? formats_[style] : NumberFormat(),
                       counts_from_1904_);
  }

  Cells read_cells(pugi::xml_node row) {
    Cells cells;
    std::size_t next = 0;
    for (const auto cell : row.children()) {
      if (local_name(cell.name()) != "c") continue;
      const auto name = cell.attribute("r");
      const auto column = name ? cell_named(name.value()).second : next;
      next = column + 1;
      auto text = text_of(cell);
      if (text.empty()) continue;
      if (column < cells.size() || !is_text(text)) throw BadWorkbook();
      spend(cells_, next - cells.size(), file_cells_max);
      // A long shared string costs the file nothing to repeat.
      spend(text_bytes_, text.size(), file_text_bytes_max);
      cells.resize(next);
      cells.back() = std::move(text);
    }
    return cells;
  }

  void read_tab(const std::string& xml, Tab& tab) {
    std::size_t number = 0;
    for_each_element(xml, "row", [&](pugi::xml_node row) {
      number = row.attribute("r").as_uint(number + 1);
      auto cells = read_cells(row);
      if (cells.empty()) return;
      if (number <= tab.rows.size()) throw BadWorkbook();
      spend(rows_, number - tab.rows.size(), file_rows_max);
      tab.rows.resize(number);
      tab.rows.back() = std::move(cells);
    });
    for_each_element(xml, "mergeCell", [&](pugi::xml_node merge) {
      const std::string_view range = merge.attribute("ref").value();
      const auto [top, left] = cell_named(range.substr(0, range.find(':')));
      const auto [bottom, right] = cell_named(range.substr(range.find(':') + 1));
      if (top >= tab.rows.size() || bottom < top || right < left) return;
      tab.merges.push_back({top, std::min(bottom, tab.rows.size() - 1), left, right});
      const auto height = tab.merges.back().last_row - top + 1;
      spend(merged_, height, file_cells_max);
      if (left < tab.rows[top].size())
        spend(text_bytes_, height * tab.rows[top][left].size(), file_text_bytes_max);
    });
    std::ranges::sort(tab.merges, {}, [](const MergedCells& merge) {
      return std::pair(merge.first_row, merge.first_column);
    });
  }

  Package package_;
  std::vector<std::string> strings_;
  std::vector<NumberFormat> formats_;
  bool counts_from_1904_ = false;
  std::size_t parts_ = 0;
  std::size_t rows_ = 0;
  std::size_t cells_ = 0;
  std::size_t merged_ = 0;
  std::size_t text_bytes_ = 0;
};

}  // namespace

bool looks_like_workbook(std::string_view bytes) {
  return bytes.starts_with("PK\x03\x04") || bytes.starts_with(compound_file_mark);
}

Result<std::vector<Tab>> read_workbook(std::string_view bytes) {
  try {
    if (!bytes.starts_with(compound_file_mark)) return WorkbookReader(bytes).read();
    if (find_bytes(bytes, "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k"sv) == std::string_view::npos) {
      refuse_kind("an Excel 97-2003 file (.xls)");
    }
    return fail(Fault::invalid, "The workbook is encrypted. Save a copy with no password.");
  } catch (const BadWorkbook& bad) {
    return std::unexpected(bad.error);
  }
}

}  // namespace core
