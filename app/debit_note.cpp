#include "app/debit_note.hpp"

#include <fmt/format.h>

#include "core/base/crypto.hpp"
#include "core/base/workbook/workbook.hpp"
#include "core/records/payment_code.hpp"

namespace app {
namespace {

using EntryKind = core::Entry::Kind;

struct NoteLayout {
  // Each row is a label, a text and an amount. The first is the title.
  core::Tab tab{"Debit note"};
  std::string qr{};
};

// Payments settle the case's notes in order.
std::int64_t still_owed(const core::Ledger& ledger, const core::Entry& note) {
  auto owed = -ledger.total(EntryKind::payment);
  for (const auto* entry = ledger.entries.data(); entry <= &note; ++entry)
    owed += entry->kind == EntryKind::debit_note ? entry->amount : 0;
  return std::clamp<std::int64_t>(owed, 0, note.amount);
}

NoteLayout lay_out(const DebitNote& note) {
  static const std::map<EntryKind, std::string> labels = {
      {EntryKind::freight, "Cước / Freight"},
      {EntryKind::extra, "Phụ phí / Extra"},
      {EntryKind::on_behalf, "Chi hộ / Paid on behalf"}};
  const auto& record = note.record;
  const auto& entries = record.ledger.entries;
  const auto own = std::ranges::find(entries, note.key, &core::Entry::key);
  NoteLayout layout;
  auto& rows = layout.tab.rows = {{"Giấy báo nợ / Debit note", own->name, "VND"},
                                  {"Khách hàng / Customer", record.customer_name, ""},
                                  {"Booking", record.reference, ""},
                                  {"Ngày / Date", note.zone.show(own->at).substr(6), ""}};
  const core::Ledger before{{entries.begin(), own}};
  for (const auto& [kind, label] : labels) {
    for (const auto* entry : before.unbilled()) {
      if (entry->kind != kind) continue;
      const auto* move = kind == EntryKind::freight ? nullptr : record.move(entry->move);
      rows.push_back(
          {label,
           move == nullptr ? entry->name : entry->name + " " + move->fact(core::fact::container),
           std::to_string(entry->amount)});
    }
  }
  const auto owed = still_owed(record.ledger, *own);
  const auto code = core::payment_code(note.id);
  rows.push_back({"Tổng cộng / Total", "", std::to_string(own->amount)});
  rows.push_back({"Còn phải trả / Still to pay", "", std::to_string(owed)});
  if (note.account)
    rows.push_back({"Tài khoản / Account", note.account->number + " " + note.account_name, ""});
  rows.push_back({"Nội dung chuyển khoản / Memo", code, ""});
  if (note.account && owed > 0)
    layout.qr = adapters::qr_picture(adapters::vietqr_text(*note.account, owed, code));
  return layout;
}

std::string as_html(std::string_view text) {
  std::string html;
  for (const char c : text)
    html +=
        std::string_view("&<>\"'").contains(c) ? fmt::format("&#{};", int{c}) : std::string(1, c);
  return html;
}

std::string with_thousands(std::string digits) {
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ".");
  return digits;
}

}  // namespace

std::string debit_note_page(const DebitNote& note) {
  const auto [tab, qr] = lay_out(note);
  const auto title = as_html(tab.rows[0][0] + " " + tab.rows[0][1]);
  std::string rows;
  for (const auto& row : std::span(tab.rows).subspan(1)) {
    rows += fmt::format("<tr><th>{}<td>{}<td>{}\n", as_html(row[0]), as_html(row[1]),
                        row[2].empty() ? "" : with_thousands(row[2]) + " ₫");
  }
  return fmt::format(R"(<!doctype html>
<html lang="vi"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{0}</title>
<style>
body {{ font: 15px/1.5 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }}
table {{ width: 100%; border-collapse: collapse }}
th, td {{ text-align: left; padding: .4em; border-bottom: 1px solid #ccc }}
td:last-child {{ text-align: right; white-space: nowrap }}
img {{ margin-top: 1em; width: 14em; image-rendering: pixelated }}
</style>
<h1>{0}</h1>
<table>
{1}</table>
{2}
</html>
)",
                     title, rows,
                     qr.empty() ? ""
                                : R"(<img alt="VietQR" src="data:image/bmp;base64,)" +
                                      core::to_base64(qr) + "\">");
}

core::Result<std::string> debit_note_workbook(const DebitNote& note) {
  const auto [tab, qr] = lay_out(note);
  return core::write_workbook(tab, {2}, qr);
}

}  // namespace app
