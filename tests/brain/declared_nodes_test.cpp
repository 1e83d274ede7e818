// A game's own nodes in a tool that has only their TreeNodesModel.
#include "support/results.h"
#include "support/rig.h"

#include <troupe/brain/reference.h>

namespace troupe::brain::test {
namespace {

using troupe::test::fails_with;
using troupe::test::must;

struct Ring {
    In<int> strokes = 3;
    In<Place> bell;
    Out<float> noise;

    void fields(auto& f) {
        f("strokes", strokes);
        f("bell", bell);
        f("noise", noise);
    }
    static Status tick(Context& /*context*/) { return Status::failure; }
};

class DeclaredNodes : public testing::Test {
protected:
    DeclaredNodes() {
        game.add<Ring>("Ring");
        stand_in_for_declared_nodes(tool);
        const std::string exported = groot_model(game);
        const std::size_t start = exported.find("<TreeNodesModel>");
        model = exported.substr(start, exported.find("</root>") - start);
    }
    Result<Tree> compile_in(const Registry& registry, std::string_view nodes) const {
        return compile(file_of(nodes, model), registry);
    }

    Registry game = test_nodes();
    Registry tool;
    std::string model;
};

TEST_F(DeclaredNodes, OnlyAToolStandsInAndNeverForANodeThatItHas) {
    const char* const ring = "<Ring bell='1, 0, 2' noise='{loud}'/>";
    EXPECT_TRUE(fails_with(compile_in(Registry{}, ring), "no node 'Ring'"));
    EXPECT_EQ(Rig{must(compile_in(tool, ring))}.tick(), "success");
    stand_in_for_declared_nodes(game);
    EXPECT_EQ(Rig{must(compile_in(game, ring))}.tick(), "failure");
}

TEST_F(DeclaredNodes, TheirPortsKeepTheirNamesTypesAndDefaults) {
    EXPECT_TRUE(fails_with(compile_in(tool, "<Ring strokes='1.5'/>"), "strokes"));
    EXPECT_TRUE(fails_with(compile_in(tool, "<Ring stroke='1'/>"), "did you mean 'strokes'"));

    Report report;
    add_declared_nodes(tool, "model.xml", groot_model(game), report);
    for (std::size_t port = 0; port < 3; ++port) {
        const PortInfo& declared = tool.find("Ring")->ports.at(port);
        const PortInfo& real = game.find("Ring")->ports.at(port);
        EXPECT_TRUE(std::tie(declared.name, declared.direction, declared.types, declared.default_value) ==
                    std::tie(real.name, real.direction, real.types, real.default_value))
            << real.name;
    }
}

TEST_F(DeclaredNodes, AConditionHoldsAndADecoratorRunsItsChild) {
    const Tree tree =
        must(compile_in(tool, "<Sequence><Flag value='false'/><Wrap><Log message='in'/></Wrap></Sequence>"));
    EXPECT_EQ(Rig{tree}.tick(), "log:in success");
}

} // namespace
} // namespace troupe::brain::test
