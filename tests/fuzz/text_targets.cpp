#include "batch/digest.h"
#include "batch/merge.h"
#include "batch/page.h"
#include "io/queries.h"
#include "io/stubs.h"
#include "server/guards.h"
#include "server/orders.h"
#include "support/results.h"
#include "targets.h"

#include <troupe/brain/compile.h>
#include <troupe/brain/registry.h>
#include <troupe/exchange/readers.h>
#include <troupe/scenario/cryengine.h>
#include <troupe/scenario/plan.h>

namespace troupe::fuzz {
namespace {

using test::must;
using Seeds = std::vector<std::string>;

Seeds files(std::initializer_list<std::string_view> paths) {
    Seeds seeds;
    for (const std::string_view path : paths) seeds.push_back(content_of(path));
    return seeds;
}

bool read_polyanya(std::string_view input) {
    auto def = exchange::read_polyanya(as_bytes(input));
    if (!def) return false;
    const auto mesh = NavMesh::build(std::move(*def));
    if (mesh) use(*mesh);
    return static_cast<bool>(mesh);
}

bool read_grid(std::string_view input) {
    auto def = exchange::read_moving_ai_map(as_bytes(input));
    if (!def) return false;
    const Grid grid = must(Grid::build(std::move(*def)));
    GridPathFinder{grid}.find({}, grid.centre({grid.def().columns - 1, grid.def().rows - 1}));
    if (auto ground = exchange::ground_of(grid)) use(must(NavMesh::build(std::move(*ground))));
    return true;
}

bool read_level(std::string_view input) {
    const bool is_obj = static_cast<bool>(level::load(write("fuzzed.obj", input)));
    return level::load(write("fuzzed.blocks", input)) || is_obj;
}

bool read_tree(std::string_view input) {
    static const brain::Registry nodes = fair().nodes({});
    const auto tree = brain::compile(input, nodes, {.file = path_of("fuzzed.xml")});
    if (!tree) return false;
    World world = must(fair().create_world());
    if (tree->is_flow_graph()) {
        must(world.add_flow("fuzzed", *tree));
    } else {
        must(world.spawn({.position = {3, 0, 0},
                          .faction = "raiders",
                          .behavior = *tree,
                          .fighter = combat::FighterDef{.weapons = {"sling"}, .moves = {"attack"}}}));
    }
    use(world, 8);
    return true;
}

std::string tree_around(const std::string& node, const std::string& include = {}) {
    return "<root BTCPP_format='4'>" + (include.empty() ? "" : "<include path='" + include + "'/>") +
           "<BehaviorTree ID='Fuzzed'>" + node + "</BehaviorTree></root>";
}

bool read_expression(std::string_view input) {
    std::string code;
    for (const char letter : input)
        code += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : letter == '"' ? "&quot;" : std::string{letter};
    return read_tree(tree_around("<Script code=\"" + code + "\"/>"));
}

bool read_lua(std::string_view input) { return read_tree(tree_around("<Count/>", write("fuzzed.lua", input))); }

bool read_query(std::string_view input) {
    return read_tree(tree_around("<RunQuery query='post' result='{place}'/>", write("fuzzed.toml", input)));
}

bool read_scenario(std::string_view input) {
    // Thousands of agents, or a fine bake, are slow and no fault.
    const auto loaded = scenario::Scenario::load(write("fuzzed.toml", input), {.overrides = {"flight.cell=1"}});
    if (!loaded) return false;
    auto world = loaded->create_world();
    if (world && world->agents().size() < 100) use(*world, 4);
    return static_cast<bool>(world);
}

bool read_plan(std::string_view input) {
    auto problem = scenario::read_plan(write("fuzzed.toml", input));
    if (problem) problem->max_states = 10'000;
    return problem && brain::find_plan(*problem);
}

bool read_cryengine(std::string_view input) {
    const std::string path = write("fuzzed.xml", input);
    const bool has_factions = static_cast<bool>(scenario::read_cry_factions(path));
    return scenario::read_cry_navigation(path) || has_factions;
}

bool read_types(std::string_view input) {
    const auto types = spawn::read_types(as_bytes(input), std::array<std::string, 2>{"health", "speed"});
    if (!types) return false;
    const auto generator = spawn::Generator::create({.stats = {{"health"}, {"speed"}}, .types = *types});
    Random random;
    return generator && generator->roll(random).points > 0;
}

bool read_trips(std::string_view input) {
    const bool is_table = static_cast<bool>(cli::read_queries(write("fuzzed.csv", input)));
    return cli::read_queries(write("fuzzed.scen", input)) || is_table;
}

bool read_batch(std::string_view input) {
    Report warnings;
    const auto table = cli::merge_files(std::array{write("fuzzed.csv", input)}, warnings);
    if (!table) return false;
    const auto findings = cli::Findings::of(*table);
    return !(cli::report_page(findings) + cli::digest_for_people(findings) + cli::digest_as_json(findings)).empty();
}

bool read_stubs(std::string_view input) { return static_cast<bool>(cli::read_stubs(write("fuzzed.json", input))); }

bool read_message(std::string_view input) {
    const std::size_t third = input.size() / 3;
    inspect::judge(input.substr(0, third), input.substr(third, third), input.substr(2 * third), "00ff");
    const auto order = inspect::parse_order(input);
    if (!order) return false;
    if (const auto* const edit = std::get_if<inspect::EditOrder>(&*order)) {
        World world = must(fair().create_world());
        if (inspect::apply(world, edit->edit)) use(world, 2);
    }
    if (const auto* const played = std::get_if<inspect::InputOrder>(&*order); played != nullptr && played->input) {
        World world = must(fair().create_world());
        if (play::apply(world, must(world.spawn({.host_driven = true})), *played->input)) use(world, 2);
    }
    return true;
}

Seeds message_seeds() {
    return {R"({"type": "pace", "is_paused": true, "speed": 2, "steps": 1})",
            R"({"type": "watch", "name": "captain", "wants_minds": true, "focus": [1, 2, 3]})",
            R"({"type": "seek", "frame": 3, "is_playing": false})",
            R"({"type": "breakpoints", "all": [{}]})",
            R"({"type": "edit", "edit": {"entity": "captain", "key": "place", "text": "1, 0, 2"}})",
            R"({"type": "input", "input": {"forward": 1, "right": -0.5, "look": [0, 0, 1], "fire": true}})",
            R"({"type": "ask", "id": 1, "topic": "open", "words": ["a"]})"};
}

} // namespace

std::vector<Target> text_targets() {
    return {{"polyanya", read_polyanya,
             [] {
                 return Seeds{"mesh\n3\n5 2\n0 0\n4 0\n4 4\n0 4\n7 2.5\n1 4 1 2 3 4 0 0 2 0\n1 3 2 5 3 1 0 0\n",
                              "mesh\n2\n3 1\n0 0 2 0 -1\n4 0 2 0 -1\n0 4 2 0 -1\n3 0 1 2 -1 -1 -1\n"};
             }},
            {"grid", read_grid, [] { return Seeds{"type octile\nheight 3\nwidth 5\nmap\n..@..\n.TW.G\n....S\n"}; }},
            {"level", read_level,
             [] { return files({"examples/farm/farm.obj", "games/arena/arena.blocks", "games/duel/ring.blocks"}); }},
            {"tree", read_tree,
             [] {
                 return files({"tests/formats/1/captain.xml", "tests/formats/1/sit.xml", "tests/formats/1/rules.xml",
                               "examples/guards/guard.xml", "examples/farm/dog.xml", "examples/capture/rules.xml"});
             }},
            {"cryengine_tree", read_tree,
             [] { return files({"tests/formats/1/raider.xml", "examples/capture/raider.xml"}); }},
            {"cryengine_tables", read_cryengine,
             [] { return files({"examples/capture/Factions.xml", "examples/capture/Navigation.xml"}); }},
            {"expression", read_expression,
             [] {
                 return Seeds{"a := 7; b := a * -2.5 / (a - 3); c := a > b && !(b == 1) ? 'x' .. a : 'y'; unset(a)",
                              "a := 0x10; a += 9223372036854775; a *= 3; b := min(a, 2) | 4 ^ ~a; c := abs(a) <= 1e9"};
             }},
            {"lua", read_lua, [] { return files({"tests/formats/1/count.lua"}); }},
            {"query", read_query, [] { return files({"tests/formats/1/queries.toml"}); }},
            {"scenario", read_scenario, [] { return files({"tests/formats/1/fair.toml"}); }},
            {"plan", read_plan, [] { return files({"examples/farm/supper.toml"}); }},
            {"types", read_types, [] { return files({"tests/formats/1/raiders.csv", "games/waves/enemies.csv"}); }},
            {"trips", read_trips,
             [] {
                 return Seeds{"name;from_x;from_y;from_z;to_x;to_y;to_z\n\"a;b\";1,5;0;2;3;0;-4\n",
                              "version 1\n0\tmaze.map\t5\t3\t0\t0\t4\t2\t4.82\n"};
             }},
            {"batch", read_batch, [] { return files({"tests/formats/1/batch.csv"}); }},
            {"stubs", read_stubs, [] { return Seeds{R"({"Aim": ["running", "success"], "Hide": ["failure"]})"}; }},
            {"message", read_message, message_seeds}};
}

} // namespace troupe::fuzz
