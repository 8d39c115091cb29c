#include "adapters/connectors/models.hpp"

#include <ranges>

namespace adapters {
namespace {

constexpr std::size_t shown_files_max = 6;
constexpr std::size_t shown_pdf_bytes_max = std::size_t{8} << 20;
constexpr int shown_side_max = 1568;

bool serves(const core::Link& profile, const std::string& purpose) {
  if (profile.settings.is_null() || !model_dialects().contains(profile.kind)) return false;
  const auto& uses = profile.settings["uses"];
  return std::count(uses.begin(), uses.end(), purpose) != 0;
}

void count_usage(const Outside& outside, const core::Link& profile,
                 const core::Requester& requester, const ModelReply& reply, core::Duration took) {
  const auto priced = [&](std::int64_t tokens, const char* price) {
    return std::llround(static_cast<double>(tokens) * profile.settings.value(price, 0.0));
  };
  outside.db.query(
      R"(
    INSERT INTO model_usage AS u VALUES ($1, $2::timestamptz::date, $3, $4, $5, 1, $6, $7, $8, $9, $10)
    ON CONFLICT (tenant_id, day, profile, role, task) DO UPDATE
    SET calls = u.calls + 1, failures = u.failures + $6, took_ms = u.took_ms + $7,
        input_tokens = u.input_tokens + $8, output_tokens = u.output_tokens + $9, cost = u.cost + $10)",
      {profile.tenant, outside.clock.now(), profile.name, requester.role, requester.task,
       static_cast<int>(!reply.answer), took.count(), reply.input_tokens, reply.output_tokens,
       priced(reply.input_tokens, "input_price") + priced(reply.output_tokens, "output_price")});
}

}  // namespace

core::Result<void> Models::check(const core::Link& profile) const {
  const auto& settings = profile.settings;
  if (!settings.value("vision", false) && serves(profile, "photos"))
    return core::fail(core::Fault::invalid, "Only a model with vision can be used for photos.");
  if (settings.contains("monthly_budget") && !settings.contains("input_price"))
    return core::fail(core::Fault::invalid, "A budget needs the model's prices.");
  return settings.contains("url") ? outside_.settings.network.check_web_url(profile.text("url"))
                                  : core::Result<void>();
}

core::Result<std::string> Models::test(const core::Link& profile) const {
  const auto schema = core::Json::parse(R"({"type": "object", "required": ["word"],
    "additionalProperties": false, "properties": {"word": {"enum": ["ready"]}}})");
  const auto answer = ask_one(profile, {profile.tenant, "", "test"},
                              {"test", "Say that you are ready.", "Ready?", schema}, {});
  if (!answer) return std::unexpected(answer.error());
  return "The model answers, and keeps to a schema.";
}

bool Models::is_over_budget(const core::Link& profile) const {
  if (!profile.settings.contains("monthly_budget")) return false;
  const auto spent = outside_.db.query(R"(
    SELECT coalesce(sum(cost), 0) FROM model_usage
    WHERE (tenant_id, profile) = ($1, $2) AND day >= date_trunc('month', $3::timestamptz))",
                                       {profile.tenant, profile.name, outside_.clock.now()});
  return spent.front().integer(0) >=
         std::llround(profile.settings["monthly_budget"].get<double>() * 1e6);
}

// A photo goes as a smaller JPEG, which also leaves out where it was taken.
std::vector<ShownFile> Models::files_for(core::Id tenant, const core::Prompt& prompt) const {
  std::vector<ShownFile> files;
  for (const auto& hash : prompt.files | std::views::take(shown_files_max)) {
    auto file = evidence_.get(tenant, hash).value_or("");
    if (file.starts_with("%PDF-")) {
      if (file.size() <= shown_pdf_bytes_max) files.push_back({"application/pdf", std::move(file)});
    } else if (auto picture = reader_.preview(file, shown_side_max)) {
      files.push_back({"image/jpeg", std::move(*picture)});
    }
  }
  return files;
}

core::Result<core::Json> Models::ask_one(const core::Link& profile,
                                         const core::Requester& requester,
                                         const core::Prompt& prompt,
                                         const std::vector<ShownFile>& files) const {
  if (is_over_budget(profile))
    return core::fail(core::Fault::forbidden, "The profile has used up this month's budget.");
  const auto& dialect = model_dialects().at(profile.kind);
  const auto caller = outside_.caller(profile, requester);
  const auto begun = std::chrono::steady_clock::now();
  ModelReply reply;
  std::ignore = caller.audited(prompt.purpose, [&]() -> Called<void> {
    auto call = dialect.ask(profile, prompt, files);
    call.timeout = 2 * outside_.settings.call_timeout;
    const auto sent = caller.send(std::move(call));
    reply.answer = as_result(sent ? json_of(sent->body) : std::unexpected(sent.error()));
    try {
      if (reply.answer) reply = dialect.read(*reply.answer);
    } catch (const core::Json::exception&) {
      reply.answer =
          core::fail(core::Fault::invalid, "The answer is not one of this kind of provider.");
    }
    if (const auto fits =
            reply.answer ? check_(prompt.schema, *reply.answer) : core::Result<void>();
        !fits)
      reply.answer = std::unexpected(fits.error());
    if (!reply.answer) return std::unexpected(Trouble{reply.answer.error()});
    return {};
  });
  count_usage(outside_, profile, requester, reply,
              std::chrono::ceil<core::Duration>(std::chrono::steady_clock::now() - begun));
  return reply.answer;
}

core::Result<core::Json> Models::ask(const core::Requester& requester, const core::Prompt& prompt) {
  auto profiles = outside_.links.all(requester.tenant);
  std::erase_if(profiles, [&](const core::Link& one) {
    return !serves(one, prompt.purpose) ||
           (!prompt.files.empty() && !one.settings.value("vision", false));
  });
  core::Result<core::Json> answer =
      core::fail(core::Fault::not_found, "There is no model for that.");
  if (profiles.empty()) return answer;
  std::ranges::stable_sort(profiles, {},
                           [](const core::Link& one) { return one.settings.value("priority", 1); });
  const auto files = files_for(requester.tenant, prompt);
  for (const auto& profile : profiles) {
    answer = ask_one(profile, requester, prompt, files);
    // A refusal or a bad answer is that prompt's. A bad key or a spent budget needs a person.
    const bool is_stuck = !answer && answer.error().fault == core::Fault::forbidden;
    if (answer || answer.error().fault != core::Fault::invalid) {
      outside_.links.note_health(profile, answer ? "" : answer.error().message,
                                 is_stuck ? core::Duration() : outside_.settings.dead_after);
    }
    if (answer) break;
  }
  return answer;
}

}  // namespace adapters
