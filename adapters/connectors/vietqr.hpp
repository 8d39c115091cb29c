#pragma once

#include <cstdint>
#include <string>

namespace adapters {

struct BankAccount {
  // The bank's six-digit number with NAPAS.
  std::string bin;
  std::string number;
};

// What a VietQR code says to a banking app: pay this much, in VND, with this memo.
std::string vietqr_text(const BankAccount& account, std::int64_t amount, const std::string& memo);

// A QR code as a BMP file, which both a browser and a workbook can show.
std::string qr_picture(const std::string& text);

}  // namespace adapters
