#include "intake/values.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "core/base/text.hpp"
#include "core/records/size_type.hpp"
#include "intake/codes.hpp"
#include "intake/shape.hpp"

namespace intake {
namespace {

using Found = std::optional<Mention>;

constexpr std::string_view truck_labels = " XE BKS BSX BS MOOC MOC ROMOOC TRUCK TRAILER PLATE ";
constexpr std::string_view weight_labels = " TARE VGM MAX GROSS GW NET PAYLOAD WEIGHT ";
constexpr std::string_view money_labels =
    " PHI TIEN GIA CUOC CK UNG TONG VND FEE PAID TOTAL KHOAN TOAN ";

std::int64_t digits_value(std::string_view digits) {
  return core::parse_integer(core::compact(digits)).value_or(0);
}

// `whole`.`fraction` units, where a unit is a power of ten. What is left below 1 is dropped.
std::int64_t scaled(std::string_view whole, std::string_view fraction, std::int64_t unit) {
  auto value = digits_value(whole) * unit;
  for (const char digit : fraction) value += (digit - '0') * (unit /= 10);
  return value;
}

Found measure(Kind kind, std::size_t at, std::size_t end, std::int64_t value) {
  return Mention{.kind = kind, .first = at, .end = end, .value = value};
}

Found plate_at(const Words& words, std::size_t at) {
  static const Shape plate(
      R"([1-9]\d[ -]?(?:LD|RM|KT|DA|[A-Z])([ .-]{0,3})(\d{3}[. -]\d\d|\d{4,5}))");
  const bool labelled = words[at].is_in(truck_labels);
  const auto start = labelled ? at + 1 : at;
  std::string joint;
  std::string serial;
  const auto end = plate.match(words, start, &joint, &serial);
  if (!end) return std::nullopt;
  const auto number = core::compact(words.text(start, *end));
  // "15h 24560" is a time and a number.
  static const RE2 time_or_measure(R"((?:1\d|2[0-4])[HG]\d+|\d\d[KT]\d+)");
  if (!labelled && joint == " " && serial.size() < 6 && RE2::FullMatch(number, time_or_measure))
    return std::nullopt;
  return Mention{Kind::plate, at, *end, number};
}

Found plate_ending_at(const Words& words, std::size_t at) {
  static const Shape ending(
      R"((?:xe|bks|bsx|bs|mooc|moóc|móc|romooc|biển số|đầu kéo|truck|trailer|plate))"
      R"((?: số| đuôi| no\.?)?[ :#.]*(\d{3}[.-]\d\d|\d{4,5}))");
  std::string digits;
  const auto end = ending.match(words, at, &digits);
  if (!end || digits.ends_with("000") || words[*end].is_in(" K KG D VND ")) return std::nullopt;
  return Mention{Kind::plate_ending, at, *end, core::compact(digits)};
}

Found quantity_at(const Words& words, std::size_t at) {
  static const std::string size =
      R"(([24][05](?:['’"]| ?ft| ?feet)? ?(?:HC|HQ|DC|GP|DV|RF|RH|OT|FR|TK|cao|lạnh)|[24][05](?: ?ft| ?feet)?))";
  static const Shape count_first(R"((\d{1,3}) ?(?:[x*×]|conts?|công|containers?|vỏ) ?)" + size);
  static const Shape size_first(size + R"(['’]? ?[x*×] ?(\d{1,2}))");
  std::string count;
  std::string name;
  auto end = count_first.match(words, at, &count, &name);
  if (!end) end = size_first.match(words, at, &name, &count);
  if (!end) return std::nullopt;
  if (words[*end - 1].is_in(" CAO LANH "))
    name = name.substr(0, 2) + (words[*end - 1].key == "CAO" ? "HC" : "RF");
  const auto code = core::parse_size_type(name);
  if (!code) return std::nullopt;
  return Mention{.kind = Kind::quantity,
                 .first = at,
                 .end = *end,
                 .number = *code,
                 .value = digits_value(count)};
}

Found weight_at(const Words& words, std::size_t at) {
  static const Shape kilos(R"((\d{1,3}[.,]\d{3}|\d{1,6})(?:[.,]\d{1,3})?( ?(?:kgs?|kgm|ký|kí))?)");
  static const Shape tonnes(
      R"((\d{1,3})(?:[.,](\d{1,3}))?(?: ?(?:tấn|tons?|tonnes?|mts?)|t)(\d?))");
  std::string whole;
  std::string rest;
  std::string tail;
  if (const auto end = tonnes.match(words, at, &whole, &rest, &tail))
    return measure(Kind::weight, at, *end, scaled(whole, rest + tail, 1000));
  const auto end = kilos.match(words, at, &whole, &rest);
  const auto kg = end ? digits_value(whole) : 0;
  const bool labelled = words[at - 1].is_in(weight_labels) && kg >= 1000 && kg < 100'000;
  if (!end || (rest.empty() && !labelled)) return std::nullopt;
  return measure(Kind::weight, at, *end, kg);
}

