// Observers. A write only marks them; they look when the tick next passes by, from the root down and from left to
// right, so that of several aborts the leftmost wins.
#include "observers.h"

#include "cells.h"
#include "compile/linker.h"

namespace troupe::brain::detail {
namespace {

/// Evaluates an observer, and remembers the result.
bool look(Runner& runner, const Node& observer) {
    const bool holds = object_of<Observe>(observer).condition.holds(runner);
    runner.set_mark(observer, mark::held, holds);
    runner.set_mark(observer, mark::changed, false);
    return holds;
}

/// Whether every observer at the head of a branch would let it in.
bool observers_admit(Runner& runner, const Node& branch) {
    for (const Node* node = &branch; node->decorates(); node = &node->child()) {
        if (node->role == Role::observer && !object_of<Observe>(*node).condition.holds(runner)) return false;
    }
    return true;
}

bool has_cooling_head(const Runner& runner, const Node& branch) {
    for (const Node* node = &branch; node->decorates(); node = &node->child()) {
        if (node->role == Role::cooldown && is_cooling_down(runner, *node)) return true;
    }
    return false;
}

/// Lets the changed observers at the head of a branch look, and returns one that now asks for the branch, if any.
const Node* find_claim(Runner& runner, const Node& fallback, const Node& branch) {
    const Node* claim = nullptr;
    for (const Node* node = &branch; node->decorates(); node = &node->child()) {
        if (node->fallback != fallback.index || !runner.has(*node, mark::changed)) continue;
        // A running observer looks for itself, and a change during a cooldown waits for its end.
        if (runner.has(*node, mark::running) || has_cooling_head(runner, branch)) {
            runner.set_mark(fallback, mark::changed);
            continue;
        }
        const bool is_news = !runner.has(*node, mark::held) || object_of<Observe>(*node).watch == Watch::value;
        if (look(runner, *node) && is_news && claim == nullptr) claim = node;
    }
    return claim;
}

} // namespace

TypeSet Comparison::key_types() const {
    if (is == Test::is_true || is == Test::is_false) return {Type::boolean};
    return is >= Test::less ? numeric : TypeSet::any();
}

std::vector<std::uint32_t> Comparison::keys(const Program& program) const {
    if (when.given()) return program.code.scripts[when.index].keys;
    std::vector<std::uint32_t> read{key.binding.key, value.binding.key};
    std::erase(read, Binding::no_key);
    return read;
}

void link_observer(const Node& node, Linker& linker) {
    const auto& observe = object_of<Observe>(node);
    if (!observe.condition.when.given()) return;
    const Script& test = linker.program().code.scripts[observe.condition.when.index];
    if (test.assigns) linker.error(node, "an Observe's test cannot write a key; to compare, write '=='");
    if (test.is_volatile && observe.aborts != Aborts::none) {
        linker.warning(node, "an Observe looks only when a key changes, so it misses what the clock or chance changes; "
                             "use _while, or a reactive node");
    }
}

bool Comparison::holds(Runner& runner) const {
    if (when.given()) return runner.holds(when);
    const Cell cell = runner.read(key.binding);
    const auto order = [&] {
        return cell.type == Type::unset ? std::partial_ordering::unordered : compare(cell, runner.read(value.binding));
    };
    switch (*is) {
    case Test::set: return cell.type != Type::unset;
    case Test::unset: return cell.type == Type::unset;
    case Test::is_true: return cell.type == Type::boolean && cell.as<bool>();
    case Test::is_false: return cell.type != Type::boolean || !cell.as<bool>();
    case Test::equal: return std::is_eq(order());
    case Test::not_equal: return !std::is_eq(order());
    case Test::less: return std::is_lt(order());
    case Test::at_most: return std::is_lteq(order());
    case Test::greater: return std::is_gt(order());
    case Test::at_least: return std::is_gteq(order());
    }
    return false;
}

Status Observe::run(Visit visit) const {
    if (visit.entering) return look(visit.runner, visit.node) ? visit.tick_child() : Status::failure;
    if (visit.runner.has(visit.node, mark::changed)) {
        const bool holds = look(visit.runner, visit.node);
        if (aborts_self() && (!holds || watch == Watch::value)) {
            visit.runner.abort(visit.node.child(), visit.node);
            if (!holds) return Status::failure;
        }
    }
    return visit.tick_child();
}

const Node& settle_observers(Runner& runner, const Node& fallback, const Node& current) {
    runner.set_mark(fallback, mark::changed, false);
    const Node* winner = &current;
    const Node* cause = nullptr;
    for (const Node& branch : children(fallback)) {
        const Node* const claim = find_claim(runner, fallback, branch);
        if (claim != nullptr && &branch < winner && observers_admit(runner, branch)) {
            winner = &branch;
            cause = claim;
        }
    }
    if (cause != nullptr) runner.abort(current, *cause);
    return *winner;
}

void add_observers(Registry& registry) {
    add_control<Observe>(registry, "Observe", "Runs its child if a key passes a test, and aborts when the key changes");
    add_known_leaf<Compare>(registry, "Compare", "Succeeds if a key passes a test");
}

} // namespace troupe::brain::detail
