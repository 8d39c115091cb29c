#include "orchestrator/bookings/reading/cells.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "core/base/text.hpp"
#include "core/base/workbook/workbook.hpp"
#include "core/records/cases.hpp"
#include "core/records/container_number.hpp"
#include "core/records/size_type.hpp"
#include "intake/mentions.hpp"

namespace orchestrator {
namespace {

using CellItems = core::Result<std::vector<std::string>>;

CellItems read_each(const std::string& text, const auto& read_one) {
  auto items = split_list(text);
  for (auto& item : items) {
    const core::Result<std::string> value = read_one(item);
    if (!value) return std::unexpected(value.error());
    item = *value;
  }
  return items;
}

}  // namespace

std::string quoted_cell(std::string_view text) {
  static const RE2 start("(?s)(.{0,40})(.?)");
  std::string shown;
  std::string more;
  RE2::PartialMatch(text, start, &shown, &more);
  return '"' + shown + (more.empty() ? "\"" : "…\"");
}

std::string clean_cell(std::string_view cell) {
  static const RE2 kept_as_text(R"re((?s)'([=+@\d-].*)|="(.*)")re");
  static const RE2 nothing(R"((?i)[-–—_.?\s]*|n/?a|nan|null|none|tb[acd]|ch[uư]a c[oó])");
  if (cell.empty()) return "";
  std::string text(core::trim(core::compose(cell)));
  std::string marked;
  std::string formula;
  if (text.find_first_of("'=") == 0 && RE2::FullMatch(text, kept_as_text, &marked, &formula)) {
    text = marked + formula;
  }
  return RE2::FullMatch(text, nothing) ? "" : text;
}

core::Result<void> check_cell(const std::string& text, std::size_t letters_max) {
  static const RE2 error_value(R"(#(?:N/A|[A-Z/0]+[!?]|#+))");
  if (text == core::uncalculated_cell) {
    return unreadable("It is a formula with no saved result. Open the file and save it again.");
  }
  if (RE2::FullMatch(text, error_value)) return unreadable("The cell shows the error {}.", text);
  if (core::count_letters(text) > letters_max) {
    return unreadable("It is over {} characters long.", letters_max);
  }
  return {};
}

core::Result<std::string> read_code(std::string text) {
  static const RE2 rounded(R"(\d([.,]\d+)?[eE]\+\d+|\d[.,]\d+[eE]\d+)");
  static const RE2 as_decimal(R"(^(\d{4,})[.,]00?$)");
  if (const auto fit = check_cell(text, core::reference_letters_max); !fit) {
    return std::unexpected(fit.error());
  }
  if (RE2::FullMatch(text, rounded)) {
    return unreadable("A spreadsheet has rounded it to {}. Format the column as text.", text);
  }
  RE2::Replace(&text, as_decimal, R"(\1)");
  // Words such as "chờ book" only keep a number's place.
  const bool is_words = text.contains(' ') && text.find_first_of("0123456789") == std::string::npos;
  if (is_words || core::compact(text).empty())
    return unreadable("{} is no number.", quoted_cell(text));
  return text;
}

std::vector<std::string> split_list(const std::string& text) {
  // The sign in 1.2E+11 and the comma in 1234,0 part nothing.
  static const RE2 item(R"(((?:\d,\d+[eE]\+|\d[eE]\+|,00?$|[^,;/+&\n])*)[,;/+&\n]?)");
  std::vector<std::string> items;
  re2::StringPiece rest(text);
  for (std::string one; !rest.empty() && RE2::Consume(&rest, item, &one);) {
    if (!core::trim(one).empty()) items.emplace_back(core::trim(one));
  }
  return items;
}

std::optional<int> read_count(const std::string& text) {
  // Three zeros could be thousands, so only one or two are taken for decimals.
  static const RE2 whole(R"(\+?(\d{1,6})(?:[.,]00?)?(?i:\s*(?:conts?|containers?|công))?)");
  int count = 0;
  return RE2::FullMatch(text, whole, &count) ? std::optional(count) : std::nullopt;
}

std::vector<std::string> read_counted_types(const std::string& text) {
  static const RE2 count_first(R"((\d{1,4})\s*(?:[xX×*]|(?i:cont|công))\s*(.+))");
  static const RE2 count_last(R"(([^xX×*]*[^\d\s])\s*[xX×*]\s*(\d{1,4}))");
  std::vector<std::string> types;
  for (const auto& term : split_list(text)) {
    int count = 0;
    std::string name;
    if (!RE2::FullMatch(term, count_first, &count, &name)) {
      RE2::FullMatch(term, count_last, &name, &count);
    }
    const auto type = core::parse_size_type(name);
    if (!type || count == 0 || std::ssize(types) > core::booking_moves_max) return {};
    types.insert(types.end(), count, *type);
  }
  return types;
}

CellItems read_containers(const std::string& text) {
  constexpr std::size_t length = 11;
  const auto all = core::compact(text);
  std::vector<std::string> numbers;
  for (std::size_t at = 0; at < all.size(); at += length) {
    const auto& number = numbers.emplace_back(all.substr(at, length));
    if (!core::has_container_shape(number)) {
      return unreadable("{} is not a container number.", quoted_cell(text));
    }
    if (!core::is_container_number(number)) return unreadable("{} fails its check digit.", number);
  }
  return numbers;
}

CellItems read_seals(const std::string& text) {
  static const RE2 seal(R"([A-Z0-9]{0,8}\d{3}[A-Z0-9]{0,9})");
  return read_each(text, [&](const std::string& item) -> core::Result<std::string> {
    auto code = read_code(item);
    if (!code) return code;
    auto number = core::compact(*code);
    if (RE2::FullMatch(number, seal) && !core::is_container_number(number)) return number;
    return unreadable("{} is not a seal number.", quoted_cell(item));
  });
}

CellItems read_drivers(const std::string& text) {
  static const RE2 phone(R"([\s(,:/-]*(?i:s?[dđ]t:?\s*)?(?:\+84|\b0)[\d .-]{8,14}\)?)");
  static const RE2 name(R"(\pL.{0,99})");
  auto names = text;
  RE2::GlobalReplace(&names, phone, ",");
  return read_each(names, [&](const std::string& item) -> core::Result<std::string> {
    if (RE2::FullMatch(item, name) && !core::has_container_shape(core::compact(item))) return item;
    return unreadable("{} is not a name.", quoted_cell(item));
  });
}

CellItems read_plates(const std::string& text) {
  static const RE2 plate(R"((?:\d\d[A-Z]{1,2}\d?)?\d{4,5})");
  return read_each(text, [&](const std::string& item) -> core::Result<std::string> {
    if (auto number = core::compact(item); RE2::FullMatch(number, plate)) return number;
    return unreadable("{} is not a plate.", quoted_cell(item));
  });
}

core::Result<std::string> read_price(const std::string& text) {
  static const RE2 in_digits(
      R"((\d{1,3}(?:[., ]\d{3}){1,3}|\d{1,12})(?:[.,]00?)? ?(?i:vn[dđ]|[dđ₫])?)");
  // Less is a price in thousands or in dollars.
  constexpr std::int64_t price_min = 50'000;
  std::optional<std::int64_t> price;
  if (std::string digits; RE2::FullMatch(text, in_digits, &digits)) {
    price = core::parse_integer(core::compact(digits));
  } else if (!text.starts_with('-') && !text.starts_with('(')) {
    const intake::Words words(text);
    const auto mentions = intake::find_mentions(words);
    if (mentions.size() == 1 && mentions[0].kind == intake::Kind::amount &&
        mentions[0].end - mentions[0].first == words.size()) {
      price = mentions[0].value;
    }
  }
  // A formula shows 0 until it has something to work on.
  if (price == 0) return "";
  if (price >= price_min) return std::to_string(*price);
  return unreadable("{} is not a price in VND, such as 3.500.000 or 3tr5.", quoted_cell(text));
}

std::optional<bool> read_direction(const std::string& text) {
  static const RE2 imports("(?:HANG)?NHAP(?:KHAU)?|NK?|I|IMP?|IMPORT|INBOUND");
  static const RE2 exports("(?:HANG)?XUAT(?:KHAU)?|XK?|E|EXP?|EXPORT|OUTBOUND");
  const auto key = core::compact(text);
  if (RE2::FullMatch(key, imports)) return true;
  return RE2::FullMatch(key, exports) ? std::optional(false) : std::nullopt;
}

RowStatus read_status(const std::string& text) {
  // The whole cell, since "chưa xong" and "lấy rỗng xong" are not the end.
  static const RE2 finished(
      "(?:DA)?(?:XONG|HOANTHANH|HOANTAT|KETTHUC|THANHTOAN|XUATHOADON)(?:ROI)?|"
      "DA(?:HA|HABAI|HACANG|HAHANG|HARONG|TRARONG|TRAVO|LENTAU|THUTIEN)|HAXONG|"
      "DONE|COMPLETED?|FINISHED|CLOSED|PAID|INVOICED|BILLED|GATEDIN|(?:EMPTY)?RETURNED|SHIPPED");
  static const RE2 cancelled("(?:DA|KHACH|KH)?HUY(?:BO|BOOKING|CHUYEN|LENH)?|CANCEL(?:L?ED)?");
  const auto key = core::compact(text);
  if (RE2::FullMatch(key, cancelled)) return RowStatus::cancelled;
  return RE2::FullMatch(key, finished) ? RowStatus::finished : RowStatus::open;
}

}  // namespace orchestrator
