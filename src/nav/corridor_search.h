// A* over the polygons of a mesh.
#pragma once

#include "mesh.h"

#include <memory_resource>
#include <vector>

namespace troupe::nav {

/// An edge that a path crosses, with its ends as the walker sees them.
struct Gate {
    LatticePoint left{};
    LatticePoint right{};
    PolygonId beyond = PolygonId::none;
};

class CorridorSearch {
public:
    CorridorSearch(const Mesh& mesh, std::pmr::memory_resource* memory);

    /// Both places must be on one island. The gates are valid until the next search.
    std::span<const Gate> find(const Location& from, const Location& to);
    /// Polygons that the last search visited.
    std::uint32_t work() const { return work_; }

private:
    struct Node {
        PolygonId polygon;
        std::uint32_t parent;
        Vec2 entry; // Lattice units from the start.
        float cost;
        std::uint16_t parent_edge;
        bool closed;
    };
    struct Slot {
        std::uint32_t search = 0; // Slots of earlier searches count as empty, so nothing needs clearing.
        std::uint32_t node = 0;
    };

    void reset();
    std::uint32_t node_for(PolygonId polygon);
    Slot& slot_for(PolygonId polygon);
    void expand(std::uint32_t index, LatticePoint start, Vec2 goal);
    std::span<const Gate> trace_back(std::uint32_t index);

    const Mesh* mesh_;
    std::pmr::vector<Node> nodes_;
    std::pmr::vector<Slot> slots_;
    std::pmr::vector<std::uint64_t> open_; // A heap of estimate and node, which orders ties the same everywhere.
    std::pmr::vector<Gate> gates_;
    std::uint32_t search_ = 0;
    std::uint32_t work_ = 0;
};

} // namespace troupe::nav
