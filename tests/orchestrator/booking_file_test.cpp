#include "orchestrator/bookings/booking_file.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "core/base/clock.hpp"
#include "core/base/csv.hpp"

namespace orchestrator {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

constexpr std::chrono::local_days reading_day(std::chrono::year(2027) / 3 / 15);

std::string shown(const CellValues& values) {
  std::string text;
  for (const auto& [name, value] : values) text += fmt::format(" {}={}", name, value);
  return text;
}

std::string shown(const core::Result<BookingFile>& file) {
  if (!file) return file.error().message;
  std::string lines;
  for (const auto& booking : file->bookings) {
    lines += fmt::format("{} {}{}{}", booking.reference, booking.customer,
                         booking.is_import ? " import" : "", shown(booking.terms));
    for (const auto& box : booking.boxes) {
      lines += fmt::format(" [{}{}{}]", box.type, shown(box.values), box.finished ? " done" : "");
    }
    lines += booking.whole ? "\n" : " and more\n";
  }
  for (const auto& [place, message] : file->problems) {
    lines +=
        fmt::format("{}{}: {}\n", place.tab.empty() ? "" : place.tab + " ", place.row, message);
  }
  return lines;
}

std::string read(std::string_view text, ReadingOptions options = {}) {
  options.today = reading_day;
  return shown(read_booking_file(text, options));
}

// What one more column makes of these cells, each on a booking of its own.
std::vector<std::string> read_column(const std::string& heading,
                                     const std::vector<std::string>& cells,
                                     DateOrder order = DateOrder::as_shown) {
  core::Tab tab{.rows = {{"Booking", "Customer", "Type", heading}}};
  for (const auto& cell : cells)
    tab.rows.push_back({"B" + std::to_string(tab.rows.size()), "X", "40HC", cell});
  const auto file = read_bookings({tab}, {.today = reading_day, .dates = order}).value();
  std::vector<std::string> values;
  for (const auto& booking : file.bookings) {
    const auto& own = booking.terms.empty() ? booking.boxes[0].values : booking.terms;
    values.push_back(own.empty() ? "" : own.begin()->second);
  }
  for (const auto& [place, message] : file.problems) values[place.row - 2] = message;
  return values;
}

core::Tab tab_of(const std::string& name, std::string_view csv) {
  return {name, core::read_csv(csv, ',').value()};
}

std::vector<std::string> last_days(const std::vector<core::Tab>& tabs) {
  std::vector<std::string> days;
  const auto file = read_bookings(tabs, {.today = reading_day}).value();
  days.reserve(file.bookings.size());
  for (const auto& booking : file.bookings) {
    days.push_back(booking.last_day
                       ? core::iso(core::Time(booking.last_day->time_since_epoch())).substr(0, 10)
                       : "");
  }
  return days;
}

TEST(BookingFile, GivesTheSameHoweverItIsKept) {
  for (const auto* text : {
           "Booking,Customer,Type,Quantity\n0012,Đông Á,40HC,2\n0012,Đông Á,20DC,1\n",
           "\uFEFFBOOKING;CUSTOMER;TYPE;QUANTITY\r\n0012;Đông Á;40'hq;2,0\r\n;;;\r\n0012;dong "
           "a;22G1;1",
           "Booking, tháng 1\n\nSTT\tSL\tLoại cont\tKhách hàng\tSố booking\n"
           "1\t2\t40HC\t\"Đông Á\"\t 0012 \n2\t01\t20GP\tĐông Á\t0012\n",
           "Booking,Customer,Type\n0012,Đông Á,40HC\n0012,Đông "
           "Á,40HC\nType,Booking,Customer\n20DC,0012,Đông Á",
           "Booking,Customer,Type,Volume\n0012,Đông Á,40HCx2,\n0012,Đông Á,Cont 20,1 cont",
           "Booking,Customer,Quantity\n'0012,Đông Á,2x40HC + 1 x 20'DC",
           "Booking,Customer,Type,Qty\n=\"0012\",Đông Á,\"2X40HC, 1x20DC\",3",
           "sep=;\nSO BOOKING;CHU HANG;Số cont;LOAI\n0012;Đông Á;2;40HC\n0012;;1;20DC\nTổng "
           "cộng;;3;",
           "Số booking / Booking No.,Tên khách hàng,Size,Type\n0012,Đông Á,40,HC\n,,40,HC\n,,20,DC",
           "Booking,Customer,Số lượng,\n,,40HC,20DC\nTHÁNG 3\n0012,Đông Á,2,1\n,,2,1",
           ",Details,,Values\nNo,Booking,Customer,Cont\n,-,-,-\n1,0012,Đông "
           "Á,2x40HC+1x20DC\nTotal,,,3",
           "Booking,Customer,Type,Cont 40,Cont 20\n0012,Đông Á,40HC,2,0\n0012,Đông Á,,-,x",
       }) {
    EXPECT_EQ(read(text), "0012 Đông Á [45G1] [45G1] [22G1]\n") << text;
  }
}

TEST(BookingFile, ReadsExcelsUnicodeText) {
  const std::u16string text = u"\uFEFFBooking\tKhách hàng\tType\r\nA1\tĐông Á\t40HC\r\n";
  EXPECT_EQ(read({reinterpret_cast<const char*>(text.data()), text.size() * 2}),
            "A1 Đông Á [45G1]\n");
}

TEST(BookingFile, ARowMayBeForEachBoxOrForTheBooking) {
  for (const auto* rows : {
           "A1,X,40HC,2,CSQU3054383 / qsdu 918342-0,\"S1001, S1002\",Hùng; Nam\n",
           "A1,X,40HC,1,CSQU3054383,S1001,Hùng\nA1,X,40HC,1,QSDU9183420,S1002,Nam 0903 123 456\n",
           "A1,X,40HC,2,CSQU3054383,S1001,Hùng\n,,,,QSDU9183420,S1002,Nam\n",
           "A1,X,2x40HC,,CSQU3054383,S1001,Hùng\nA1,X,,,QSDU9183420,S1002,Nam\n",
           "A1,X,40HC,2,CSQU3054383,S1001,Hùng\nA1,X,40HC,2,QSDU9183420,S1002,Nam\n",
       }) {
    EXPECT_EQ(read("Booking,Customer,Type,SL,Số cont,Số chì,Tài xế\n"s + rows),
              "A1 X [45G1 container=CSQU3054383 driver=Hùng seal=S1001] "
              "[45G1 container=QSDU9183420 driver=Nam seal=S1002]\n")
        << rows;
  }
}

TEST(BookingFile, MergedCellsHoldForTheirRowsButCountOnce) {
  auto tab = tab_of("",
                    "Booking,Customer,Type,SL,Số "
                    "xe,Cước\nA1,X,40HC,3,51C-123.45,7tr\n,,,,51C-543.21\nA2,,2x20DC\n,,,,12345");
  tab.merges = {{1, 2, 0, 0}, {1, 4, 1, 1}, {1, 2, 2, 2}, {1, 2, 3, 3},
                {1, 2, 5, 5}, {3, 4, 0, 0}, {3, 4, 2, 2}};
  EXPECT_THAT(shown(read_bookings({tab}, {})),
              testing::StartsWith("A1 X [45G1 plate=51C12345] [45G1 plate=51C54321] [45G1]\n"
                                  "A2 X [22G1] [22G1 plate=12345]\n2: Cước: A merged price"));
}

TEST(BookingFile, ReadsATruckingStatement) {
  EXPECT_EQ(read("BẢNG KÊ VẬN CHUYỂN THÁNG 3/2027\n"
                 "STT,Ngày đóng hàng,Chủ hàng,Số booking,Cont/Seal,Loại cont,,Nơi lấy rỗng,Phí "
                 "nâng,,Cắt máng,,Cước vc (VNĐ),Trạng thái\n"
                 ",,,,,Cont 20,Cont 40,,Cont 20,Cont 40,Ngày,Giờ\n"
                 "1,18/3,X,A1,CSQU3054383/ML-VN0123,1,,Tân Cảng,850000,,20/3,17h,3tr5,Đã hạ\n"
                 ",,,,HÀNG LẠNH\n"
                 "2,19/3,X,A1,,,1,Suối Tiên,,950000,20/3,17h,4.200.000,chưa hạ\n"
                 "3,19/3,X,A1,,,1,,,,,,,Hủy\n"
                 ",Tổng cộng,,,,1,2,,,,,,7.700.000\n"),
            "A1 X cut_off=2027-03-20T17:00 "
            "[22G1 container=CSQU3054383 depot=Tân Cảng freight=3500000 planned=2027-03-18T00:00 "
            "seal=MLVN0123 done] "
            "[42G1 depot=Suối Tiên freight=4200000 planned=2027-03-19T00:00]\n");
}

TEST(BookingFile, TellsImportsFromExports) {
  EXPECT_EQ(read("Booking,B/L,Customer,Type,X/"
                 "N\nA1,,X,20,\n,B1,X,20,\nA2,B2,X,20,Nhập\nA3,B3,X,20,\n,B4,X,20,xuat"),
            "A1 X [22G1]\nB1 X import [22G1]\nB2 X import [22G1]\nA3 X [22G1]\nB4 X [22G1]\n");
  EXPECT_EQ(read("Booking/Bill,Customer,Loại,Size\nA1,X,Nhập,20"), "A1 X import [22G1]\n");
  const auto* rows = "Booking,Customer,Type\nA1,X,20";
  EXPECT_EQ(shown(read_bookings({tab_of("Hàng nhập T3", rows)}, {})), "A1 X import [22G1]\n");
  EXPECT_EQ(shown(read_bookings({tab_of("Import", rows)}, {})), "A1 X [22G1]\n");
}

TEST(BookingFile, ReadsDatesAsPeopleTypeThem) {
  EXPECT_THAT(
      read_column("Cắt máng",
                  {"20/3/2027 17:00", "17h 20/3", "17h00 ngày 20/03/27", "20-3-2027 5:00:00 PM",
                   "20.03.2027 17h", "2027-03-20 17:00:00", "5h chiều 20/3", "20-Mar-27 17:00",
                   "20 Mar 17:00", "March 20, 2027 5pm", "46466.708333", "T7 20/3 - 17g",
                   "17:00 20 tháng 3 năm 2027", "2027-03-20T17:00"}),
      testing::Each("2027-03-20T17:00"));
  EXPECT_THAT(
      read_column("Cut-off", {"20/3", "46466", "20 May 2027", "2027-03-20T10:00:00+0700", "N/A"}),
      testing::ElementsAre("2027-03-20T00:00", "2027-03-20T00:00", "2027-05-20T00:00",
                           "2027-03-20T10:00:00+07:00", ""));
  EXPECT_THAT(read_column("Hạn DET", {"20/3", "2027-03-20 00:00:00", "24h 20/3"}),
              testing::Each("2027-03-20T23:59"));
  EXPECT_THAT(read_column("Hạn DEM", {"7", "mai", "17h", "20/3 or 21/3", "31/2/2027", "20/3/1927",
                                      "20.1", "#REF!"}),
              testing::Each(testing::EndsWith("The cell is left out.")));
}

TEST(BookingFile, NeverGuessesTheOrderOfDayAndMonthSilently) {
  using testing::ElementsAre;
  EXPECT_THAT(read_column("Pickup", {"3/20/2027", "3/21/2027", "4/2/2027"}).back(),
              "2027-04-02T00:00");
  EXPECT_THAT(read_column("Pickup", {"3/20/2027", "4/2/2027"}),
              ElementsAre("2027-03-20T00:00", HasSubstr("dates=month_first")));
  EXPECT_THAT(read_column("Pickup", {"4/2/2027"}, DateOrder::month_first),
              ElementsAre("2027-04-02T00:00"));
  EXPECT_THAT(read_column("Pickup", {"20/3", "21/3", "22/3", "3/23"}).back(),
              HasSubstr("no day 3 in month 23"));
  EXPECT_THAT(read_booking_file("Booking,Customer,Type,Pickup\nA1,X,20,4/2/2027", {})->notes,
              ElementsAre(HasSubstr("4/2 is read as day 4 of month 2")));
  // A spreadsheet set to month first has taken 9/3 for September.
  EXPECT_THAT(read_column("Pickup", {"2027-09-03", "2027-03-10", "15/3/2027"}),
              ElementsAre(HasSubstr("swapped"), "2027-03-10T00:00", "2027-03-15T00:00"));
}

TEST(BookingFile, AMissingYearFollowsFromTheRowsAround) {
  using testing::ElementsAre;
  const auto dated = [](const std::vector<std::string>& cells) {
    auto days = read_column("Pickup", cells);
    for (auto& day : days) day.resize(7);
    return days;
  };
  EXPECT_THAT(dated({"20/3", "20/7", "20/12", "20/3"}),
              ElementsAre("2026-03", "2026-07", "2026-12", "2027-03"));
  EXPECT_THAT(dated({"20/3", "20/12", "20/7", "20/3"}),
              ElementsAre("2027-03", "2026-12", "2026-07", "2026-03"));
  EXPECT_THAT(dated({"28/12", "20/1/2025", "20/2"}), ElementsAre("2024-12", "2025-01", "2025-02"));
  EXPECT_THAT(dated({"20/7"}), ElementsAre("2026-07"));
  EXPECT_THAT(last_days({tab_of("T3.2026", "Booking,Customer,Type,Ngày\nA1,X,20,20/3")}),
              ElementsAre("2026-03-20"));
}

TEST(BookingFile, ARowWithNoDateIsAsOldAsItsPlaceShows) {
  using testing::ElementsAre;
  const auto* rows =
      "Booking,Customer,Type,Ngày,ETA\nA1,X,20\nA2,X,20,20/1/2027\nA3,X,20,,14/2/2027\nA4,X,20";
  EXPECT_THAT(last_days({tab_of("Sheet1", rows)}),
              ElementsAre("2027-01-20", "2027-01-20", "2027-02-28", ""));
  EXPECT_THAT(last_days({tab_of("Tháng 12", "Booking,Customer,Type\nA1,X,20"),
                         tab_of("T3", "Booking,Customer,Type\nA2,X,20")}),
              ElementsAre("2026-12-31", "2027-03-31"));
}

TEST(BookingFile, ReadsPrices) {
  EXPECT_THAT(read_column("Cước", {"3.500.000", "3,500,000 đ", "3 500 000", "3500000.0", "3tr5",
                                   "3,5 triệu", "3500k", "3.500.000 VNĐ"}),
              testing::Each("3500000"));
  EXPECT_THAT(read_column("Cước", {"38TR+1", "3.500", "3,5", "-3.500.000", "(3.500.000)", "150 USD",
                                   "thỏa thuận"}),
              testing::Each(HasSubstr("is not a price")));
}

TEST(BookingFile, ABadRowIsNamedAndLosesNoOther) {
  EXPECT_EQ(read("Booking,Customer,Type,Quantity\n"
                 "A1,X,40HC,1\n\n"
                 "A1,Y,40HC,1\n"
                 "A2,X,big,1\n"
                 "A3,X,40HC,1.000\n"
                 "2.35617E+11,X,40HC,1\n"
                 "A4,,40HC,1\n"
                 "A5,X,40HC,1001\n"
                 "A6,X,40HC,\n"
                 "#N/A,X,40HC,1\n"
                 "235679376462.0,X,20DC,1\n"
                 "TBA,X,20DC,1\n"
                 ",,20DC,1\n"),
            "A1 X [45G1] and more\n"
            "235679376462 X [22G1] and more\n"
            "4: Row 2 gives this booking to X, not Y.\n"
            "5: The type \"big\" is not a container type such as 40HC.\n"
            "6: The quantity \"1.000\" is not a whole number above zero.\n"
            "7: Booking: A spreadsheet has rounded it to 2.35617E+11. Format the column as text.\n"
            "8: The customer is missing.\n"
            "9: A booking has at most 1000 containers.\n"
            "10: The quantity is missing.\n"
            "11: Booking: The cell shows the error #N/A.\n"
            "13: The booking number is missing.\n"
            "14: The booking number is missing.\n");
}

TEST(BookingFile, ABadCellIsLeftOutAndItsRowCounts) {
  EXPECT_EQ(read("Booking,Customer,Type,Container,Seal,Plate\n"
                 "A1,X,40HC,CSQU3054384,S1001,51C12345\n"
                 "A2,X,40HC,51C12345,,CSQU3054383\n"
                 "A3,X,2x40HC,,S1002,\n"),
            "A1 X [45G1 plate=51C12345]\nA2 X [45G1]\nA3 X [45G1] [45G1]\n"
            "2: Container: CSQU3054384 fails its check digit. The cell is left out.\n"
            "2: Seal: It cannot be told which container it is on. The cell is left out.\n"
            "3: Container: \"51C12345\" is not a container number. The cell is left out.\n"
            "3: Plate: \"CSQU3054383\" is not a plate. The cell is left out.\n"
            "4: Seal: It cannot be told which container it is on. The cell is left out.\n");
}

TEST(BookingFile, ASummaryTabDoublesNothing) {
  const auto* rows = "Booking,Customer,Type,Ngày đóng\nA1,X,20,27/2/2027";
  EXPECT_EQ(
      shown(read_bookings(
          {tab_of("T2", rows), tab_of("T3", "Booking,Customer,Type,Ngày đóng\nA1,X,40,1/3/2027"),
           tab_of("Nợ", "Booking,Customer,Số tiền\nA1,X,5"), tab_of("All", rows)},
          {})),
      "A1 X [22G1 planned=2027-02-27T00:00] [42G1 planned=2027-03-01T00:00] and more\n"
      "All 2: Row 2 of T2 has this booking already, and this row adds no container or day to "
      "it.\n");
}

TEST(BookingFile, AnOperatorCanCorrectTheColumns) {
  const auto* text = "Mã lô,Customer,Type,Cái,Tài xế,Ai chạy\nA1,X,40HC,2,Nam,Hùng";
  EXPECT_THAT(read(text), HasSubstr("no Booking column"));
  EXPECT_THAT(read(text, {.columns = *parse_column_choices("ma lo:booking")}),
              HasSubstr("\"Cái\" may be one"));
  EXPECT_EQ(read(text, {.columns = *parse_column_choices("A:booking, Cái:quantity,F:driver")}),
            "A1 X [45G1 driver=Hùng] [45G1 driver=Hùng]\n");
  EXPECT_FALSE(parse_column_choices("A:colour"));
}

TEST(BookingFile, SaysWhyAFileCannotBeRead) {
  EXPECT_THAT(read(""), HasSubstr("No header was found"));
  EXPECT_THAT(read("Booking,Type\nA,40HC"), HasSubstr("no Customer column"));
  EXPECT_THAT(read("Booking,Customer,SL,Qty\n"), HasSubstr("\"SL\" and \"Qty\" mean the same"));
  EXPECT_THAT(read("Booking,Customer,Type\nA,C\xf4ng,40HC"), HasSubstr("not UTF-8"));
  EXPECT_THAT(read("Booking,Customer,Type\nA,\"X,40HC\nB,Y,40HC"),
              HasSubstr("Row 2 opens a quote"));
  EXPECT_THAT(read("<html><table>"), HasSubstr("web page"));
  EXPECT_THAT(read("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), HasSubstr("(.xls)"));
  EXPECT_THAT(read("PK\x03\x04 cut short"), HasSubstr("damaged"));
  EXPECT_THAT(read(std::string(core::file_rows_max, '\n') + "a,b"), HasSubstr("over 200000 rows"));
}

}  // namespace
}  // namespace orchestrator
