// What a scenario file says, before its level and behaviours are read.
#pragma once

#include "living.h"
#include "waves.h"

#include <troupe/scenario/map.h>
#include <troupe/world/world.h>

namespace troupe::scenario {

/// One `[[agents]]` table: an agent, or with `count` a group of them.
struct Role {
    static constexpr int max_count = 100'000;

    std::string name{};
    std::optional<int> count{};
    Spot position{};
    std::optional<Stated<Direction>> facing{};
    Stated<std::string> profile{};
    std::string faction{};
    float speed = AgentDef{}.max_speed;
    std::optional<Stated<float>> acceleration{};
    std::optional<Stated<float>> turn_rate{};
    std::optional<Stated<float>> radius{}; ///< The navmesh's unless stated, like the height.
    std::optional<float> height{};
    int priority = 0;
    int layer = 0;
    std::optional<std::vector<Stated<int>>> avoids{}; ///< Layers. All unless stated.
    Stated<std::string> behavior{};
    std::optional<Spot> go_to{};
    std::vector<Spot> route{};
    std::optional<Stated<motion::FormationDef>> formation{};
    std::optional<Stated<std::string>> follows{}; ///< An agent's name.
    sense::SensesDef senses{};
    Node blackboard{};
    motion::Gaits gaits{};
    motion::Crouch crouch{};
    bool host_driven = false;
    bool animates_links = false;
    bool performs_tasks = false;
    std::optional<motion::Flying> flying{};
    std::optional<Stated<combat::FighterDef>> fighter{};
    std::string like{};
    Stated<std::string> routine{};
    Node relations{};
    Prominence prominence{};
    std::string squad{};
    bool leads = false;

    /// Of its agents.
    std::vector<std::string> names() const;
    motion::Manners manners() const;

    void fields(auto& f) {
        f("name", name);
        f("count", count, Range{0, max_count});
        f("position", position, Required{});
        f("facing", facing);
        f("profile", profile);
        f("faction", faction);
        f("speed", speed, Range{0.0f, 100.0f});
        f("acceleration", acceleration, Range{0.1f, 1000.0f});
        f("turn_rate", turn_rate, Range{1.0f, 36'000.0f});
        f("radius", radius, Range{0.01f, 50.0f});
        f("height", height, Range{0.05f, 100.0f});
        f("priority", priority, Range{-motion::Manners::top_priority, motion::Manners::top_priority});
        f("layer", layer, Range{0, motion::Manners::last_layer});
        f("avoids", avoids);
        f("behavior", behavior);
        f("go_to", go_to);
        f("route", route);
        f("formation", formation);
        f("follows", follows);
        f("senses", senses);
        f("blackboard", blackboard);
        f("gaits", gaits);
        f("crouch", crouch);
        f("host_driven", host_driven);
        f("animates_links", animates_links);
        f("performs_tasks", performs_tasks);
        f("flying", flying);
        f("fighter", fighter);
        f("like", like);
        f("routine", routine);
        f("relations", relations);
        prominence.fields(f);
        f("squad", squad);
        f("leads", leads);
    }
};

struct Stance {
    std::string faction{};
    std::string towards{};
    sense::Attitude attitude{};
};

/// The top-level tables that change a map once it is baked or read.
struct Furnishing {
    NavMeshEdit edit{};

    void fields(auto& f) {
        f("areas", edit.areas);
        f("profiles", edit.profiles);
        f("obstacles", edit.obstacles);
        f("links", edit.links);
    }
};

/// One `[[markers]]` table.
struct PlacedMarker {
    std::string name{};
    Direction position{}; // No marker can stand for it.
    Direction facing{{0, 0, 1}};

    void fields(auto& f) {
        f("name", name, Required{});
        f("position", position, Required{});
        f("facing", facing);
    }
};

struct Scenery {
    std::vector<Stated<TriggerDef>> triggers{};
    std::vector<Stated<PropDef>> props{};
    std::vector<Stated<combat::PickupDef>> pickups{};
    std::vector<Stated<OccluderDef>> occluders{};
    std::vector<Stated<sense::SectorDef>> sectors{};

    void fields(auto& f) {
        f("triggers", triggers);
        f("props", props);
        f("pickups", pickups);
        f("occluders", occluders);
        f("sectors", sectors);
    }
};

/// The `[flight]` table. What it leaves out is chosen to suit the flyers.
struct Airspace {
    std::optional<float> radius{};
    std::optional<float> cell{};
    std::optional<float> ceiling{};

    void fields(auto& f) {
        f("radius", radius, Range{0.01f, 50.0f});
        f("cell", cell, Range{0.005f, 100.0f});
        f("ceiling", ceiling, Range{-10'000.0f, 10'000.0f});
    }
};

/// Where `navmesh`, `furnishing` and `scenery` name a marker, the point is not yet known: they are read again.
struct Script {
    Stated<std::string> level{};
    WorldDef world{};
    MapDef navmesh{};
    std::vector<Stated<PlacedMarker>> markers{};
    std::optional<Stated<Airspace>> flight{};
    Furnishing furnishing{};
    Scenery scenery{};
    Living living{};
    std::vector<Stated<std::string>> flows{};
    std::vector<Stated<std::string>> scripts{};
    std::string game{};
    Node variables{};
    std::vector<Stated<combat::WeaponDef>> weapons{};
    std::vector<Stated<combat::MoveDef>> moves{};
    std::optional<Stated<StatedWaves>> waves{};
    std::string navigation{};
    std::string agent_type{};
    TableOrFile factions{};
    std::vector<Stated<Role>> agents{};

    std::vector<Stance> stances{}; ///< What `factions` says.

    void fields(auto& f) {
        f("level", level, Required{});
        world.fields(f);
        f("navmesh", navmesh);
        f("markers", markers);
        f("flight", flight);
        furnishing.fields(f);
        scenery.fields(f);
        living.fields(f);
        f("flows", flows);
        f("scripts", scripts);
        f("game", game);
        f("variables", variables);
        f("weapons", weapons);
        f("moves", moves);
        f("waves", waves);
        f("friendly_fire", world.combat.friendly_fire);
        f("navigation", navigation);
        f("agent_type", agent_type);
        f("factions", factions);
        f("agents", agents);
    }
};

/// Reads as much as it can, and reports every mistake that shows without opening another file.
Script read_script(const Node& root, Problems& problems);

} // namespace troupe::scenario