// "2tr5", "1tr050", "1,5 triệu", "1 triệu 2", "5 củ rưỡi", "2 tỷ".
Found millions_at(const Words& words, std::size_t at) {
  static const Shape millions(
      R"((\d{1,4})(?:[.,](\d{1,3}))? ?(?:tr|triệu|củ|mil|million|(tỷ|tỉ))(?:(\d{1,3})k?)?(?:đ|vnđ)?)");
  static const Shape spoken_fraction(R"((\d{1,3})(?:k| nghìn| ngàn)?|rưỡi)");
  std::string whole;
  std::string fraction;
  std::string billions;
  std::string tail;
  auto end = millions.match(words, at, &whole, &fraction, &billions, &tail);
  if (!end) return std::nullopt;
  fraction += tail;
  if (fraction.empty() && words[*end].gap == " ") {
    const auto longer = spoken_fraction.match(words, *end, &tail);
    // In "2 triệu 1 cont" the 1 counts containers.
    const auto& next = words[longer.value_or(at)];
    const bool counts =
        next.has_digit()
            ? !next.gap.contains(", ") && !next.gap.contains('\n')
            : next.gap == " " && next.is_in(" CONT XE CHUYEN NGAY CAI LAN NGUOI LUOT DEM THANG ");
    if (longer && (tail.empty() || !counts)) {
      // "2 triệu 50 ngàn" is 2,050,000.
      if (!words[*longer - 1].is_digits() && !tail.empty()) tail.insert(0, 3 - tail.size(), '0');
      fraction = tail.empty() ? "5" : tail;
      end = longer;
    }
  }
  return measure(Kind::amount, at, *end,
                 scaled(whole, fraction, billions.empty() ? 1'000'000 : 1'000'000'000));
}

Found amount_at(const Words& words, std::size_t at) {
  static const Shape thousands(
      R"((\d{1,3}[.,]\d{3}|\d{1,6})(?:[.,](\d{1,2}))?(?:k|( k)| ?nghìn| ?ngàn))");
  static const Shape dong(R"(([1-9]\d{0,2}(?:[.,]\d{3}){1,3}|[1-9]\d{3,11})( ?(?:đ|vnđ|đồng|₫))?)");
  if (auto millions = millions_at(words, at)) return millions;
  std::string whole;
  std::string rest;
  std::string lone_k;
  if (const auto end = thousands.match(words, at, &whole, &rest, &lone_k)) {
    // A "k" on its own is also "không", as in "cont 40 k có".
    if (!lone_k.empty() && (digits_value(whole) < 50 || !whole.ends_with('0'))) return std::nullopt;
    return measure(Kind::amount, at, *end, scaled(whole, rest, 1000));
  }
  auto end = dong.match(words, at, &whole, &rest);
  if (!end) return std::nullopt;
  // With no diacritics, "dong" is also "to stuff".
  if (rest.size() == 5 && words[*end - 1].key == "DONG" && !whole.ends_with("000"))
    return std::nullopt;
  const auto groups = std::ranges::count_if(whole, [](char c) { return c < '0'; });
  const bool is_round =
      whole.ends_with("000") && whole.size() >= 5 && (groups > 0 || whole.size() <= 8);
  const bool labelled =
      words[at - 1].is_in(money_labels) &&
      (whole.size() < 8 || whole.ends_with("00") || words[at - 1].is_in(" CK VND "));
  if (rest.empty() && groups < 2 && !is_round && !labelled) return std::nullopt;
  return measure(Kind::amount, at, *end, digits_value(whole));
}

Found date_mention_at(const Words& words, std::size_t at) {
  TypedDate date;
  const auto end = read_date(words, at, date);
  if (end == at) return std::nullopt;
  return Mention{.kind = Kind::date, .first = at, .end = end, .date = date};
}

Found unrelated_at(const Words& words, std::size_t at) {
  static const Shape phone_or_dollars(
      R"((?:0|84 ?)[35789](?:[ .-]?\d){8}|02(?:[ .-]?\d){9}|\d[\d.,]{0,9} ?(?:usd|đô|eur))");
  static const Shape label(
      R"((?:sđt|đt|tel|phone|hotline|zalo|mst|số thuế|tax code|tax id|tk|tkhq|tờ khai|declaration|stk|)"
      R"(tài khoản|account|acc|vcb|acb|bidv|mb|tcb|\w*bank|cccd|cmnd|căn cước|gplx|hđ|hóa đơn|hoá đơn|invoice|inv|)"
      R"(biên lai|phiếu|hợp đồng|gd|giao dịch|otp|pass|mật khẩu|đơn hàng|mã hàng|lot|po))"
      R"((?: (?:số|no|number|là|mới|xuất|nhập|hq|của \S+))*)");
  auto end = phone_or_dollars.match(words, at);
  if (!end && !words[at].has_digit()) {
    const auto start = label.match(words, at);
    if (!start || !words[*start].has_digit() || words[*start].gap.contains('\n'))
      return std::nullopt;
    // The label names a paper too, so it stays a word of its own.
    const auto code = code_at(words, *start);
    if (!code || container_at(words, *start) || amount_at(words, *start) ||
        plate_at(words, *start) || (!words[*start].is_digits() && looks_like_booking(code->number)))
      return std::nullopt;
    return Mention{Kind::unrelated, *start, code->end};
  }
  return end ? Found({Kind::unrelated, at, *end}) : std::nullopt;
}

}  // namespace

std::optional<Mention> value_at(const Words& words, std::size_t at) {
  static constexpr std::array after_digit{plate_at,  quantity_at, unrelated_at,
                                          weight_at, amount_at,   date_mention_at};
  static constexpr std::array after_letter{plate_at, plate_ending_at, unrelated_at,
                                           date_mention_at};
  const auto& key = words[at].key;
  if (key.empty()) return std::nullopt;
  using Readers = std::span<Found (*const)(const Words&, std::size_t)>;
  for (const auto read : key[0] <= '9' ? Readers(after_digit) : Readers(after_letter)) {
    if (auto found = read(words, at)) return found;
  }
  return std::nullopt;
}

}  // namespace intake
