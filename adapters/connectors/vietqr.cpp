#include "adapters/connectors/vietqr.hpp"

#include <memory>

#include <boost/crc.hpp>
#include <fmt/format.h>
#include <qrencode.h>

namespace adapters {
namespace {

std::string tagged(int tag, const std::string& value) {
  return fmt::format("{:02}{:02}{}", tag, value.size(), value);
}

std::string little_endian(std::initializer_list<int> words) {
  std::string bytes;
  for (const int word : words) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
  }
  return bytes;
}

}  // namespace

std::string vietqr_text(const BankAccount& account, std::int64_t amount, const std::string& memo) {
  const auto payee = tagged(0, "A000000727") +
                     tagged(1, tagged(0, account.bin) + tagged(1, account.number)) +
                     tagged(2, "QRIBFTTA");
  const auto text = tagged(0, "01") + tagged(1, "12") + tagged(38, payee) + tagged(53, "704") +
                    tagged(54, std::to_string(amount)) + tagged(58, "VN") +
                    tagged(62, tagged(8, memo)) + "6304";
  boost::crc_ccitt_false_t crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{}{:04X}", text, crc.checksum());
}

std::string qr_picture(const std::string& text) {
  constexpr int margin = 4;
  constexpr int scale = 4;
  const std::unique_ptr<QRcode, decltype(&QRcode_free)> code(
      QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_M), QRcode_free);
  // A multiple of four, so that rows need no padding.
  const int side = (code->width + 2 * margin) * scale;
  std::string pixels;
  for (int y = side - 1; y >= 0; --y) {
    for (int x = 0; x < side; ++x) {
      const int row = y / scale - margin;
      const int column = x / scale - margin;
      const bool is_inside = std::min(row, column) >= 0 && std::max(row, column) < code->width;
      const bool is_dark = is_inside && (code->data[row * code->width + column] & 1) != 0;
      pixels.append(3, is_dark ? '\x00' : '\xff');
    }
  }
  constexpr int header_bytes = 54;
  constexpr int one_plane_of_24_bits = 0x180001;
  constexpr int pixels_a_metre = 3780;
  const int size = static_cast<int>(pixels.size());
  return "BM" +
         little_endian({header_bytes + size, 0, header_bytes, 40, side, side, one_plane_of_24_bits,
                        0, size, pixels_a_metre, pixels_a_metre, 0, 0}) +
         pixels;
}

}  // namespace adapters
