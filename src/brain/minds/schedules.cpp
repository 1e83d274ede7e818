// Schedules: condition bits choose a list of tasks, which runs until it ends or a bit in its mask interrupts it.
#include "name_lists.h"
#include "nodes/builtin.h"

#include <fmt/core.h>

namespace troupe::brain::detail {
namespace {

using Bits = std::uint64_t;
constexpr std::size_t max_bits = 64;

struct Mask {
    Bits set = 0;
    Bits clear = 0;
};

void link_schedules(const Node& node, Linker& linker);
void explain_schedules(const Brain& brain, const Node& node, Describer& describer);

struct Bit {
    static constexpr Structure structure = leaf_structure(Role::bit, Role::schedules);

    Expression when{};
    Topic on{};
    Bits mask = 0;

    void fields(auto& f) {
        f("when", when, Optional{}, Help{"It is set while this holds"});
        f("on", on, Optional{}, Help{"It is set from this message until the next Schedule is chosen"});
    }
};

struct Schedule {
    static constexpr Structure structure{.role = Role::schedule, .parent = Role::schedules};

    std::string needs{};
    std::string interrupts{};
    std::string on_failure{};
    Mask needed{};
    Mask interrupting{};
    std::uint32_t fallback = no_node;

    void fields(auto& f) {
        f("needs", needs, Help{"The Bits that must be set for it to be chosen, and with a ! those that must not"});
        f("interrupts", interrupts, Help{"The Bits that abort it by becoming set or, with a !, clear"});
        f("on_failure", on_failure, Help{"The Schedule that follows if a task fails"});
    }
    static Status run(Visit visit) { return visit.tick_child(); }
};

struct Schedules {
    static constexpr Structure structure{.max_children = Structure::many,
                                         .positional = true,
                                         .role = Role::schedules,
                                         .members = Role::schedule,
                                         .link = link_schedules,
                                         .explain = explain_schedules};
    static constexpr bool keeps_state = true;
    struct State {
        Bits polled = 0;
        Bits latched = 0;
        Listener listener{};

        void fields(auto& f) {
            f("polled", polled);
            f("latched", latched);
            f("listener", listener);
        }
    };

    bool announce = true;
    std::size_t count = 0;

    void fields(auto& f) {
        f("announce", announce, Help{"Whether starting a Schedule names what the agent is doing, as SetState does"});
    }

    Status run(Visit visit, State& state) const {
        Runner& runner = visit.runner;
        if (visit.entering) state.listener = runner.listen();
        const Mask changes = gather(visit, state);
        const Node* current = runner.running_child(visit.node);
        if (current != nullptr && interrupt(visit, *current, changes)) current = nullptr;
        if (runner.has(visit.node, mark::draining)) return Status::running;
        if (current == nullptr) current = choose(visit.node, state.polled | std::exchange(state.latched, 0));

        for (std::size_t tries = 0; current != nullptr && tries < count; ++tries) {
            const std::string& name = runner.program().sources[current->index].label;
            if (announce && !runner.has(*current, mark::running))
                runner.outlet().set_state(Name::borrowed(name.c_str()));
            const Status status = runner.tick(*current);
            const std::uint32_t fallback = object_of<Schedule>(*current).fallback;
            if (status != Status::failure || fallback == no_node) return status;
            current = &runner.program().nodes[fallback];
        }
        return Status::failure;
    }

private:
    /// Brings the bits up to date, and returns those that have become set and clear.
    static Mask gather(Visit visit, State& state) {
        Bits polled = 0;
        Bits heard = 0;
        Listener furthest = state.listener;
        for (const Node& child : children(visit.node)) {
            if (child.role != Role::bit) continue;
            const auto& bit = object_of<Bit>(child);
            if (visit.runner.holds(bit.when)) polled |= bit.mask;
            Listener listener = state.listener;
            while (visit.runner.hear(listener, bit.on)) heard |= bit.mask;
            furthest.next = std::max(furthest.next, listener.next);
        }
        const Mask changes{.set = heard | (polled & ~state.polled), .clear = state.polled & ~polled};
        state = {.polled = polled, .latched = state.latched | heard, .listener = furthest};
        return changes;
    }

    static bool interrupt(Visit visit, const Node& current, Mask changes) {
        const Mask mask = object_of<Schedule>(current).interrupting;
        const Bits causes = (changes.set & mask.set) | (changes.clear & mask.clear);
        if (causes == 0) return false;
        for (const Node& child : children(visit.node)) {
            if (child.role == Role::bit && (object_of<Bit>(child).mask & causes) != 0)
                visit.runner.abort(current, child);
        }
        return true;
    }

    static const Node* choose(const Node& node, Bits bits) {
        for (const Node& child : children(node)) {
            if (child.role != Role::schedule) continue;
            const Mask needed = object_of<Schedule>(child).needed;
            if ((bits & needed.set) == needed.set && (bits & needed.clear) == 0) return &child;
        }
        return nullptr;
    }
};

void link_schedules(const Node& node, Linker& linker) {
    const std::vector<const Node*> bits = linker.named_children(node, Role::bit);
    if (bits.size() > max_bits) return linker.error(node, fmt::format("Schedules can have at most {} Bits", max_bits));
    for (std::size_t place = 0; place < bits.size(); ++place) {
        auto& bit = linker.object<Bit>(*bits[place]);
        bit.mask = Bits{1} << place;
        if (!bit.when.given() && !bit.on.given()) linker.error(*bits[place], "a Bit needs the port 'when' or 'on'");
    }
    const std::vector<const Node*> schedules = linker.named_children(node, Role::schedule);
    linker.object<Schedules>(node).count = schedules.size();
    for (const Node* child : schedules) {
        const auto read_mask = [&](std::string_view list, Mask& mask) {
            read_names(list, bits, "Bit", *child, linker,
                       [&](std::size_t place, bool is_set) { (is_set ? mask.set : mask.clear) |= Bits{1} << place; });
        };
        auto& schedule = linker.object<Schedule>(*child);
        read_mask(schedule.needs, schedule.needed);
        read_mask(schedule.interrupts, schedule.interrupting);
        if (schedule.on_failure.empty()) continue;
        if (const Node* fallback = linker.find(schedules, schedule.on_failure)) {
            schedule.fallback = fallback->index;
        } else {
            linker.error(*child, linker.unknown("Schedule", schedule.on_failure, schedules));
        }
    }
}

void explain_schedules(const Brain& brain, const Node& node, Describer& describer) {
    const auto& state = brain.at<Schedules::State>(node.state);
    for (const Node& child : children(node)) {
        if (child.role != Role::bit) continue;
        describer.add(brain.program->label(child), (object_of<Bit>(child).mask & (state.polled | state.latched)) != 0);
    }
}

} // namespace

void add_schedules(Registry& registry) {
    add_control<Schedules>(registry, "Schedules",
                           "Runs the first Schedule whose Bits fit, and chooses again when it is interrupted");
    add_part<Bit>(registry, "Bit", "A named condition");
    add_control<Schedule>(registry, "Schedule", "Runs its nodes in order. It needs a name");
}

} // namespace troupe::brain::detail
