#include "app/connectors.hpp"

#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include "adapters/connectors/sepay.hpp"
#include "adapters/connectors/subscribers.hpp"
#include "app/hosting/home.hpp"
#include "core/base/files.hpp"
#include "core/base/log.hpp"
#include "core/mail/events.hpp"

namespace app {
namespace {

// So that one tenant's slow service keeps no other's waiting.
constexpr int deliveries_at_once = 3;

core::Result<void> fits_schema(const core::Json& schema, const core::Json& answer) {
  return roles::Schema::parse(schema).value().check(answer, "The model's answer");
}

// The event types are the code's, so they are put in here.
roles::Schema settings_schema(const core::Json& all, const std::string& kind) {
  auto schema = all.at(kind);
  if (schema["properties"].contains("types")) {
    for (const auto* type : core::event::all)
      schema["properties"]["types"]["items"]["enum"].push_back(type->name);
  }
  return or_throw(roles::Schema::parse(schema));
}

}  // namespace

Connectors::Connectors(const Surroundings& with, adapters::ConnectorSettings settings)
    : with_(with),
      settings_(std::move(settings)),
      links(with.parts.db, with.parts.committer, with.box, with.parts.clock),
      outside{with.parts.db, with.parts.clock, links, settings_, stopping_.get_token()},
      sheets(with.parts, with.importer, with.outbox, links, google_sheets,
             {settings_.sheet_spacing, settings_.in_doubt(), settings_.dead_after}),
      erp(outside, shipped("connectors") / "erp"),
      models(outside, with.evidence, with.reader, fits_schema) {}

std::map<std::string, Connectors::Kind> Connectors::make_kinds() {
  const auto schemas =
      core::Json::parse(or_throw(core::read_file(shipped("connectors") / "kinds.json")));
  std::map<std::string, Kind> kinds;
  const auto add = [&](const std::string& kind, decltype(Kind::check) check,
                       decltype(Kind::test) test) {
    kinds.emplace(kind, Kind{settings_schema(schemas, kind), std::move(check), std::move(test)});
  };
  const auto add_part = [&]<class Part>(const std::string& kind, Part& part) {
    add(kind, std::bind_front(&Part::check, &part), std::bind_front(&Part::test, &part));
  };
  add(
      orchestrator::SheetSync::kind,
      [](const core::Link& link) {
        const auto usable = adapters::GoogleSheets::check(link);
        return usable ? orchestrator::SheetSync::check(link) : usable;
      },
      std::bind_front(&orchestrator::SheetSync::test, &sheets));
  add_part(adapters::Erp::kind, erp);
  add_part(adapters::Mcp::kind, mcp);
  for (const auto& [kind, dialect] : adapters::model_dialects()) add_part(kind, models);
  add(adapters::sepay_kind, adapters::check_sepay,
      [this](const core::Link& link) -> core::Result<std::string> {
        const auto heard = outside.db.query(
            "SELECT problem FROM connector_calls WHERE (tenant_id, connector) = ($1, $2) ORDER BY "
            "id DESC LIMIT 1",
            {link.tenant, link.name});
        if (heard.empty())
          return core::fail(core::Fault::unavailable,
                            "SePay has not called yet. Give it the webhook's address and the key, "
                            "and have it send a test.");
        if (heard.front().view(0).empty()) return "SePay's last notice was taken.";
        return core::fail(core::Fault::invalid,
                          "SePay's last notice was refused: " + heard.front().text(0));
      });
  const auto test_push = [this](const core::Link& link) {
    return adapters::Pusher(outside, link).test();
  };
  add(adapters::webhook_kind, std::bind_front(adapters::check_webhook, std::cref(settings_)),
      test_push);
  add(adapters::nats_kind, std::bind_front(adapters::check_nats, std::cref(settings_)), test_push);
  add(
      adapters::pull_kind, [](const core::Link&) { return core::Result<void>(); },
      [](const core::Link&) -> core::Result<std::string> {
        return "Its consumers call Quayside, so there is nothing to reach.";
      });
  return kinds;
}

std::vector<std::string> Connectors::secrets_of(const std::string& kind) const {
  std::vector<std::string> names;
  for (const auto& [name, member] : kinds_.at(kind).schema.source()["properties"].items()) {
    if (member.value("format", "") == "password") names.push_back(name);
  }
  return names;
}

core::Json Connectors::shown_settings(const core::Link& link) const {
  auto shown = link.settings.is_null() ? core::Json::object() : link.settings;
  for (const auto& secret : secrets_of(link.kind)) shown.erase(secret);
  return shown;
}

core::Result<core::Link> Connectors::put(core::Id tenant, const std::string& name,
                                         const std::string& kind, core::Json settings) {
  if (!RE2::FullMatch(name, "[a-z0-9_-]{1,40}"))
    return core::fail(core::Fault::invalid,
                      "A connector's name is up to 40 lower-case letters, digits, - and _.");
  if (!kinds_.contains(kind))
    return core::fail(core::Fault::invalid, fmt::format("kind must be one of: {}.",
                                                        fmt::join(std::views::keys(kinds_), ", ")));
  core::Link link{.tenant = tenant, .name = name, .kind = kind, .settings = std::move(settings)};
  if (const auto old = links.find(tenant, name);
      old && old->settings.value("url", core::Json()) == link.settings.value("url", core::Json())) {
    for (const auto& secret : secrets_of(kind)) {
      if (old->settings.contains(secret)) link.settings.emplace(secret, old->settings[secret]);
    }
  }
  auto fits = kinds_.at(kind).schema.check(link.settings, "settings");
  if (fits) fits = kinds_.at(kind).check(link);
  if (!fits) return std::unexpected(fits.error());
  auto saved = links.put(link);
  if (!saved) return saved;
  if (adapters::is_subscription(*saved)) core::Feed(outside.db, outside.clock, *saved).open();
  links.note_health(*saved, "", {});
  bell_.ring();
  return saved;
}

void Connectors::start() {
  const std::map<std::string, core::Destination*> destinations = {
      {orchestrator::SheetSync::kind, &sheets},
      {adapters::Erp::kind, &erp},
      {adapters::Mcp::kind, &mcp}};
  // Their own bell, since most effects are for a chat and these need not look at each. They look
  // every second.
  for (const auto& entry : destinations) {
    for (int i = 0; i < deliveries_at_once; ++i) {
      loops_.push_back(core::start_loop("outbox", bell_, [this, entry] {
        return with_.outbox.deliver(entry.first, *entry.second);
      }));
    }
  }
  loops_.push_back(core::start_loop("connectors", bell_, [this] {
    tend();
    return false;
  }));
}

void Connectors::stop() {
  stopping_.request_stop();
  loops_.clear();
  attendants_.clear();
}

void Connectors::tend() {
  const auto node = with_.parts.committer.node();
  const auto ours = node == 0 ? std::vector<core::Link>()
                              : links.claim(node, {orchestrator::SheetSync::kind,
                                                   adapters::webhook_kind, adapters::nats_kind});
  auto former = std::exchange(attendants_, {});
  for (const auto& link : ours) attendants_.insert(former.extract({link.id, link.version}));
  former.clear();
  for (const auto& link : ours) {
    if (link.settings.is_null() || attendants_.contains({link.id, link.version})) continue;
    attendants_[{link.id, link.version}] =
        std::jthread([this, link](const std::stop_token& stop) { attend(stop, link); });
  }
}

void Connectors::attend(const std::stop_token& stop, const core::Link& link) {
  auto own = outside;
  own.stop = stop;
  std::optional<adapters::Pusher> pusher;
  if (adapters::is_subscription(link)) pusher.emplace(own, link);
  std::chrono::steady_clock::time_point reconcile_at;
  const auto poll_sheet = [&] {
    const auto now = std::chrono::steady_clock::now();
    const auto polled = sheets.poll(link, now >= reconcile_at);
    if (polled && now >= reconcile_at) reconcile_at = now + settings_.sheet_reconcile;
    return polled ? settings_.sheet_poll : settings_.sheet_spacing;
  };
  core::Bell silent;
  for (std::uint64_t heard = 0; !stop.stop_requested();) {
    core::Duration rest = std::chrono::seconds(5);
    try {
      rest = pusher ? pusher->push_some(stop) : poll_sheet();
    } catch (const std::exception& failure) {
      core::log("connector " + link.name, failure.what(), {link.tenant});
    }
    silent.wait(heard, rest, stop);
  }
}

}  // namespace app
