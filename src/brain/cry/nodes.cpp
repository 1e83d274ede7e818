// CryEngine's composites that no native one stands for.
#include "../nodes/tally.h"
#include "cry.h"

namespace troupe::brain::detail {
namespace {

enum class Mode : std::uint8_t { any, all };

constexpr auto enum_names(Mode /*mode*/) { return std::array<std::string_view, 2>{"any", "all"}; }

struct Parallel {
    static constexpr Structure structure{.max_children = Structure::many, .exclusive = false};

    Mode success_mode = Mode::all;
    Mode failure_mode = Mode::any;

    void fields(auto& f) {
        f("successMode", success_mode, Help{"The children that must succeed"});
        f("failureMode", failure_mode, Help{"The children that must fail"});
    }
    Status run(Visit visit) const {
        Tally tally{visit};
        for (const Node& child : children(visit.node)) tally.advance(child);
        const auto is_met = [&](Mode mode, int count) { return count >= (mode == Mode::all ? tally.total : 1); };
        if (is_met(success_mode, tally.successes)) return tally.finish(Status::success);
        if (is_met(failure_mode, tally.failures) || tally.all_ended()) return tally.finish(Status::failure);
        return Status::running;
    }
};

struct Case {
    static constexpr Structure structure{.role = Role::priority_case, .parent = Role::priority};

    Expression condition{};

    void fields(auto& f) { f("condition", condition, Optional{}, Help{"Tested at every tick; by default true"}); }
    static Status run(Visit visit) { return visit.tick_child(); }
};

struct Priority {
    static constexpr Structure structure{
        .max_children = Structure::many, .role = Role::priority, .members = Role::priority_case};

    static Status run(Visit visit) {
        for (const Node& child : children(visit.node)) {
            const Expression& condition = object_of<Case>(child).condition;
            if (!condition.given() || visit.runner.holds(condition)) return switch_to(visit, child);
        }
        if (const Node* running = visit.runner.running_child(visit.node)) visit.runner.abort(*running, visit.node);
        return Status::failure;
    }
};

} // namespace

void add_cry_nodes(Registry& registry) {
    add_control<Parallel>(registry, "cry.Parallel",
                          "Ticks all its children, and then sees whether it has ended; success wins");
    add_control<Priority>(registry, "cry.Priority",
                          "Runs the first Case that holds, and changes over when that changes");
    add_control<Case>(registry, "cry.Case", "One choice of a Priority");
}

} // namespace troupe::brain::detail
