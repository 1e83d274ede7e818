// The nodes that stand for other trees. The compiler has made those their children.
#include "builtin.h"

namespace troupe::brain::detail {
namespace {

struct SubTree {
    static constexpr Structure structure = leaf_structure(Role::subtree);
    static constexpr bool takes_any_attribute = true;

    static Status run(Visit visit) { return visit.tick_child(); }
    static Tick next_event(Context& /*context*/) { return never; }
};

struct RunTree {
    static constexpr Structure structure = leaf_structure(Role::chosen_subtree);
    static constexpr bool takes_any_attribute = true;

    In<Name> tree{};
    std::string among{};

    void fields(auto& f) {
        f("tree", tree, Help{"The ID of the tree to run"});
        f("among", among, Required{}, Help{"The IDs that it can be; a * in one stands for any text"});
    }

    Status run(Visit visit) const {
        Runner& runner = visit.runner;
        const Program& program = runner.program();
        const std::optional<Name> id = runner.get(tree);
        const Node* const running = runner.running_child(visit.node);
        if (id && running != nullptr && program.label(*running) == id->text()) return runner.tick(*running);
        for (const Node& child : children(visit.node)) {
            if (id && program.label(child) == id->text()) return switch_to(visit, child);
        }
        if (running != nullptr) runner.abort(*running, visit.node);
        if (id) {
            const NodeSource& source = program.sources[visit.node.index];
            runner.fault(source.file.text(), source.line,
                         "the tree '" + std::string{id->text()} + "' is not among '" + among + "'");
        }
        return Status::failure;
    }
};

} // namespace

void add_subtrees(Registry& registry) {
    add_control<SubTree>(registry, "SubTree", "Runs the tree that ID names; other attributes bind that tree's keys");
    add_control<RunTree>(registry, "RunTree",
                         "A SubTree that a key chooses. It changes over when the key does, and fails if that is unset");
}

} // namespace troupe::brain::detail
