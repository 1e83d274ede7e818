#include "corridor_search.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace troupe::nav {
namespace {

constexpr std::size_t initial_nodes = 4096;

// The point of an edge that makes the way from `from` to `goal` shortest. Measuring there, and not at the edge's
// middle, keeps large polygons from bending the search.
Vec2 best_crossing(Vec2 a, Vec2 b, Vec2 from, Vec2 goal) {
    const Vec2 run = b - a;
    const float from_depth = std::abs(cross(run, from - a));
    const float goal_depth = std::abs(cross(run, goal - a));
    const float share = from_depth > 0 ? from_depth / (from_depth + goal_depth) : 0;
    const float along_edge = dot(from + (goal - from) * share - a, run) / length_squared(run);
    return a + run * std::clamp(along_edge, 0.0f, 1.0f);
}

} // namespace

CorridorSearch::CorridorSearch(const Mesh& mesh, std::pmr::memory_resource* memory)
    : mesh_(&mesh), nodes_(memory), slots_(2 * initial_nodes, memory), open_(memory), gates_(memory) {
    nodes_.reserve(initial_nodes);
    open_.reserve(initial_nodes);
    gates_.reserve(initial_nodes / 4);
}

std::span<const Gate> CorridorSearch::find(const Location& from, const Location& to) {
    reset();
    const Vec2 goal = to.point - from.point;
    nodes_[node_for(from.polygon)].cost = 0;
    open_.push_back(0);
    while (!open_.empty()) {
        std::ranges::pop_heap(open_, std::greater{});
        const auto index = static_cast<std::uint32_t>(open_.back());
        open_.pop_back();
        if (nodes_[index].closed) continue;
        ++work_;
        if (nodes_[index].polygon == to.polygon) return trace_back(index);
        expand(index, from.point, goal);
    }
    return {};
}

void CorridorSearch::reset() {
    if (++search_ == 0) {
        std::ranges::fill(slots_, Slot{});
        search_ = 1;
    }
    nodes_.clear();
    open_.clear();
    gates_.clear();
    work_ = 0;
}

CorridorSearch::Slot& CorridorSearch::slot_for(PolygonId polygon) {
    const std::size_t mask = slots_.size() - 1;
    // Polygons of one tile get slots side by side, which keeps a local search in few cache lines.
    const std::size_t tile_hash = mesh_->grid.tile_of(polygon) * 0x9e3779b1U >> 8;
    for (std::size_t at = tile_hash + mesh_->grid.index_in_tile(polygon), step = 0;; at += step += 37) {
        Slot& slot = slots_[at & mask];
        if (slot.search != search_ || nodes_[slot.node].polygon == polygon) return slot;
    }
}

std::uint32_t CorridorSearch::node_for(PolygonId polygon) {
    if (2 * nodes_.size() >= slots_.size()) {
        slots_.assign(2 * slots_.size(), Slot{});
        for (std::uint32_t index = 0; index < nodes_.size(); ++index)
            slot_for(nodes_[index].polygon) = {search_, index};
    }
    Slot& slot = slot_for(polygon);
    if (slot.search != search_) {
        slot = {search_, static_cast<std::uint32_t>(nodes_.size())};
        nodes_.push_back({polygon, 0, {}, infinity, 0, false});
    }
    return slot.node;
}

void CorridorSearch::expand(std::uint32_t index, LatticePoint start, Vec2 goal) {
    nodes_[index].closed = true;
    const Node node = nodes_[index];
    const PolygonId came_from = nodes_[node.parent].polygon;
    const Face face = mesh_->face(node.polygon);
    for (int edge = 0; edge < face.sides(); ++edge) {
        const PolygonId beyond = face.beyond(edge);
        if (beyond == PolygonId::none || beyond == came_from) continue;
        const std::uint32_t next_index = node_for(beyond);
        Node& next = nodes_[next_index];
        if (next.closed) continue;
        const Vec2 entry =
            best_crossing(face.point(edge) - start, face.point(face.next(edge)) - start, node.entry, goal);
        const float cost = node.cost + length(entry - node.entry);
        const float estimate = cost + length(goal - entry);
        if (estimate >= next.cost + length(goal - next.entry)) continue;
        next = {beyond, index, entry, cost, static_cast<std::uint16_t>(edge), false};
        // The bits of positive floats sort like their values.
        open_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(estimate)} << 32 | next_index);
        std::ranges::push_heap(open_, std::greater{});
    }
}

std::span<const Gate> CorridorSearch::trace_back(std::uint32_t index) {
    for (; index != 0; index = nodes_[index].parent) {
        const Node& node = nodes_[index];
        const Face face = mesh_->face(nodes_[node.parent].polygon);
        gates_.push_back({face.point(node.parent_edge), face.point(face.next(node.parent_edge)), node.polygon});
    }
    std::ranges::reverse(gates_);
    return gates_;
}

} // namespace troupe::nav
