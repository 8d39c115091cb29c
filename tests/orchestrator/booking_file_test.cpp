#include "orchestrator/bookings/booking_file.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

namespace orchestrator {
namespace {

using testing::HasSubstr;

std::string read(std::string_view text) {
  const auto file = read_booking_file(text);
  if (!file) return file.error().message;
  std::string lines;
  for (const auto& booking : file->bookings) {
    lines += fmt::format("{} {}", booking.reference, booking.customer);
    for (const auto& [type, count] : booking.quantities)
      lines += fmt::format(" {}x{}", count, type);
    lines += booking.whole ? "\n" : " and more\n";
  }
  for (const auto& [row, message] : file->problems) lines += fmt::format("{}: {}\n", row, message);
  return lines;
}

TEST(BookingFile, GivesTheSameHoweverItIsKept) {
  for (const auto* text : {
           "Booking,Customer,Type,Quantity\n0012,Đông Á,40HC,2\n0012,Đông Á,20DC,1\n",
           "\uFEFFBOOKING;CUSTOMER;TYPE;QUANTITY\r\n0012;Đông Á;40'hq;2,0\r\n;;;\r\n0012;dong "
           "a;22G1;1",
           "Booking, tháng 1\n\nSTT\tSL\tLoại cont\tKhách hàng\tSố booking\n"
           "1\t2\t40HC\t\"Đông Á\"\t 0012 \n2\t01\t20GP\tĐông Á\t0012\n",
           "Booking,Customer,Type\n0012,Đông Á,40HC\n0012,Đông "
           "Á,20DC\nBooking,Customer,Type\n0012,Đông Á,40HC",
           "Booking,Customer,Type,Volume\n0012,Đông Á,40HCx2,\n0012,Đông Á,Cont 20,1 cont",
           "Booking,Customer,Quantity\n0012,Đông Á,2x40HC + 1 x 20'DC",
           "Booking,Customer,Type,Qty\n0012,Đông Á,\"1x20DC, 2X40HC\",3",
       }) {
    EXPECT_EQ(read(text), "0012 Đông Á 1x22G1 2x45G1\n") << text;
  }
}

TEST(BookingFile, ABadRowIsNamedAndLosesNoOther) {
  EXPECT_EQ(
      read("Booking,Customer,Type,Quantity\n"
           "A1,X,40HC,1\n\n"
           "A1,Y,40HC,1\n"
           "A2,X,big,1\n"
           "A3,X,40HC,1.000\n"
           "2.35617E+11,X,40HC,1\n"
           "A4,,40HC,1\n"
           "A5,X,40HC,1001\n"
           "A6,X,20DC,1\n"),
      "A1 X 1x45G1 and more\n"
      "A6 X 1x22G1\n"
      "4: Row 2 gives this booking to X, not Y.\n"
      "5: The type \"big\" is not a container type such as 40HC.\n"
      "6: The quantity \"1.000\" is not a whole number above zero.\n"
      "7: A spreadsheet has rounded the booking number to 2.35617E+11. Format the column as text.\n"
      "8: The customer is missing.\n"
      "9: A booking has at most 1000 containers.\n");
}

TEST(BookingFile, IsNotFooledByWhatSpreadsheetsDoToCells) {
  EXPECT_EQ(read("Booking,Customer,Type\n235679376462.0,X,40HC\n,,20DC\n#N/A,X,40HC\n"),
            "235679376462 X 1x45G1 and more\n3: The booking number is missing.\n4: The booking "
            "number is missing.\n");
}

TEST(BookingFile, SaysWhyAFileCannotBeRead) {
  EXPECT_THAT(read(""), HasSubstr("No header was found"));
  EXPECT_THAT(read("Booking,Customer,Type,Số cont\nA,X,40HC,3"),
              HasSubstr("\"Số cont\" may be one"));
  EXPECT_THAT(read("Booking,Type\nA,40HC"), HasSubstr("no Customer column"));
  EXPECT_THAT(read("Booking,Customer,Type,Size\n"),
              HasSubstr("\"Type\" and \"Size\" mean the same"));
  EXPECT_THAT(read("Booking,Customer,Type\nA,C\xf4ng,40HC"), HasSubstr("not UTF-8"));
  EXPECT_THAT(read("Booking,Customer,Type\nA,\"X,40HC\nB,Y,40HC"),
              HasSubstr("Row 2 opens a quote"));
}

}  // namespace
}  // namespace orchestrator
