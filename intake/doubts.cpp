#include "intake/doubts.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/text.hpp"
#include "intake/shape.hpp"

namespace intake {
namespace {

constexpr std::size_t context_words = 8;

bool holds(std::string_view text, const RE2& pattern) {
  return RE2::PartialMatch({text.data(), text.size()}, pattern);
}

std::string_view words_before(const Words& words, const Mention& mention) {
  return words.text_around(mention.first - std::min(mention.first, context_words), mention.first);
}

// "ko phải A", "thay cho A", "A là sai".
bool is_denied(const Words& words, const Mention& mention) {
  static const RE2 before(lenient(
      R"((?:^|[ ,.(])(?:(?:không|ko?|kg|hông) phải(?: là)?|chứ (?:không|ko?)|not|thay (?:cho|vì|thế cho)|instead of|)"
      R"(replaces|bỏ|(?:nãy|trước) (?:\S+ )?(?:ghi|báo|gửi|gõ)(?: nhầm| sai| lộn)?(?: là)?|)"
      R"((?:cont|vỏ|seal|chì|số) cũ(?: là)?|old|disregard|ignore)(?: số)?:? $)"));
  static const RE2 after(lenient(
      R"(^ (?:(?:là|bị|is|was) )?(?:sai|nhầm|lộn|wrong|incorrect|bỏ|gãy|đứt|(?:không|ko?) đúng))"
      R"((?: (?:rồi|r|nha|nhé|đi|lúc|khi)(?:$|[ ,.!])| ?(?:$|[,.;!\n])))"));
  static const RE2 upheld(lenient(R"(^(?: à| hả| sao| đúng (?:không|ko?))? ?\?|^ mới đúng)"));
  const auto rest = words.text_around(mention.end, mention.end + context_words);
  return !holds(rest, upheld) &&
         (holds(words_before(words, mention), before) || holds(rest, after));
}

// "đổi A sang B", "A thủng, đã thay vỏ mới B", "A -> B".
bool is_replaced(const Words& words, const Mention& old, const Mention& next) {
  static const RE2 directly(lenient(R"(^ ?(?:sang|thành|bằng|lên|xuống|còn|to|with|[-=]+>|→) ?$)"));
  static const RE2 by_verb(lenient(
      R"((?:[ ,.](?:đổi|sửa|thay bằng|bấm lại|cấp lại|changed|swapped|replaced)|(?:,|đã|phải) (?:\S+ )?thay))"
      R"((?: (?:lại|sang|thành|qua|lấy|cho|bằng|vỏ|cont|chì|seal|số|mới|khác|là|to|for|with|by))*:? $|)"
      R"([ ,.](?:đúng là|mới là|(?:cont|vỏ|seal|chì) mới|should (?:be|read)):? $)"));
  if (next.first < old.end || next.first > old.end + 2 * context_words) return false;
  const auto between = words.text_around(old.end, next.first);
  return !next.withdrawn && (holds(between, directly) || holds(between, by_verb));
}

}  // namespace

bool reads_as_doubt(std::string_view text) {
  static const RE2 marked(R"((?i)(?:^|\PL)(?:lộn|hủy|huỷ|đổi|thay|thủng|hỏng)(?:\PL|$))");
  static const RE2 folded(
      R"(\?|\b(?:nham|dut|(?:ko?|khong|kg) (?:phai|dung)|dung (?:la|ko?|khong)|moi dung|bi sai|huy (?:cont|seal|chi)|)"
      R"(doi (?:vo|cont|seal|chi)|cont nao|wrong|cancel\w*|not|should|correct\w*|instead|broken)\b|)"
      R"(\bsai\b(?:$|[^ ]| [^g])|\b(?:chua|ko|khong)(?: (?:a|e|anh|em|chi|vay|mn))*\W*$)");
  return RE2::PartialMatch(core::compose(text), marked) ||
         RE2::PartialMatch(core::fold(text), folded);
}

void mark_withdrawn(const Words& words, std::span<Mention> mentions) {
  std::map<Kind, Mention*> last;
  for (auto& mention : mentions) {
    if (mention.kind != Kind::container && mention.kind != Kind::seal &&
        mention.kind != Kind::quantity)
      continue;
    mention.withdrawn = is_denied(words, mention);
    auto* old = std::exchange(last[mention.kind], &mention);
    if (old != nullptr && is_replaced(words, *old, mention)) old->withdrawn = true;
  }
}

}  // namespace intake
