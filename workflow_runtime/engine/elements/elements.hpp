// What each family of elements does. lifecycle.cpp calls these, and each may throw Stuck.
#pragma once

#include "workflow_runtime/engine/step.hpp"
#include "workflow_runtime/engine/variables.hpp"

namespace workflow_runtime {

using Behaviour = void(Step& step, Activation& token, const Element& element);

// lifecycle.cpp
void perform_item(Step& step, Activation& token, const Item& item);
// Ends a token that has completed, keeping it if it may be compensated or `keep` is set.
void retire(Step& step, Activation& token, bool keep = false);

// flows.cpp
Behaviour take_flows;

// joins.cpp: false if the token must wait for others.
bool pass_join(Step& step, Activation& token, const Element& element);
Behaviour settle_joins;

// scopes.cpp
Behaviour open_scope;
Behaviour end_process;
Behaviour call_process;

// ad_hoc.cpp
Behaviour open_ad_hoc;
Behaviour settle_ad_hoc;

// loops.cpp
Behaviour settle_loop;

// multi_instances.cpp
inline constexpr std::int64_t iterations_max = 100'000;
Behaviour open_multi_instance;
Behaviour spawn_iterations;
Behaviour end_iteration;
Behaviour settle_multi_instance;

// reaping.cpp: false if the token is no multi-instance too large to end at once.
bool start_reaping(Step& step, Activation& token);
void reap(Step& step, Activation& token, Key after_part);

// tasks.cpp
void offer_job(Step& step, Activation& token);
Behaviour run_script;

// human_tasks.cpp
Behaviour create_human_task;
Behaviour open_human_task;
void assign_human_task(Step& step, Activation& task, const std::string& assignee);
void answer_human_task(Step& step, Activation& task, const core::Json& answer);
void accept_answer(Step& step, Activation& task, core::Json answer);
// Does nothing for any other token.
void cancel_human_task(Step& step, Activation& token);
void close_human_task(Step& step, Activation& task, const char* how);

// listeners.cpp: false if the element has none for the event. `payload` waits for the last.
bool run_listeners(Step& step, Activation& token, Listener::Event event, core::Json payload = {});
void end_listener(Step& step, Activation& listener, const core::Json& result);

// catching.cpp
Behaviour await_event;
// The subscriptions that a token in its present stage of life should have, less any ids.
std::vector<Subscription> boundary_subscriptions(Step& step, const Activation& token);
std::vector<Subscription> own_subscriptions(Step& step, const Activation& token);
void subscribe_all(Step& step, Activation& token, std::vector<Subscription> subscriptions);
// These two never throw.
void catch_subscribed(Step& step, Activation& owner, Key subscription, const core::Json& variables);
void catch_event(Step& step, Activation& owner, const Element& event, const core::Json& variables);
void test_conditions(Step& step, Activation& owner);

// throwing.cpp
Behaviour throw_triggers;
Behaviour publish_triggers;

// errors.cpp: false if nothing catches it. The thrower may be gone afterwards.
bool throw_outward(Step& step, const Activation& thrower, Trigger::Type type,
                   const std::string& code, const core::Json& variables);

// compensation.cpp
bool is_compensable(Step& step, const Activation& token);
Behaviour start_compensation;
Behaviour settle_compensation;

}  // namespace workflow_runtime
