// A case's evidence as one file, to hand to a line, a customer or an insurer.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "app/api/cases.hpp"
#include "core/base/crypto.hpp"
#include "core/base/csv.hpp"
#include "core/base/text.hpp"
#include "core/base/zip.hpp"

namespace app {
namespace {

// The zip is built in memory.
constexpr std::size_t evidence_bytes_max = std::size_t{256} << 20;

// From the content, since a posted name could be anything, and the receiver will open the file.
std::string_view extension_of(std::string_view bytes) {
  if (bytes.starts_with("\xff\xd8\xff")) return "jpg";
  if (bytes.starts_with("\x89PNG")) return "png";
  if (bytes.starts_with("%PDF-")) return "pdf";
  const auto brand = bytes.size() < 12 ? "" : bytes.substr(8, 4);
  if (brand == "WEBP") return "webp";
  return brand == "heic" || brand == "heix" || brand == "mif1" ? "heic" : "bin";
}

std::string cell_of(const core::Json& value) {
  if (value.is_null()) return "";
  return value.is_string() ? value.get<std::string>() : value.dump();
}

// The files of one zip.
class EvidenceFolder {
 public:
  EvidenceFolder(Services& services, core::Id tenant)
      : store_(services.evidence),
        tenant_(tenant),
        zone_(services.current<executors::Settings>(tenant).zone()) {}

  void add_fact(const core::Json& fact, const std::string& container) {
    std::set<std::string> photos;
    std::set<std::string> messages;
    std::vector<std::string> sources;
    for (const auto& source : fact.at("sources")) {
      sources.push_back(cell_of(source.at("kind")) + ": " + cell_of(source.at("value")));
      if (source.at("photo").is_string()) photos.insert(add_photo(source.at("photo")));
      if (source.at("message") != 0) messages.insert(cell_of(source.at("message")));
    }
    cited_.insert(messages.begin(), messages.end());
    add_row("facts.csv", {{"Recorded", time_of(fact)},
                          {"Container", container},
                          {"Fact", fact.at("name")},
                          {"Value", fact.at("value")},
                          {"Superseded", fact.at("superseded") ? "yes" : "no"},
                          {"Approved by", cell_of(fact.at("approver"))},
                          {"Sources", joined(sources)},
                          {"Messages", joined(messages)},
                          {"Photos", joined(photos)}});
  }

  bool is_cited(const core::Json& message) const {
    return cited_.contains(cell_of(message.at("id")));
  }

  void add_message(const core::Json& message) {
    std::vector<std::string> photos;
    for (const auto& photo : message.at("photos")) photos.push_back(add_photo(photo.at("hash")));
    const auto name = cell_of(message.at("sender_name"));
    add_row("messages.csv", {{"Received", time_of(message)},
                             {"Message", cell_of(message.at("id"))},
                             {"Group", message.at("group")},
                             {"Sender", name.empty() ? cell_of(message.at("sender")) : name},
                             {"Text", message.at("text")},
                             {"Photos", joined(photos)}});
  }

  void add_send(const core::Json& send) {
    add_row("sent.csv", {{"Queued", time_of(send)},
                         {"Group", send.at("address")},
                         {"State", send.at("state")},
                         {"Text", send.at("text")}});
  }

  core::Result<std::string> zip() && {
    if (failure_) return std::unexpected(*failure_);
    std::string sums;
    for (const auto& [path, bytes] : files_) sums += core::sha256(bytes) + "  " + path + "\n";
    files_["SHA256SUMS"] = sums;
    return core::write_zip(files_);
  }

 private:
  static std::string joined(const auto& parts) { return fmt::format("{}", fmt::join(parts, "; ")); }

  // With its offset, since the reader may be anywhere.
  std::string time_of(const core::Json& item) const {
    const auto time = zone_.parse(item.at("at")).value();
    const auto offset = zone_.offset_at(time);
    const auto minutes = std::abs(offset.count());
    return fmt::format("{}{}{:02}:{:02}", core::iso(time + offset).substr(0, 19),
                       offset.count() < 0 ? '-' : '+', minutes / 60, minutes % 60);
  }

