// The tables of a living world: the calendar, routines, deeds, smart objects with their kinds, and relations.
#pragma once

#include "table_reader.h"

#include <troupe/brain/registry.h>
#include <troupe/world/world.h>

namespace troupe::scenario {

struct StatedKind {
    std::string name{};
    Node behaviors{}; ///< From names to files, or to tables with a `file` and a `capacity`.
    std::vector<society::PlaceDef> places{};

    void fields(auto& f) {
        f("name", name, Required{});
        f("behaviors", behaviors);
        f("places", places);
    }
};

struct StatedObject {
    society::ObjectDef def{};
    std::optional<Spot> position{};
    std::optional<Direction> facing{};
    Node relations{};

    void fields(auto& f) {
        f("name", def.name, Required{});
        f("kind", def.kind, Required{});
        f("position", position);
        f("facing", facing);
        f("radius", def.radius, Range{0.0f, 1e6f});
        f("inside", def.inside);
        f("link", def.link);
        f("relations", relations);
    }
};

struct Living {
    society::CalendarDef calendar{};
    std::vector<Stated<society::RoutineDef>> routines{};
    std::vector<Stated<society::DeedDef>> deeds{};
    std::vector<Stated<StatedKind>> kinds{};
    std::vector<Stated<StatedObject>> objects{};

    void fields(auto& f) {
        f("calendar", calendar);
        f("routines", routines);
        f("deeds", deeds);
        f("kinds", kinds);
        f("objects", objects);
    }

    /// Compiles the kinds' behaviours. It needs no level.
    society::Customs customs(const brain::Registry& nodes, Problems& problems) const;
    /// Resolves markers.
    void place(const NavMesh& mesh, Problems& problems);
    /// The objects, but not their relations, which can lead to agents.
    void add_objects(World& world, Problems& problems) const;
    void relate_objects(World& world, Problems& problems) const;
};

/// From a table such as `{ home = "hut", friend = ["a", "b"], threat = { to = "wolf", value = 3 } }`.
std::vector<Stated<TemplateRelation>> read_relations(const Node& table, Problems& problems);
/// False, and an error, if one leads to nothing.
bool relate(World& world, EntityId from, std::span<const Stated<TemplateRelation>> relations, Problems& problems);

} // namespace troupe::scenario
