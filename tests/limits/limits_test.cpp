// Every number of docs/limits.md: so many work, and one more does not.
#include "support/scratch_folder.h"
#include "support/stage.h"

#include <troupe/brain/plan.h>
#include <troupe/brain/trace.h>
#include <troupe/scenario/cryengine.h>
#include <troupe/scenario/nodes.h>
#include <troupe/scenario/scenario.h>

#include <functional>
#include <map>

namespace troupe {
namespace {

using test::must;

/// Whether so many work.
using Trial = std::function<bool(int count)>;
using Trials = std::map<std::string, Trial>;

bool works(const auto& result) { return static_cast<bool>(result); }

/// Each `#` becomes the number of its copy.
std::string repeat(int count, std::string_view pattern) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        for (const char letter : pattern) text += letter == '#' ? std::to_string(i) : std::string{letter};
    }
    return text;
}

template <class T>
std::vector<T> named(int count, const T& pattern = {}) {
    std::vector<T> all(count, pattern);
    for (int i = 0; i < count; ++i) all[i].name = "n" + std::to_string(i);
    return all;
}

std::vector<std::string> names(int count) {
    std::vector<std::string> all;
    for (const Marker& one : named<Marker>(count)) all.push_back(one.name);
    return all;
}

const NavMesh& yard() {
    static const NavMesh mesh = test::baked(test::floor_with({}, 6));
    return mesh;
}

World world_of(WorldDef def = {}) {
    def.navmesh = yard();
    return must(World::create(def));
}

Result<brain::Tree> tree(const std::string& body, const std::string& head = {}, const std::string& attributes = {}) {
    static const brain::Registry nodes = scenario::all_nodes();
    return brain::compile("<root BTCPP_format='4'>" + head + "<BehaviorTree ID='Main' " + attributes + ">" + body +
                              "</BehaviorTree></root>",
                          nodes);
}

bool runs_without_fault(const brain::Tree& behavior) {
    World world = world_of();
    must(behavior.is_flow_graph() ? world.add_flow("rules", behavior) : world.spawn({.behavior = behavior}));
    world.step();
    return world.events().faults.empty();
}

bool graph_runs(const std::string& body) {
    return runs_without_fault(
        must(brain::compile("<FlowGraph><Start name='start'/>" + body + "</FlowGraph>", scenario::all_nodes())));
}

bool scenario_passes(const std::string& text) {
    return works(
        scenario::Scenario::check_draft({"s.toml", "level = '" TROUPE_ROOT "/examples/farm/farm.obj'\n" + text}));
}

NavMeshDef one_tile() { return {.tile_size = 1 << 20, .columns = 1, .rows = 1, .tiles = {{}}}; }

void add_polygon(TileDef& tile, const std::vector<LatticePoint>& corners) {
    for (const LatticePoint corner : corners) {
        tile.corners.push_back(static_cast<std::uint16_t>(tile.x.size()));
        tile.x.push_back(corner.x);
        tile.z.push_back(corner.z);
        tile.heights.push_back(0);
    }
    tile.sides.push_back(static_cast<std::uint8_t>(corners.size()));
    tile.patch_of.push_back(TileDef::no_patch);
}

Trials navigation() {
    return {
        {"Areas of a navmesh", [](int n) { return works(yard().edited({.areas = named<AreaDef>(n - 1)})); }},
        {"Profiles of a navmesh", [](int n) { return works(yard().edited({.profiles = named<ProfileDef>(n - 1)})); }},
        {"Places for tiles in a navmesh",
         [](int n) { return works(NavMesh::build({.tile_size = 64, .columns = 1024, .rows = (n + 1023) / 1024})); }},
        {"Storeys above one another",
         [](int n) {
             Level tower;
             for (int storey = 0; storey < n; ++storey) {
                 const float y = 3 * static_cast<float>(storey);
                 tower.geometry.add_quad({0, y, 0}, {0, y, 4}, {4, y, 4}, {4, y, 0});
             }
             return works(bake::bake(tower));
         }},
        {"Sides of a polygon",
         [](int n) {
             NavMeshDef def = one_tile();
             std::vector<LatticePoint> parabola(n);
             for (int i = 0; i < n; ++i) parabola[i] = {1000 + 1000 * i, 1000 + 100 * i * i};
             add_polygon(def.tiles[0], parabola);
             return works(NavMesh::build(def));
         }},
        {"Depth of a flight volume's tree", [](int n) {
             FlightVolumeDef def{.size = {1000, 4, 4}};
             for (int depth = 1; depth <= n; ++depth) {
                 def.nodes.insert(def.nodes.end(), {FlightNode::cut_x, FlightNode::blocked});
                 def.planes.push_back(static_cast<std::uint16_t>(depth));
             }
             def.nodes.push_back(FlightNode::free);
             return works(FlightVolume::build(def));
         }}};
}

