// What a page and a recording are told once: the level, and each behaviour.
#pragma once

#include "shared.h"

#include <troupe/inspect/presentation.h>

namespace troupe::inspect {

struct NodeSheet {
    std::uint32_t id = 0; ///< It outlasts edits of the file that leave the node's name, or else its place, alone.
    std::string type{};
    std::string label{};
    std::string ports{};
    std::string kind{};
    int parent = -1;
    std::string file{};
    int line = 0;
    std::vector<std::uint32_t> watches{}; ///< Keys.
    std::vector<std::string> inputs{};
    std::vector<std::string> outputs{};

    void fields(auto& f) {
        f("id", id);
        f("type", type);
        f("label", label);
        f("ports", ports);
        f("kind", kind);
        f("parent", parent);
        f("file", file);
        f("line", line);
        f("watches", watches);
        f("inputs", inputs);
        f("outputs", outputs);
    }
};

struct KeySheet {
    std::string name{};
    std::string type{};
    std::vector<std::string> choices{};

    void fields(auto& f) {
        f("name", name);
        f("type", type);
        f("choices", choices);
    }
};

struct TreeSheet {
    std::string id{}; ///< A hash of the rest.
    std::string name{};
    bool is_flow_graph = false;
    std::vector<NodeSheet> nodes{};
    std::vector<KeySheet> keys{};
    std::vector<brain::WireView> wires{};

    void fields(auto& f) {
        f("id", id);
        f("name", name);
        f("is_flow_graph", is_flow_graph);
        f("nodes", nodes);
        f("keys", keys);
        f("wires", wires);
    }
};

TreeSheet sheet_of(const brain::Tree& tree);

struct Stage {
    std::string title{};
    std::string game{};
    int tick_rate = 30;
    bool has_player = false;
    bool has_calendar = false; ///< The hour matters: there are routines, or nights.
    bool has_nights = false;
    std::vector<std::string> phases{};
    std::vector<combat::WeaponDef> weapons{};
    std::vector<Marker> markers{};
    std::vector<std::string> materials{};
    // These are too large for the list of fields.
    Shared<Geometry> geometry{}; ///< Null if there is only the navmesh.
    std::vector<std::uint16_t> material_of{};

    void fields(auto& f) {
        f("title", title);
        f("game", game);
        f("tick_rate", tick_rate, Range{1, 1000});
        f("has_player", has_player);
        f("has_calendar", has_calendar);
        f("has_nights", has_nights);
        f("phases", phases);
        f("weapons", weapons);
        f("markers", markers);
        f("materials", materials);
    }
};

Stage stage_of(World& world, const Presentation& presentation);

} // namespace troupe::inspect
