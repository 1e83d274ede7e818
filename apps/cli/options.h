// What the command line asks for. An empty path is a file that was not asked for.
#pragma once

#include "batch/sweep.h"

#include <troupe/bake/flight.h>
#include <troupe/exchange/writers.h>
#include <troupe/nav/path.h>
#include <troupe/scenario/map.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace troupe::cli {

struct CommonOptions {
    int threads = 0; ///< 0: one for each core.
    bool json = false;
};

struct FlightOptions {
    bool wanted = false;
    std::optional<float> ceiling;

    /// The radius and the cell are given by the same options as for walking.
    bake::FlightDef def(const scenario::MapDef& map) const {
        return {map.bake.agent.radius, map.bake.cell, ceiling.value_or(bake::FlightDef{}.ceiling)};
    }
};

struct BakeOptions : CommonOptions {
    std::string level;
    std::string output;
    std::string split; ///< A folder.
    int block = 4;     ///< Tiles along the side of each of its files.
    std::optional<Vec3> why;
    std::string picture;
    scenario::MapDef map;
    FlightOptions flight;
};

struct PathOptions : CommonOptions {
    std::string map_file;
    Vec3 from;
    Vec3 to;
    std::string queries; ///< If given, `from` and `to` are not.
    troupe::PathOptions search;
    ProfileDef profile;             ///< With more than a name, it is added to the mesh.
    std::vector<std::string> tiles; ///< Files to stream in.
    std::string picture;
    scenario::MapDef map;
    FlightOptions flight;
};

struct ExportOptions : CommonOptions {
    std::string map_file;
    std::string output;
    std::optional<exchange::ModelFormat> format; ///< None for a `.nav` file.
    bool solids = false;
    scenario::MapDef map;
};

/// Whom a person plays in a scenario that is no game.
enum class Visitor : std::uint8_t { none, neutral, hostile };

constexpr auto enum_names(Visitor /*visitor*/) { return std::array<std::string_view, 3>{"none", "neutral", "hostile"}; }

/// How a scenario's world begins.
struct MatchOptions : CommonOptions {
    std::string scenario;
    std::optional<std::uint64_t> seed;
    std::vector<std::string> overrides;
    std::string load;
    Visitor visitor = Visitor::none;
};

struct RecordedOptions : MatchOptions {
    std::string record;
    int detail = 128; ///< Agents whose minds it keeps.
};

struct ServingOptions {
    int port = 0;
    bool no_open = false;
};

struct PlayOptions : RecordedOptions {
    ServingOptions serving;
};

struct EditOptions : MatchOptions {
    std::string file; ///< What the editor opens. It may be the scenario itself.
    ServingOptions serving;
};

struct ViewOptions : CommonOptions {
    std::string file;
    ServingOptions serving;
};

struct SimOptions : RecordedOptions {
    double seconds = 60;
    std::string events;
    std::string tracks;
    std::string picture;
    std::string save;
    std::string describe; ///< An entity's name.
    bool watch = false;
};

struct QueryOptions : MatchOptions {
    std::string query;
    std::string agent; ///< Empty: the first.
    double seconds = 0;
    int rows = 20;
    std::string picture;
};

struct TreeOptions : CommonOptions {
    std::string file;
    int ticks = 10;
    int tick_rate = 30;
    std::uint32_t seed = 1;
    std::string stubs;
    std::vector<std::string> keys; ///< Each is KEY=VALUE.
    std::string picture;
};

struct PlanOptions : CommonOptions {
    std::string file;
};

struct NodesOptions {
    std::vector<std::string> scripts;
    bool groot = false;
    std::string output;
};

struct CheckOptions : CommonOptions {
    std::vector<std::string> files;
    std::vector<std::string> overrides;
    scenario::MapDef map;
    FlightOptions flight;
};

struct NewOptions : CommonOptions {
    std::string folder;
    std::string level;
    scenario::MapDef map;
};

struct BatchOptions : MatchOptions {
    int runs = 0; ///< Of each combination.
    double seconds = 60;
    ParameterSweep sweep;
    Shard shard;
    std::string output;
};

struct ReportOptions : CommonOptions {
    std::vector<std::string> files;
    std::string output;
};

} // namespace troupe::cli
