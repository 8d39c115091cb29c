#include "adapters/connectors/erp.hpp"

#include <fmt/format.h>

#include "adapters/connectors/erp_mapping.hpp"
#include "core/base/files.hpp"
#include "core/mail/sends.hpp"

namespace adapters {
namespace {

// One record's calls.
class ErpSession {
 public:
  ErpSession(const Caller& caller, core::Json mapping, const core::Json& values)
      : caller_(caller),
        mapping_(std::move(mapping)),
        values_(mapping_.value("defaults", core::Json::object())) {
    const auto& link = caller.link();
    auto url = link.text("url");
    while (url.ends_with('/')) url.pop_back();
    values_.update(link.settings.value("values", core::Json::object()));
    values_.update(values);
    values_.update({{"url", url}, {"key", link.text("key")}});
  }

  Called<core::Json> test() const { return find("test", mapping_["test"]); }

  Called<void> put(const std::string& name) {
    const auto& record = mapping_["records"][name];
    const auto found = find("find " + name, record["find"]);
    if (!found) return std::unexpected(found.error());
    if (!found->is_null() && !record.contains("update")) return {};
    if (auto known = look_up(record.value("lookups", core::Json::object())); !known) return known;
    if (found->is_null()) return create(name, record["create"]);
    values_["found"] = *found;
    return write("update " + name, record["update"]);
  }

 private:
  Called<core::Json> call(std::string_view action, const core::Json& request) const {
    const auto made = mapped_call(mapping_, request, values_);
    if (!made) return std::unexpected(Trouble{made.error()});
    return caller_.exchange(action, *made);
  }

  static core::Json part_of(const core::Json& reply, const std::string& pointer) {
    const core::Json::json_pointer place(pointer);
    return reply.contains(place) ? reply[place] : core::Json();
  }

  Called<void> write(const std::string& action, const core::Json& request) const {
    const auto reply = call(action, request);
    if (!reply) return std::unexpected(reply.error());
    if (!request.contains("proof")) return {};
    const auto proof = part_of(*reply, request["proof"]);
    if (proof.is_primitive() && !proof.is_null() && proof != false) return {};
    return std::unexpected(Trouble{
        {core::Fault::unavailable, "The answer to " + action + " does not confirm it."}, true});
  }

  // Null if there is none. An answer of another shape must not pass for that.
  Called<core::Json> find(const std::string& action, const core::Json& request) const {
    const auto reply = call(action, request);
    if (!reply) return reply;
    const auto list = part_of(*reply, request["list"]);
    const std::string id = request["id"];
    if (!list.is_array() || (!list.empty() && !list[0].contains(id)))
      return trouble(core::Fault::unavailable,
                     "The answer to " + action + " is not a list of records.");
    if (list.size() > 1)
      return trouble(core::Fault::conflict, "Several records answer " + action + ".");
    return list.empty() ? core::Json() : list[0][id];
  }

  Called<void> look_up(const core::Json& lookups) {
    for (const auto& [name, request] : lookups.items()) {
      const auto id = find("find " + name, request);
      if (!id) return std::unexpected(id.error());
      if (id->is_null()) {
        return trouble(core::Fault::not_found,
                       fmt::format("The ERP has no {} for {}. Add it there, and retry.", name,
                                   values_.value("customer", "")));
      }
      values_[name] = *id;
    }
    return {};
  }

  // The turn is taken first and kept while the outcome is open, so that neither a retry nor a
  // restart can make a second record while the first is still on its way.
  Called<void> create(const std::string& name, const core::Json& request) const {
    const auto turn = "create " + values_["id"].get<std::string>();
    if (auto taken = caller_.take_turn(turn, caller_.settings().in_doubt()); !taken) return taken;
    auto made = write("create " + name, request);
    if (made || !made.error().is_in_doubt) caller_.give_back_turn(turn);
    if (made) return {};
    if (made.error().is_in_doubt) made.error().retry_after += caller_.settings().in_doubt();
    return std::unexpected(made.error());
  }

  const Caller& caller_;
  core::Json mapping_;
  core::Json values_;
};

}  // namespace

core::Result<core::Json> Erp::mapping_of(const core::Link& link) const {
  if (link.text("system") == "custom") return link.settings.value("mapping", core::Json::object());
  const auto file = core::read_file(mappings_ / (link.text("system") + ".json"));
  if (!file) return std::unexpected(file.error());
  return core::parse_json_object(*file);
}

core::Result<void> Erp::check(const core::Link& link) const {
  if (auto allowed = outside_.settings.network.check_web_url(link.text("url")); !allowed)
    return allowed;
  const auto mapping = mapping_of(link);
  if (!mapping) return std::unexpected(mapping.error());
  if (auto whole = check_mapping(*mapping); !whole) return whole;
  const auto given = link.settings.value("values", core::Json::object());
  for (const auto& name : mapping->value("needs", core::Json::array())) {
    if (!name.is_string() || !given.contains(name))
      return core::fail(core::Fault::invalid, fmt::format("values needs {}.", name.dump()));
  }
  return {};
}

core::Result<std::string> Erp::test(const core::Link& link) const {
  const auto mapping = mapping_of(link);
  if (!mapping) return std::unexpected(mapping.error());
  const auto caller = outside_.caller(link);
  const auto reply = ErpSession(caller, *mapping, core::Json::object()).test();
  if (!reply) return std::unexpected(reply.error().error);
  return "The ERP answers, and takes the key.";
}

core::Receipt Erp::deliver(core::Id tenant, const core::Effect& effect) {
  using enum core::Receipt::Outcome;
  // An operator's retry of an old write must not bring its values back.
  if (core::is_overtaken(*outside_.db.borrow(), tenant, effect))
    return {withheld, "The record has been written since."};
  const auto& payload = effect.payload;
  const auto caller = outside_.caller({tenant, payload.at("role"), payload.at("task")},
                                      payload.at("link").get<std::string>(), kind);
  if (!caller && !caller.error().may_pass()) return {withheld, caller.error().error.message};
  if (!caller) return caller.error().receipt();
  const auto mapping = mapping_of(caller->link());
  if (!mapping) return Trouble{mapping.error()}.receipt();
  const std::string record = payload.at("record");
  if (!mapping->at("records").contains(record))
    return {withheld, "The mapping has no " + record + "."};
  const auto done = ErpSession(*caller, *mapping, payload.at("values")).put(record);
  return done ? core::Receipt() : done.error().receipt();
}

}  // namespace adapters
