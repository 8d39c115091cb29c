// The zip of XML parts that a workbook is.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include <pugixml.hpp>

#include "core/base/result.hpp"

struct zip;

namespace core {

// Thrown by what reads a workbook's parts, and caught in read_workbook.
struct BadWorkbook : std::exception {
  explicit BadWorkbook(Error why = {Fault::invalid, "The workbook is damaged. Save it again."})
      : error(std::move(why)) {}

  Error error;
};

class Package {
 public:
  // The bytes must outlive it.
  explicit Package(std::string_view bytes);

  bool has(const std::string& part) const;

  // Counts what it unpacks, whatever size the zip declares, against one limit for all parts.
  std::string unpack(const std::string& part);

 private:
  std::unique_ptr<zip, void (*)(zip*)> zip_;
  std::size_t unpacked_ = 0;
};

// Without its namespace prefix, which some writers use and others do not.
std::string_view local_name(std::string_view name);

// Parses the elements of that local name one at a time, so that no part is ever a tree as a whole.
void for_each_element(std::string_view xml, std::string_view name,
                      const std::function<void(pugi::xml_node)>& take);

}  // namespace core
