#include "workflow_runtime/engine/migration.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "workflow_runtime/engine/elements/elements.hpp"

namespace workflow_runtime {
namespace {

class Migration {
 public:
  Migration(Step& step, const command::Migrate& migration) : step_(step), migration_(migration) {}

  void run() {
    const auto& header = step_.state.header;
    if (!header.agenda.empty() || !header.afterwards.empty()) {
      throw Stuck("The instance is between steps. Let it come to rest first.");
    }
    // It is one command, which other units must wait for.
    if (header.parts > command::migrated_iterations_max)
      throw Stuck("The instance is over the limit of 5,000 iterations that can be migrated.");
    const auto tokens = step_.state.all();
    for (const auto& [from, to] : migration_.mapping) check_mapped(from, tokens);
    std::vector<std::string> before;
    for (auto* token : tokens) {
      check(*token);
      before.push_back(token->element);
    }
    for (auto* token : tokens) rename(*token);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i]->finished) continue;
      step_.record(Step::What::migrated, *tokens[i], before[i]);
      resubscribe(*tokens[i]);
      if (tokens[i]->waiting == Waiting::children && !tokens[i]->is_loop() &&
          is_scope(step_.element_of(*tokens[i]).kind)) {
        step_.later(Step::Action::settle, *tokens[i]);
      }
    }
  }

 private:
  std::string renamed(const std::string& id) const {
    const auto found = migration_.mapping.find(id);
    return found == migration_.mapping.end() ? id : found->second;
  }

  static void require(bool holds, const Activation& token, std::string_view otherwise) {
    if (!holds) throw Stuck(fmt::format("{} in {} {}.", token.element, token.process, otherwise));
  }

  static std::optional<Loop::Type> loop_type(const Element& element) {
    return element.loop ? std::optional(element.loop->type) : std::nullopt;
  }

  // A misspelt id would otherwise be a mapping that silently does nothing.
  void check_mapped(const std::string& id, const std::vector<Activation*>& tokens) const {
    for (const auto* token : tokens) {
      const auto* old = migration_.from(token->process);
      if (old->elements.contains(id) || old->flows.contains(id)) return;
    }
    throw Stuck(fmt::format(
        "The mapping names {:.200}, which no running process of the instance has.", id));
  }

  void check(const Activation& token) const {
    const auto& old = migration_.from(token.process)->elements.at(token.element);
    const auto* definition = step_.setting.library(token.process);
    const auto found = definition->elements.find(renamed(token.element));
    require(found != definition->elements.end(), token,
            migration_.mapping.contains(token.element)
                ? "is mapped to " + renamed(token.element) + ", which the new version lacks"
                : "has a token, but is not in the new version; map it");
    const auto& next = found->second;
    require(next.kind == old.kind && loop_type(next) == loop_type(old), token,
            "would become another kind of element");
    require(old.scope == nullptr
                ? next.scope == nullptr
                : next.scope != nullptr && next.scope->id == renamed(old.scope->id),
            token, "would move to another scope");
    require(!token.finished || (next.compensation == nullptr) == (old.compensation == nullptr),
            token, "has completed, and would gain or lose its compensation");
    require(token.form != Activation::Form::listener, token, "is running a listener");
    require(token.waiting != Waiting::join || (next.incoming.size() == old.incoming.size() &&
                                               next.start_quantity == old.start_quantity),
            token, "has tokens waiting at it, and would join other flows");
    require(!token.note("open", false) ||
                (definition->role == migration_.from(token.process)->role &&
                 next.human.form == old.human.form && renamed(old.job_type) == next.job_type),
            token, "has an open task, whose role or form would change");
    require((token.waiting != Waiting::job && token.waiting != Waiting::worker) ||
                job_type_of(token, next) == job_type_of(token, old),
            token, "has a job out, whose type would change");
    require(!old.loop || !token.is_loop() ||
                (old.loop->collection.has_value() == next.loop->collection.has_value() &&
                 old.loop->output.has_value() == next.loop->output.has_value() &&
                 old.loop->output_collection.empty() == next.loop->output_collection.empty()),
            token, "is looping, and would gain or lose its input or output collection");
    if (token.waiting == Waiting::join && token.notes.contains("flow")) {
      const auto flow = definition->flows.find(renamed(token.notes["flow"]));
      require(flow != definition->flows.end() && flow->second.target == &next, token,
              "has a token from a flow that no longer leads to it; map the flow");
    }
    // These name elements and flows of the old version.
    for (const auto* note : {"fired", "seen", "queue"}) {
      require(token.note(note, core::Json()).empty(), token,
              "is in the midst of a complex join, multiple event or ad-hoc sequence");
    }
  }

  void rename(Activation& token) const {
    token.element = renamed(token.element);
    for (const auto* note : {"flow", "start", "chosen"}) {
      if (token.notes.contains(note)) token.notes[note] = renamed(token.notes[note]);
    }
    for (auto& subscription : token.subscriptions) subscription.event = renamed(subscription.event);
  }

  void resubscribe(Activation& token) {
    const auto& element = step_.element_of(token);
    const bool is_leaving = token.stuck && (token.stuck->action == Step::Action::finish ||
                                            token.stuck->action == Step::Action::leave);
    const bool is_arriving = token.waiting == Waiting::join ||
                             (token.stuck && token.stuck->action <= Step::Action::activate);
    if (is_leaving || is_arriving) return;
    auto wanted = boundary_subscriptions(step_, token);
    const bool has_handlers = token.waiting == Waiting::children && !token.is_loop() &&
                              is_scope(element.kind) && !token.note("interrupted", false);
    if (token.waiting == Waiting::event || has_handlers) {
      std::ranges::move(own_subscriptions(step_, token), std::back_inserter(wanted));
    }
    const auto same = [](const Subscription& a, const Subscription& b) {
      return std::tie(a.event, a.trigger, a.type, a.name) ==
             std::tie(b.event, b.trigger, b.type, b.name);
    };
    step_.unsubscribe(token, [&](const Subscription& old) {
      return !old.event.empty() && std::ranges::none_of(wanted, std::bind_front(same, old));
    });
    // A timer that both versions have and that is not running has rung already.
    std::erase_if(wanted, [&](const Subscription& one) {
      return std::ranges::any_of(token.subscriptions, std::bind_front(same, one)) ||
             (one.type == Trigger::Type::timer && had_timer(token, one));
    });
    subscribe_all(step_, token, std::move(wanted));
  }

  bool had_timer(const Activation& token, const Subscription& timer) const {
    return token.waiting != Waiting::event &&
           std::ranges::any_of(migration_.from(token.process)->elements, [&](const auto& entry) {
             const auto& event = entry.second;
             const auto* owner = event.kind == Kind::start_event ? event.scope->scope : event.host;
             return renamed(event.id) == timer.event &&
                    event.trigger(Trigger::Type::timer) != nullptr && owner != nullptr &&
                    renamed(owner->id) == token.element;
           });
  }

  Step& step_;
  const command::Migrate& migration_;
};

}  // namespace

core::Result<void> migrate(Step& step, const command::Migrate& migration) {
  try {
    Migration(step, migration).run();
    return {};
  } catch (const Stuck& misfit) {
    return core::fail(core::Fault::invalid, misfit.what());
  }
}

}  // namespace workflow_runtime
