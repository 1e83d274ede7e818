// The `[waves]` table.
#pragma once

#include "table_reader.h"

#include <troupe/world/waves.h>

namespace troupe::scenario {

struct Script;

struct StatedWaves {
    WavePlan plan{};
    Stated<std::string> types{}; ///< A CSV file.
    std::optional<Stated<Volume>> grid{};
    float spacing = 4;

    void fields(auto& f) {
        plan.fields(f);
        f("grid", grid);
        f("spacing", spacing, Range{0.5f, 1e4f});
        f("types", types, Required{});
        f("stats", plan.roster.stats, Required{});
        f("archetypes", plan.roster.archetypes);
        f("traits", plan.roster.traits);
        f("targets", plan.roster.targets);
        f("carriers", plan.roster.carriers);
        f("effects", plan.roster.effects);
        f("max_points", plan.roster.max_points, Range{1, 100});
    }
};

/// Reads the table of types into a script's waves, if it has any, and checks all that needs no level. Returns that
/// table's path.
std::optional<std::string> read_waves(Script& script, const Node& root, Problems& problems);
/// With its markers and its grid resolved.
std::optional<WavePlan> place_waves(const Script& script, const Node& root, const NavMesh& mesh, Problems& problems);

} // namespace troupe::scenario
