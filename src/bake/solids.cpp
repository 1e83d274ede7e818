// Finds the closed bodies in a triangle soup, so that no floor is baked inside them.
#include "solids.h"

#include "grid.h"

#include <troupe/core/detail/disjoint_sets.h>
#include <troupe/core/random.h>

#include <bit>
#include <map>

namespace troupe::bake {
namespace {

std::uint64_t hash_of(Vec3 point) {
    // Adding zero turns -0 into 0.
    const auto bits = [](float value) { return std::uint64_t{std::bit_cast<std::uint32_t>(value + 0.0f)}; };
    return Random{Random{bits(point.x) << 32 | bits(point.z)}.next() + bits(point.y)}.next();
}

/// A number that changes its sign with the edge's direction, so that a watertight shell's edges sum to zero.
std::uint64_t edge_term(std::uint64_t from, std::uint64_t to) { return from * (to >> 17) - to * (from >> 17); }

class Shells {
public:
    explicit Shells(const Geometry& geometry)
        : geometry_(geometry), sets_(geometry.vertices.size()), sums_(geometry.vertices.size()) {
        for (std::size_t first = 0; first < geometry.indices.size(); first += 3) {
            const std::uint32_t* corner = &geometry.indices[first];
            const std::uint64_t a = hash_of(geometry.vertices[corner[0]]);
            const std::uint64_t b = hash_of(geometry.vertices[corner[1]]);
            const std::uint64_t c = hash_of(geometry.vertices[corner[2]]);
            join(corner[0], corner[1]);
            join(corner[0], corner[2]);
            sums_[shell_of(corner[0])] += edge_term(a, b) + edge_term(b, c) + edge_term(c, a);
        }
    }

    /// Joins open shells where their vertices coincide: exporters split a body along its sharp edges. Closed ones are
    /// left alone, or a box would be lost by touching the floor's corner.
    void weld_open() {
        std::vector<std::uint32_t> open;
        for (std::uint32_t vertex = 0; vertex < sums_.size(); ++vertex) {
            if (!is_closed(vertex)) open.push_back(vertex);
        }
        std::vector<std::uint32_t> table(std::bit_ceil(2 * open.size() + 1), none);
        const std::size_t mask = table.size() - 1;
        for (const std::uint32_t vertex : open) {
            const Vec3 point = geometry_.vertices[vertex];
            std::size_t slot = hash_of(point) & mask;
            while (table[slot] != none && geometry_.vertices[table[slot]] != point) slot = (slot + 1) & mask;
            if (table[slot] == none) table[slot] = vertex;
            join(table[slot], vertex);
        }
    }

    std::uint32_t shell_of(std::uint32_t vertex) { return sets_.find(vertex); }
    bool is_closed(std::uint32_t vertex) { return sums_[shell_of(vertex)] == 0; }

private:
    void join(std::uint32_t a, std::uint32_t b) {
        a = shell_of(a);
        b = shell_of(b);
        if (a != b) sums_[sets_.join(a, b)] = sums_[a] + sums_[b];
    }

    const Geometry& geometry_;
    DisjointSets sets_;
    std::vector<std::uint64_t> sums_;
};

/// The closed shell that reaches all six sides of the level, or `none`.
std::uint32_t enclosing_shell(const Geometry& geometry, const Bounds& bounds, Shells& shells) {
    std::map<std::uint32_t, Bounds> reach;
    for (const std::uint32_t vertex : geometry.indices) {
        const Vec3 point = geometry.vertices[vertex];
        const bool on_a_side = point.x == bounds.min.x || point.y == bounds.min.y || point.z == bounds.min.z ||
                               point.x == bounds.max.x || point.y == bounds.max.y || point.z == bounds.max.z;
        if (on_a_side && shells.is_closed(vertex)) reach[shells.shell_of(vertex)].include(point);
    }
    for (const auto& [shell, box] : reach) {
        if (box.min == bounds.min && box.max == bounds.max) return shell;
    }
    return none;
}

} // namespace

std::vector<bool> closed_triangles(const Geometry& geometry, const Bounds& bounds) {
    Shells shells{geometry};
    shells.weld_open();
    const std::uint32_t sky = enclosing_shell(geometry, bounds, shells);
    std::vector<bool> closed(geometry.triangle_count());
    for (std::size_t triangle = 0; triangle < closed.size(); ++triangle) {
        const std::uint32_t vertex = geometry.indices[3 * triangle];
        closed[triangle] = shells.is_closed(vertex) && shells.shell_of(vertex) != sky;
    }
    return closed;
}

} // namespace troupe::bake