Trials behaviors() {
    return {
        {"Depth of a behaviour, with its subtrees",
         [](int n) {
             return works(tree(repeat(n - 1, "<Inverter>") + "<AlwaysSuccess/>" + repeat(n - 1, "</Inverter>")));
         }},
        {"Nodes of a behaviour",
         [](int n) { return works(tree("<Sequence>" + repeat(n - 1, "<AlwaysSuccess/>") + "</Sequence>")); }},
        {"Bytes of a behaviour's attributes",
         [](int n) {
             return works(tree("<Log message='" + std::string(n - std::string_view{"message"}.size(), 'a') + "'/>"));
         }},
        {"Files of a behaviour",
         [](int n) {
             const test::ScratchFolder folder;
             for (int i = 1; i < n; ++i) folder.write(std::to_string(i - 1) + ".xml", "<root BTCPP_format='4'/>");
             return works(tree("<AlwaysSuccess/>", repeat(n - 1, "<include path='" + folder.path("#.xml") + "'/>")));
         }},
        {"Depth of an expression",
         [](int n) { return works(tree("<ScriptCondition code='" + repeat(n - 1, "!") + "true'/>")); }},
        {"Messages that an inbox can be given room for",
         [](int n) { return works(tree("<AlwaysSuccess/>", "", "inbox='" + std::to_string(n) + "'")); }},
        {"Bits of a `Schedules`",
         [](int n) {
             return works(tree("<Schedules>" + repeat(n, "<Bit name='b#' when='true'/>") +
                               "<Schedule name='rest'><AlwaysSuccess/></Schedule></Schedules>"));
         }},
        {"Facts of a plan",
         [](int n) {
             brain::PlanProblem problem;
             for (const std::string& name : names(n)) problem.goal.push_back({name, false});
             return works(brain::find_plan(problem));
         }},
        {"Ports of a node in Lua",
         [](int n) {
             const test::ScratchFolder folder;
             const std::string script =
                 "action 'Many' { ports = {" + repeat(n, "p# = 1,") + "}, tick = function() return SUCCESS end }";
             return works(tree("<Many/>", "<include path='" + folder.write("many.lua", script) + "'/>"));
         }},
        {"Tests of a query's option",
         [](int n) {
             const query::OptionDef option{{{.type = "circle"}},
                                           std::vector<query::TestDef>(n, {.type = "distance", .weight = 1})};
             return works(query::Query::compile({.name = "q", .options = {option}}, {}));
         }},
        {"Points of a query's option", [](int n) {
             return works(
                 query::Query::compile({.name = "q", .options = {{.generate = {{.type = "circle", .count = n}}}}}, {}));
         }}};
}

Trials faults() {
    const auto lua_runs = [](const std::string& code) {
        return runs_without_fault(must(tree("<Lua code=\"" + code + "\"/>")));
    };
    return {{"Bytes of a text that an expression makes",
             [](int n) {
                 return runs_without_fault(
                     must(tree("<Script code=\"a := 'a'; b := a .. '" + std::string(n - 1, 'b') + "'\"/>")));
             }},
            {"Bytes of a string in Lua",
             [=](int n) { return lua_runs("local s = string.rep('a', " + std::to_string(n) + ")"); }},
            {"Things that one call of Lua does to the world",
             [=](int n) { return lua_runs("for i = 1, " + std::to_string(n) + " do agent.make_noise(1) end"); }},
            {"Nodes in a row that a pulse passes",
             [](int n) {
                 std::string wires = "<Wire from='start' to='g0'/>";
                 for (int i = 1; i < n; ++i)
                     wires += "<Wire from='g" + std::to_string(i - 1) + "' to='g" + std::to_string(i) + "'/>";
                 return graph_runs(repeat(n, "<Gate name='g#'/>") + wires);
             }},
            {"Pulses that a `Delay` holds", [](int n) {
                 return graph_runs(
                     "<Delay name='later' seconds='9'/>" +
                     repeat(n, "<Gate name='g#'/><Wire from='start' to='g#'/><Wire from='g#' to='later'/>"));
             }}};
}

