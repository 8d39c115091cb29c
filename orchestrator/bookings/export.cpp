#include "orchestrator/bookings/export.hpp"

#include "core/base/csv.hpp"
#include "core/base/workbook/workbook.hpp"
#include "core/records/size_type.hpp"

namespace orchestrator {

BookingExport::BookingExport(core::Zone zone, bool with_freight)
    : zone_(std::move(zone)),
      columns_{Column::booking,   Column::customer, Column::direction, Column::type,
               Column::container, Column::seal,     Column::status,    Column::driver,
               Column::plate,     Column::trailer,  Column::planned},
      tab_{"Bookings", {{}}} {
  columns_.insert(columns_.end(), term_columns.begin(), term_columns.end());
  if (with_freight) columns_.push_back(Column::freight);
  for (const auto column : columns_) tab_.rows.front().push_back(heading_of(column));
}

std::string BookingExport::cell(Column column, const core::Case& record,
                                const core::Move& move) const {
  switch (column) {
    case Column::booking:
      return record.reference;
    case Column::customer:
      return record.customer_name;
    case Column::direction:
      return record.direction();
    case Column::type:
      return move.booked_type.empty() ? "Any" : core::trade_name(move.booked_type);
    case Column::seal:
      return move.fact(record.is_import ? core::fact::bill_seal : core::fact::seal);
    case Column::status:
      return record.open ? move.stage() : "closed";
    default:
      const auto name = name_of(column);
      const auto& holder = record.holder(move, name);
      const auto time = is_time(column) ? holder.time(name) : std::nullopt;
      if (!time) return holder.fact(name);
      // Year first, which no reader takes for another day.
      return core::iso(*time + zone_.offset_at(*time)).substr(0, 16).replace(10, 1, " ");
  }
}

void BookingExport::add(const core::Case& record, const core::Move& move) {
  auto& row = tab_.rows.emplace_back();
  row.reserve(columns_.size());
  for (const auto column : columns_) row.push_back(cell(column, record, move));
}

std::string BookingExport::csv() const {
  std::string text = "\uFEFF";
  for (const auto& row : tab_.rows) text += core::csv_line(row);
  return text;
}

core::Result<std::string> BookingExport::workbook() const {
  std::set<std::size_t> numbers;
  if (columns_.back() == Column::freight) numbers.insert(columns_.size() - 1);
  return core::write_workbook(tab_, numbers);
}

}  // namespace orchestrator