  void add_row(const std::string& path,
               const std::vector<std::pair<std::string, std::string>>& columns) {
    core::Cells headings;
    core::Cells cells;
    for (const auto& [heading, cell] : columns) {
      headings.push_back(heading);
      cells.push_back(cell);
    }
    // The byte-order mark has Excel read the file as UTF-8.
    files_.try_emplace(path, "\xef\xbb\xbf" + core::csv_line(headings)).first->second +=
        core::csv_line(cells);
  }

  // Gives its path.
  std::string add_photo(const std::string& hash) {
    auto& path = paths_[hash];
    if (!path.empty() || failure_) return path;
    auto bytes = store_.get(tenant_, hash);
    if (bytes) photo_bytes_ += bytes->size();
    if (photo_bytes_ > evidence_bytes_max) {
      bytes = core::fail(core::Fault::too_large,
                         fmt::format("The photos come to over {} MB. Download one move at a time.",
                                     evidence_bytes_max >> 20));
    }
    if (!bytes) {
      failure_ = bytes.error();
      return path;
    }
    path = fmt::format("photos/{}.{}", hash.substr(0, 16), extension_of(*bytes));
    files_[path] = std::move(*bytes);
    return path;
  }

  const core::EvidenceStore& store_;
  core::Id tenant_;
  core::Zone zone_;
  std::map<std::string, std::string> files_;
  std::map<std::string, std::string> paths_;
  std::set<std::string> cited_;
  std::size_t photo_bytes_ = 0;
  std::optional<core::Error> failure_;
};

// It goes outside the firm, so prices and the talk about costs stay out, whoever asks.
core::Result<core::Response> download_evidence(Services& services, const core::Request& request) {
  const auto text = case_detail(services, request);
  if (!text) return std::unexpected(text.error());
  const auto detail = core::Json::parse(*text);
  std::map<std::string, std::string> containers;
  for (const auto& move : detail.at("case").at("moves"))
    containers[cell_of(move.at("id"))] = cell_of(move.at("container"));
  const std::string only(request.parameter("move"));
  if (!only.empty() && !containers.contains(only))
    return core::fail(core::Fault::not_found, "The booking has no such move.");

  EvidenceFolder folder(services, request.tenant);
  for (const auto& fact : detail.at("facts")) {
    const auto move = cell_of(fact.at("move_id"));
    const auto topic = core::topic_of(cell_of(fact.at("name")));
    if (topic != "money" && topic != "notices" && (only.empty() || move == only || move == "0"))
      folder.add_fact(fact, containers[move]);
  }
  for (const auto& message : detail.at("messages")) {
    const auto& decisions = message.at("decisions");
    const bool is_about_money = std::ranges::any_of(decisions, [](const core::Json& decision) {
      return decision.at("intent") == "expense" || decision.at("intent") == "billing";
    });
    if (folder.is_cited(message) || (only.empty() && !is_about_money)) folder.add_message(message);
  }
  const auto container = only.empty() ? "" : containers[only];
  for (const auto& send : detail.at("sends")) {
    const auto said = cell_of(send.at("text"));
    if (!said.empty() && (only.empty() || (!container.empty() && said.contains(container))))
      folder.add_send(send);
  }
  auto zip = std::move(folder).zip();
  if (!zip) return std::unexpected(zip.error());
  const auto name =
      fmt::format("evidence-{}{}{}.zip", core::compact(cell_of(detail.at("case").at("reference"))),
                  container.empty() ? "" : "-", core::compact(container));
  return core::Response{200,
                        "application/zip",
                        std::move(*zip),
                        {{"Content-Disposition", "attachment; filename=\"" + name + "\""}}};
}

}  // namespace

void add_evidence_routes(Routes& routes, Services& services) {
  routes.push_back({"GET", "/api/v1/cases/{id}/evidence.zip",
                    std::bind_front(download_evidence, std::ref(services))});
}

}  // namespace app