Trials worlds() {
    const auto can_fight = [](const combat::FighterDef& fighter) {
        const combat::Rules rules{.weapons = named<combat::WeaponDef>(20), .moves = named<combat::MoveDef>(20)};
        return works(world_of({.combat = rules}).spawn({.fighter = fighter}));
    };
    const auto can_be_made = [](const society::KindDef& kind) {
        return works(World::create({.navmesh = yard(), .customs = {.kinds = {kind}}}));
    };
    return {{"Followers of a leader",
             [](int n) {
                 World world = world_of();
                 const AgentId leader = must(world.spawn({}));
                 for (int i = 1; i < n; ++i) must(world.join_formation(must(world.spawn({})), leader));
                 return works(world.join_formation(must(world.spawn({})), leader));
             }},
            {"Weapons of a fighter", [=](int n) { return can_fight({.weapons = names(n)}); }},
            {"Skills of a fighter",
             [=](int n) { return can_fight({.skills = named<combat::SkillDef>(n, {.carrier = "n0"})}); }},
            {"Kinds of move of a fighter", [=](int n) { return can_fight({.moves = names(n)}); }},
            {"Behaviours of a smart object",
             [=](int n) {
                 return can_be_made({"k", named<society::BehaviorDef>(n, {.tree = must(tree("<AlwaysSuccess/>"))})});
             }},
            {"Places of a smart object",
             [=](int n) { return can_be_made({.name = "k", .places = std::vector<society::PlaceDef>(n)}); }},
            {"Corners of a trigger",
             [](int n) {
                 TriggerDef ring;
                 for (int i = 0; i < n; ++i) ring.corners.push_back(lift(unit_vector(static_cast<float>(i)) * 4));
                 return works(world_of().add_trigger(ring));
             }},
            {"Sectors of a world",
             [](int n) {
                 auto sectors = named<sense::SectorDef>(n);
                 for (float x = 0; sense::SectorDef & sector : sectors)
                     sector.corners = {{x += 3, 0, 0}, {x + 1, 1, 1}};
                 return works(World::create({.navmesh = yard(), .sectors = sectors}));
             }},
            {"Factions in a `Factions.xml`",
             [](int n) {
                 const test::ScratchFolder folder;
                 return works(scenario::read_cry_factions(
                     folder.write("f.xml", "<Factions>" + repeat(n, "<Faction name='f#'/>") + "</Factions>")));
             }},
            {"Agents of one table of a scenario",
             [](int n) { return scenario_passes("[[agents]]\nposition = [0, 0, 0]\ncount = " + std::to_string(n)); }},
            {"Ticks a second", [](int n) { return works(World::create({.navmesh = yard(), .tick_rate = n})); }}};
}

Trials what_gives_way() {
    return {{"Others whom an agent has in mind",
             [](int n) {
                 World world = world_of();
                 const AgentId guard = must(world.spawn({.faction = "watch", .senses = {.field_of_view = 360}}));
                 for (int i = 0; i < n; ++i)
                     must(world.spawn({.position = lift(unit_vector(static_cast<float>(i)) * 4), .faction = "mob"}));
                 for (int tick = 0; tick < 30; ++tick) world.step();
                 return std::ssize(world.perception().contacts(guard)) == n;
             }},
            {"Incidents that an agent knows of",
             [](int n) {
                 society::Knowledge knowledge{named<society::DeedDef>(n), std::pmr::get_default_resource()};
                 const AgentId witness{0, 1};
                 for (const society::DeedDef& deed : knowledge.deeds())
                     knowledge.learn(witness, {.incident = knowledge.commit(deed, {1, 1}, {}, {}, {}).number});
                 return std::ssize(knowledge.known_by(witness)) == n;
             }},
            {"Grudges of an agent",
             [](int n) {
                 World world = world_of();
                 const AgentId grumbler = must(world.spawn({}));
                 for (int i = 0; i < n; ++i) must(world.hold_grudge(grumbler, must(world.spawn({})), 60));
                 return n == std::ranges::count_if(world.agents(), [&](AgentId other) {
                            return world.perception().attitude(grumbler, other) == sense::Attitude::hostile;
                        });
             }},
            {"Open tasks of an agent",
             [](int n) {
                 World world = world_of();
                 must(world.spawn(
                     {.behavior =
                          must(tree("<ParallelAll>" + repeat(n, "<PlayAnimation animation='a#'/>") + "</ParallelAll>")),
                      .performs_tasks = true}));
                 world.step();
                 return std::ssize(world.events().tasks) == n;
             }},
            {"Smart objects that an agent uses at once",
             [](int n) {
                 society::Resident user{std::pmr::get_default_resource()};
                 for (int i = 1; i < n; ++i) user.ask({0, 1}, society::symbol_of("use"), 0);
                 return works(user.ask({0, 1}, society::symbol_of("use"), 0));
             }},
            {"Entities that a search of relations visits",
             [](int n) {
                 society::Relations relations;
                 for (int i = 1; i < n; ++i) relations.set({0, 1}, "knows", {static_cast<std::uint32_t>(i), 1});
                 int visited = 1;
                 relations.search({0, 1}, std::array{society::Way{}}, 1,
                                  [&](EntityId, const society::Relation&) { return ++visited == 0; });
                 return visited == n;
             }},
            {"Entries of a trace in one tick", [](int n) {
                 brain::Trace trace;
                 for (int i = 0; i < n; ++i) trace.add({});
                 return std::ssize(trace.entries) == n;
             }}};
}

