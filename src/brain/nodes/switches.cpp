// The nodes that run one of their children, which a value chooses.
#include "builtin.h"
#include "cells.h"

namespace troupe::brain::detail {

Status switch_to(Visit visit, const Node& chosen) {
    const Node* const running = visit.entering ? nullptr : visit.runner.running_child(visit.node);
    if (running != nullptr && running != &chosen) visit.runner.abort(*running, visit.node);
    return visit.runner.tick(chosen);
}

namespace {

struct Switch {
    static constexpr Structure structure{.min_children = 3, .max_children = Structure::many, .positional = true};

    AnyIn variable{};
    std::vector<AnyIn> cases{};

    void list_ports(PortList& list) {
        list("variable", variable, Help{"The value to look for among the cases"});
        for (std::size_t i = 0; i < cases.size(); ++i) {
            list.add({.name = "case_" + std::to_string(i + 1),
                      .help = "The value that chooses child " + std::to_string(i + 1),
                      .direction = Direction::in,
                      .types = TypeSet::any(),
                      .required = true},
                     cases[i].binding);
        }
    }

    Status run(Visit visit) const {
        const Cell value = visit.runner.get(variable);
        const Node* chosen = &visit.node.child();
        for (const AnyIn& one : cases) {
            if (value.type != Type::unset && std::is_eq(compare(value, visit.runner.get(one)))) break;
            chosen = chosen->end();
        }
        return switch_to(visit, *chosen);
    }
};

constexpr std::size_t max_numbered = 6;
constexpr auto numbered_structures = [] {
    std::array<Structure, max_numbered + 1> all{};
    for (std::size_t cases = 0; cases < all.size(); ++cases)
        all[cases] = {.min_children = cases + 1, .max_children = cases + 1, .positional = true};
    return all;
}();

} // namespace

void add_switch(Registry& registry, std::string_view name, std::size_t cases) {
    NodeType type = control_type(Switch{.cases = std::vector<AnyIn>(cases)});
    const bool is_numbered = name != "Switch";
    if (is_numbered) type.structure = &numbered_structures[cases];
    registry.add_type(name,
                      is_numbered ? "A Switch with " + std::to_string(cases) + " cases"
                                  : "Runs the child whose case equals a value, or else its last, and changes over when "
                                    "the value does. It has a case for each child but the last",
                      std::move(type));
}

void add_switches(Registry& registry) {
    add_switch(registry, "Switch", 2);
    for (std::size_t cases = 2; cases <= max_numbered; ++cases)
        add_switch(registry, "Switch" + std::to_string(cases), cases);
}

} // namespace troupe::brain::detail
