// A state as JSON. A member that has its default value is left out.
#pragma once

#include "workflow_runtime/engine/state.hpp"

namespace workflow_runtime {

std::string_view name_of(Trigger::Type type);
std::string_view name_of(Waiting waiting);

void from_json(const core::Json& json, Variable& variable);
void from_json(const core::Json& json, Item& item);
void to_json(core::Json& json, const Subscription& subscription);
void from_json(const core::Json& json, Subscription& subscription);
void write_token(std::string& out, const Activation& token);
void from_json(const core::Json& json, Activation& token);
// Into an object that is open.
void write_members(std::string& out, const State::Header& header);
void from_json(const core::Json& json, State::Header& header);

}  // namespace workflow_runtime