/// To reach these takes too long for a test, so each only tries one more, and gives the error.
std::map<std::string, std::function<std::string(std::int64_t)>> refusals() {
    const auto error_of = [](const auto& result) { return result ? "" : result.error().text(); };
    return {
        {"Bytes of a file",
         [=](std::int64_t n) {
             const test::ScratchFolder folder;
             std::filesystem::resize_file(folder.write("sparse", ""), n);
             return error_of(read_file(folder.path("sparse")));
         }},
        {"Polygons of a tile",
         [=](std::int64_t n) {
             NavMeshDef def = one_tile();
             def.tiles[0].sides.resize(n, 3);
             def.tiles[0].patch_of.resize(n, TileDef::no_patch);
             def.tiles[0].corners.resize(3 * n);
             return error_of(NavMesh::build(def));
         }},
        {"Cells of a grid",
         [=](std::int64_t n) { return error_of(Grid::build({.columns = static_cast<std::int32_t>(n), .rows = 1})); }},
        {"Agents of a scenario", [=](std::int64_t n) {
             const std::string table = "[[agents]]\nposition = [0, 0, 0]\ncount = ";
             const std::string text =
                 repeat(static_cast<int>(n / 100'000), table + "100000\n") + table + std::to_string(n % 100'000);
             return error_of(scenario::Scenario::check_draft({"s.toml", "level = 'none.obj'\n" + text}));
         }}};
}

/// The rows of the page's tables.
std::map<std::string, std::int64_t> stated_limits() {
    std::map<std::string, std::int64_t> limits;
    std::istringstream page{must(read_text_file(TROUPE_ROOT "/docs/limits.md"))};
    for (std::string line; std::getline(page, line);) {
        if (!line.starts_with("| ") || line.starts_with("| Limit |")) continue;
        const std::size_t bar = line.find(" | ");
        std::string number = line.substr(bar + 3);
        std::erase(number, ',');
        limits[line.substr(2, bar - 2)] = std::stoll(number);
    }
    return limits;
}

TEST(Limits, EachHoldsAsTheManualStatesIt) {
    Trials trials;
    for (Trials some : {navigation(), behaviors(), faults(), worlds(), what_gives_way()}) trials.merge(some);
    const auto refused = refusals();
    const auto stated = stated_limits();
    EXPECT_EQ(stated.size(), trials.size() + refused.size());
    for (const auto& [name, most] : stated) {
        SCOPED_TRACE(name);
        if (refused.contains(name)) {
            const std::string error = refused.at(name)(most + 1);
            EXPECT_TRUE(error.find(std::to_string(most)) != std::string::npos ||
                        error.find(std::to_string((most + 1) >> 30) + " GiB") != std::string::npos)
                << error;
        } else {
            EXPECT_TRUE(trials.at(name)(static_cast<int>(most)));
            EXPECT_FALSE(trials.at(name)(static_cast<int>(most) + 1));
        }
    }
}

} // namespace
} // namespace troupe
