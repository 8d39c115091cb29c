#include "gateway/channel.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <re2/re2.h>

#include "gateway/text.hpp"

namespace gateway {
namespace {

// Services quote a bad token in their errors.
std::string without_secrets(const Session& session, std::string problem) {
  static const RE2 secret_name("token|secret|password");
  for (const auto* secrets : {&session.config, &session.tokens}) {
    for (const auto& [name, value] : secrets->items()) {
      if (!RE2::PartialMatch(name, secret_name) || !value.is_string()) continue;
      const auto& secret = value.get_ref<const std::string&>();
      if (!secret.empty()) RE2::GlobalReplace(&problem, RE2::QuoteMeta(secret), "[hidden]");
    }
  }
  return storable(problem, problem_letters_max);
}

}  // namespace

std::optional<Trouble> attempt(const Session& session, const std::function<void()>& call) {
  if (session.config.is_null()) return Trouble(Trouble::Kind::credentials, sealed_with_another_key);
  Trouble unreadable(Trouble::Kind::in_doubt, "The channel's answer is not as documented.");
  try {
    call();
    return std::nullopt;
  } catch (const Trouble& trouble) {
    Trouble shown(trouble.kind, without_secrets(session, trouble.what()), trouble.retry_after);
    shown.moved_to = trouble.moved_to;
    return shown;
  } catch (const core::Json::exception&) {
    return unreadable;
  } catch (const std::invalid_argument&) {
    return unreadable;
  }
}

core::Result<void> check_config(const Channel& channel, const core::Json& config) {
  const auto fields = channel.traits().fields;
  for (const auto& member : config.items()) {
    if (std::ranges::none_of(fields,
                             [&](const auto& field) { return member.key() == field.name; })) {
      return core::fail(core::Fault::invalid, fmt::format("This kind of channel has no \"{}\".",
                                                          storable(member.key(), 50)));
    }
  }
  for (const auto& field : fields) {
    const auto value = config.value(field.name, core::Json());
    if (value.is_null() && !field.is_required && !config.contains(field.name)) continue;
    if (!value.is_string() || value.get_ref<const std::string&>().size() > 4000 ||
        !RE2::FullMatch(value.get_ref<const std::string&>(), field.pattern)) {
      return core::fail(core::Fault::invalid,
                        fmt::format("\"{}\" must be a string: {}.", field.name, field.described));
    }
  }
  return channel.check(config);
}

}  // namespace gateway
