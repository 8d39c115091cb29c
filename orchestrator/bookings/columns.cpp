#include "orchestrator/bookings/columns.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_map>

#include <fmt/core.h>
#include <re2/re2.h>

#include "core/base/text.hpp"
#include "core/records/size_type.hpp"

namespace orchestrator {
namespace {

// Headings are compact. A vague one counts only if no other column has a plain one.
struct ColumnNames {
  Column column;
  std::string_view name;
  std::string_view heading;
  std::string_view plain;
  std::string_view vague{};
};

constexpr auto column_names = std::to_array<ColumnNames>({
    {Column::booking, "booking", "Booking",
     "BOOKINGREF BOOKINGREFERENCE BOOKINGID BK BKG BOOK BOOKINGBILL BOOKINGBL BILLBOOKING "
     "BLBOOKING BKBILL BKBL BKGBL BILLBK BOOKINGSOBILL",
     "REFERENCE REF"},
    {Column::bill, "bill", "B/L", "BILL VANDON BILLOFLADING MBL MASTERBILL", "HBL HOUSEBILL"},
    {Column::customer, "customer", "Customer", "CLIENT KHACHHANG KHACH KH",
     "CHUHANG CONGTY CTY SHIPPER CONSIGNEE"},
    {Column::direction, "direction", "Direction",
     "XUATNHAP NHAPXUAT XN NX XNK IMPORTEXPORT EXPORTIMPORT IMEX EXIM IMPEXP EXPIMP HANGXUATNHAP "
     "HANGNHAPXUAT LOAIHINH",
     "CHIEU HUONG"},
    {Column::status, "status", "Status", "TRANGTHAI", "TINHTRANG STATE TIENDO"},
    {Column::size, "size", "Size", "KICHCO KICHTHUOC COCONT SIZECONT CONTSIZE CONTAINERSIZE"},
    {Column::type, "type", "Type",
     "SIZETYPE TYPESIZE CONTAINERTYPE CONTTYPE CNTRTYPE EQUIPMENT EQUIPMENTTYPE LOAICONT "
     "LOAICONTAINER LOAIVO LOAICONG",
     "LOAI"},
    {Column::quantity, "quantity", "Quantity",
     "QTY SL SOLUONG SLCONT SOLUONGCONT SOLUONGCONTAINER QTYCONT CONTQTY CONTAINERQTY "
     "NOOFCONTAINERS NUMBEROFCONTAINERS",
     "VOLUME VOL SANLUONG"},
    {Column::count, "count", "", ""},
    {Column::container, "container", "Container", "CONT CNTR SOCONG SOHIEUCONT SOVO CONTAINERS"},
    {Column::seal, "seal", "Seal", "CHI SIL NIEMCHI SEALHANGTAU"},
    {Column::container_and_seal, "container_and_seal", "",
     "CONTSEAL CONTAINERSEAL CONTSOSEAL CONTCHI CONTSOCHI"},
    {Column::driver, "driver", "Driver", "TAIXE LAIXE TX", "TAI"},
    {Column::plate, "plate", "Plate",
     "SOXE BKS BSX BIENSO BIENSOXE BIENKIEMSOAT DAUKEO XEDAUKEO BIENSODAUKEO TRUCK TRUCKPLATE "
     "LICENSEPLATE LICENCEPLATE TRACTOR",
     "XE VEHICLE"},
    {Column::trailer, "trailer", "Trailer",
     "MOOC MOC ROMOOC ROMOC REMOOC BIENSOMOOC TRAILERPLATE CHASSIS"},
    {Column::freight, "freight", "Freight",
     "CUOC CUOCVC CUOCVANCHUYEN CUOCVANTAI GIACUOC TIENCUOC CUOCPHI PHIVANCHUYEN TRUCKINGFEE",
     "DONGIA GIA PRICE UNITPRICE RATE"},
    {Column::planned, "planned", "Pickup",
     "PICKUPDATE PLANNEDPICKUP PLANNEDDATE NGAYLAYRONG NGAYLAYVO NGAYLAYCONT NGAYLAYHANG NGAYLAY "
     "NGAYKEO NGAYKEOCONT",
     "NGAYDONGHANG NGAYDONG STUFFINGDATE STUFFING LOADINGDATE NGAYGIODONGHANG THOIGIANDONGHANG "
     "NGAYVANCHUYEN NGAYVC NGAYCHAY NGAYKEHOACH NGAYGIAOHANG NGAYTRAHANG DELIVERYDATE"},
    {Column::planned_time, "planned_time", "",
     "GIODONGHANG GIODONG GIOLAYRONG GIOLAY PICKUPTIME STUFFINGTIME"},
    {Column::cut_off, "cut_off", "Cut-off",
     "CATMANG NGAYCATMANG HANCATMANG THOIGIANCATMANG CLOSING CLOSINGDATE CYCUTOFF CUTOFFCY "
     "CUTOFFDATE NGAYCUTOFF PORTCUTOFF CYCLOSING HANHABAI"},
    {Column::cut_off_time, "cut_off_time", "", "GIOCATMANG GIOCUTOFF CLOSINGTIME"},
    {Column::si_cut_off, "si_cut_off", "SI cut-off",
     "CUTOFFSI HANSI CATMANGSI SIDEADLINE DEADLINESI DOCCUTOFF HANGUISI SIVGMCUTOFF CUTOFFSIVGM "
     "HANSIVGM"},
    {Column::demurrage_from, "demurrage_from", "Last free day (DEM)",
     "DEM HANDEM NGAYHETDEM HETDEM HETHANDEM DEMURRAGE FREEDEM LASTFREEDAY LFD HANLUUBAI",
     "HANLENH HANDO"},
    {Column::detention_from, "detention_from", "Last free day (DET)",
     "DET HANDET NGAYHETDET HETDET HETHANDET DETENTION FREEDET HANTRARONG HANTRAVO HANLUUVO",
     "DEMDET HANDEMDET FREETIME"},
    {Column::return_depot, "return_depot", "Return depot",
     "NOITRARONG NOIHARONG NOITRAVO BAITRARONG DEPOTTRARONG CANGTRARONG CANGHARONG EMPTYRETURN "
     "EMPTYRETURNDEPOT",
     "TRARONG HARONG TRAVO"},
    {Column::line, "line", "Line", "HANGTAU SHIPPINGLINE CARRIER LINES"},
    {Column::vessel, "vessel", "Vessel", "TAU TAUCHUYEN TAUSOCHUYEN VESSELVOYAGE VESSELVOY VSL"},
    {Column::depot, "depot", "Depot",
     "NOILAYRONG NOILAYVO NOICAPRONG BAILAYRONG DEPOTLAYRONG CANGLAYRONG PICKUPDEPOT EMPTYDEPOT",
     "LAYRONG LAYVO BAI"},
    {Column::port, "port", "Port",
     "CANG CANGHA CANGHAHANG CANGNANG CANGNANGHANG CANGLAYHANG NOIHA NOIHAHANG NOIHABAI TERMINAL",
     "POL HABAI"},
    {Column::place, "place", "Place",
     "DIADIEM DIADIEMNHANTRAHANG DIADIEMDONGHANG DIADIEMTRAHANG DIADIEMGIAOHANG NOIDONGHANG "
     "NOITRAHANG NOIGIAOHANG NOIDONG KHODONGHANG STUFFINGPLACE DELIVERYPLACE",
     "KHO NHAMAY DIACHI WAREHOUSE FACTORY ADDRESS LOCATION"},
    {Column::date, "date", "Date",
     "NGAY NGAYTHANG NGAYTHANGNAM ETD NGAYTAUCHAY NGAYHA NGAYHABAI NGAYTRARONG NGAYHOANTHANH"},
    {Column::order_date, "order_date", "Order date",
     "ETA NGAYTAUDEN NGAYBOOKING NGAYNHAN NGAYNHANBOOKING NGAYDAT NGAYTAO BOOKINGDATE"},
});

const ColumnNames& names_of(Column column) {
  return *std::ranges::find(column_names, column, &ColumnNames::column);
}

std::unordered_map<std::string, HeadingMatch> index_headings() {
  std::unordered_map<std::string, HeadingMatch> index;
  for (const auto& names : column_names) {
    const auto add = [&](std::string_view list, int doubt) {
      for (const auto key : std::views::split(list, ' ')) {
        index.emplace(std::string(key.begin(), key.end()), HeadingMatch{names.column, doubt});
      }
    };
    add(core::compact(names.name) + " " + core::compact(names.heading), 0);
    add(names.plain, 0);
    add(names.vague, 1);
  }
  index.erase("");
  index.at("COUNT") = {Column::quantity, 1};
  return index;
}

std::optional<HeadingMatch> count_of(const std::string& type) {
  const auto code = core::parse_size_type(type);
  return code ? std::optional(HeadingMatch{Column::count, 0, *code}) : std::nullopt;
}

std::optional<HeadingMatch> match_key(const std::string& key) {
  static const auto index = index_headings();
  static const RE2 wrapped("(?:SO|MA|TEN)?(.+?)(?:NO|NUMBER|NAME)?");
  static const RE2 counting(R"((?:SL|SOLUONG|SO|QTY|QUANTITY|LOAI)?(?:CONT|CONTAINER)?(\d\d\D*))");
  if (const auto found = index.find(key); found != index.end()) return found->second;
  std::string inner;
  if (RE2::FullMatch(key, counting, &inner)) return count_of(inner);
  if (!RE2::FullMatch(key, wrapped, &inner)) return std::nullopt;
  const auto found = index.find(inner);
  // "Số ngày" is a number of days, and "Mã khách hàng" gives way to the name.
  if (found == index.end() || found->second.column == Column::date) return std::nullopt;
  auto match = found->second;
  match.doubt += static_cast<int>(key.starts_with("MA") && match.column == Column::customer);
  return match;
}

}  // namespace

bool is_time(Column column) {
  constexpr std::array times = {Column::planned,        Column::cut_off,        Column::si_cut_off,
                                Column::demurrage_from, Column::detention_from, Column::date,
                                Column::order_date};
  return std::ranges::count(times, column) != 0;
}

bool is_time_fact(const std::string& name) {
  const auto* names = std::ranges::find(column_names, name, &ColumnNames::name);
  return names != column_names.end() && is_time(names->column);
}

std::string name_of(Column column) { return std::string(names_of(column).name); }
std::string heading_of(Column column) { return std::string(names_of(column).heading); }

std::optional<HeadingMatch> match_heading(std::string_view heading) {
  static const RE2 other_unit(R"(\b(?:usd|kgs?|tan|tons?|cbm|teus?|kien|nghin|ngan|trieu)\b|\$)");
  if (heading.empty() || heading.size() > 200) return std::nullopt;
  if (RE2::PartialMatch(core::fold(heading), other_unit)) return std::nullopt;
  // With no diacritics it would be "chì", a seal.
  if (core::compact(heading) == "CHI" && heading.size() == 3) return std::nullopt;
  if (auto match = match_key(core::compact(heading))) return match;
  // As in "Khách hàng / Customer" or "Cước (VNĐ)".
  const auto text = core::compose(heading);
  auto match = match_key(core::compact(text.substr(0, text.find_first_of("(/\n"))));
  if (match) match->doubt += 2;
  return match;
}

core::Result<ColumnChoices> parse_column_choices(std::string_view text) {
  ColumnChoices choices;
  for (const auto part : std::views::split(text, ',')) {
    const std::string choice(part.begin(), part.end());
    const auto colon = choice.rfind(':');
    const std::string name(core::trim(choice.substr(colon + 1)));
    const auto* known = std::ranges::find(column_names, name, &ColumnNames::name);
    auto match = count_of(name);
    if (known != column_names.end() && known->column != Column::count) match = {known->column};
    if (colon == std::string::npos || (!match && name != "ignore")) {
      return core::fail(core::Fault::invalid,
                        fmt::format(R"("{}" is not a heading, a colon and a column's name, )"
                                    R"(as in "Người chạy:driver" or "F:ignore".)",
                                    choice));
    }
    if (match) match->doubt = -1;
    choices[core::compact(choice.substr(0, colon))] = match;
  }
  return choices;
}

}  // namespace orchestrator
