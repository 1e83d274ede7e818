// From a definition to a volume: checks the tree, links its boxes and labels the islands.
#include "space.h"

#include <troupe/core/archive.h>
#include <troupe/core/detail/disjoint_sets.h>
#include <troupe/core/validate.h>

#include <numeric>

namespace troupe {
namespace nav::flight {
namespace {

constexpr std::size_t max_nodes = std::size_t{1} << 28;
/// Crossed slabs touch a number of times that is the square of their own. Baked trees need a tenth of this.
constexpr std::size_t max_touches_a_node = 32;

using Link = std::pair<std::uint32_t, std::uint32_t>;

class TreeReader {
public:
    TreeReader(const FlightVolumeDef& def, Space& space) : def_(&def), space_(&space) {}

    Result<void> read() {
        if (def_->nodes.size() > max_nodes) return Error{"the tree has too many nodes"};
        space_->nodes.clear();
        space_->nodes.reserve(def_->nodes.size());
        if (!read_node(space_->bounds, 0)) return Error{std::string{fault_}};
        if (space_->nodes.size() < def_->nodes.size() || planes_read_ < def_->planes.size())
            return Error{"there are nodes or planes after the end of the tree"};
        return {};
    }

private:
    bool fail(std::string_view fault) {
        fault_ = fault;
        return false;
    }

    bool read_node(const Box& box, int depth) {
        const std::size_t at = space_->nodes.size();
        if (at == def_->nodes.size()) return fail("the tree has too few nodes");
        if (depth > FlightVolumeDef::max_depth) return fail("the tree is too deep");
        Node node{.kind = def_->nodes[at]};
        if (node.kind > FlightNode::blocked) return fail("a node is of no known kind");
        if (node.kind == FlightNode::free) {
            node.index = static_cast<std::uint32_t>(space_->boxes.size());
            space_->boxes.push_back(box);
        }
        space_->nodes.push_back(node);
        if (!node.is_cut()) return true;

        if (planes_read_ == def_->planes.size()) return fail("the tree has too few planes");
        const std::uint16_t plane = def_->planes[planes_read_++];
        if (plane <= box.min[node.axis()] || plane >= box.max[node.axis()]) return fail("a cut misses its box");
        if (!read_node(box.below(node.axis(), plane), depth + 1)) return false;
        space_->nodes[at] = {static_cast<std::uint32_t>(space_->nodes.size()), plane, node.kind};
        return read_node(box.above(node.axis(), plane), depth + 1);
    }

    const FlightVolumeDef* def_;
    Space* space_;
    std::size_t planes_read_ = 0;
    std::string_view fault_;
};

/// Finds the boxes that share a face. Any two lie on either side of one cut, so each cut matches its two parts.
class Linker {
public:
    explicit Linker(const Space& space)
        : nodes_(space.nodes), budget_(std::min(max_touches_a_node * space.nodes.size() + 100'000, 4 * max_nodes)) {
        link_under(0, space.bounds);
    }

    bool gave_up() const { return budget_ == 0; }
    std::vector<Link>& links() { return links_; }

private:
    void link_under(std::uint32_t at, const Box& box) {
        const Node node = nodes_[at];
        if (!node.is_cut()) return;
        match(at + 1, node.index, node.axis(), box);
        link_under(at + 1, box.below(node.axis(), node.plane));
        link_under(node.index, box.above(node.axis(), node.plane));
    }

    /// Links the leaves under `low` to those under `high`, where they meet across `axis` within `face`.
    void match(std::uint32_t low, std::uint32_t high, int axis, const Box& face) {
        while (nodes_[low].axis() == axis) low = nodes_[low].index;
        while (nodes_[high].axis() == axis) ++high;
        if (gave_up()) return;
        const bool splits_low = nodes_[low].is_cut();
        const std::uint32_t at = splits_low ? low : high;
        const Node node = nodes_[at];
        if (nodes_[low].kind == FlightNode::blocked || nodes_[high].kind == FlightNode::blocked) {
            --budget_;
        } else if (!node.is_cut()) {
            --budget_;
            links_.emplace_back(nodes_[low].index, nodes_[high].index);
        } else {
            const auto descend = [&](std::uint32_t part, const Box& within) {
                match(splits_low ? part : low, splits_low ? high : part, axis, within);
            };
            if (face.min[node.axis()] < node.plane) descend(at + 1, face.below(node.axis(), node.plane));
            if (face.max[node.axis()] > node.plane) descend(node.index, face.above(node.axis(), node.plane));
        }
    }

    std::span<const Node> nodes_;
    std::size_t budget_;
    std::vector<Link> links_;
};

/// Numbers the islands by size. The boxes of scraps get `none`.
void label_islands(Space& space, std::span<const Link> links) {
    DisjointSets sets{space.boxes.size()};
    for (const auto& [a, b] : links) sets.join(a, b);
    space.island_of = sets.labels();
    std::vector<Island> found;
    for (std::size_t i = 0; i < space.boxes.size(); ++i) {
        const Box& box = space.boxes[i];
        if (space.island_of[i] == found.size()) found.push_back({box});
        Island& island = found[space.island_of[i]];
        island.cells += box.cells();
        for (int axis = 0; axis < 3; ++axis) {
            island.bounds.min[axis] = std::min(island.bounds.min[axis], box.min[axis]);
            island.bounds.max[axis] = std::max(island.bounds.max[axis], box.max[axis]);
        }
    }
    std::vector<std::uint32_t> order(found.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](std::uint32_t label) { return std::pair{~found[label].cells, label}; });
    std::vector<std::uint32_t> numbers(found.size(), none);
    for (const std::uint32_t label : order) {
        if (!space.islands.empty() && found[label].cells < FlightVolumeDef::min_island_cells) break;
        numbers[label] = static_cast<std::uint32_t>(space.islands.size());
        space.islands.push_back(found[label]);
    }
    for (std::uint32_t& island : space.island_of) island = numbers[island];
}

void drop_scraps(Space& space, std::vector<Link>& links) {
    std::erase_if(links, [&](Link link) { return space.island_of[link.first] == none; });
    std::vector<std::uint32_t> moved_to(space.boxes.size());
    std::uint32_t kept = 0;
    for (Node& node : space.nodes) {
        if (node.kind != FlightNode::free) continue;
        if (space.island_of[node.index] == none) {
            node = {};
            continue;
        }
        space.boxes[kept] = space.boxes[node.index];
        space.island_of[kept] = space.island_of[node.index];
        moved_to[node.index] = kept;
        node.index = kept++;
    }
    space.boxes.resize(kept);
    space.boxes.shrink_to_fit();
    space.island_of.resize(kept);
    for (Link& link : links) link = {moved_to[link.first], moved_to[link.second]};
}

void store_links(Space& space, std::span<const Link> links) {
    space.first_link.assign(space.boxes.size() + 1, 0);
    for (const auto& [a, b] : links) {
        ++space.first_link[a];
        ++space.first_link[b];
    }
    std::partial_sum(space.first_link.begin(), space.first_link.end(), space.first_link.begin());
    space.links.resize(2 * links.size());
    for (const auto& [a, b] : links) {
        space.links[--space.first_link[a]] = b;
        space.links[--space.first_link[b]] = a;
    }
}

FlightStats measure(const Space& space) {
    const auto bytes = [](const auto&... lists) { return (std::span{lists}.size_bytes() + ...); };
    FlightStats stats{.boxes = space.boxes.size(),
                      .islands = space.islands.size(),
                      .memory = sizeof space + bytes(space.nodes, space.boxes, space.island_of, space.first_link,
                                                     space.links, space.islands),
                      .bounds = space.to_world(space.bounds)};
    for (const Island& island : space.islands)
        stats.volume += static_cast<double>(island.cells) * space.cell * space.cell * space.cell;
    return stats;
}

} // namespace

FlightVolumeDef Space::to_def() const {
    FlightVolumeDef def{.origin = origin, .cell = cell, .radius = radius, .size = bounds.max};
    def.nodes.reserve(nodes.size());
    def.planes.reserve(nodes.size() / 2);
    for (const Node node : nodes) {
        def.nodes.push_back(node.kind);
        if (node.is_cut()) def.planes.push_back(node.plane);
    }
    return def;
}

} // namespace nav::flight

Result<FlightVolume> FlightVolume::build(const FlightVolumeDef& def) {
    using namespace nav::flight;
    if (const auto valid = validate(def); !valid) return valid.error();
    if (std::ranges::min(def.size) == 0) return Error{"the grid has no cells"};
    auto space = std::make_shared<Space>();
    space->origin = def.origin;
    space->cell = def.cell;
    space->radius = def.radius;
    space->bounds = {.max = def.size};
    if (const auto read = TreeReader{def, *space}.read(); !read) return read.error();

    Linker linker{*space};
    if (linker.gave_up()) return Error{"the boxes touch one another too often"};
    label_islands(*space, linker.links());
    drop_scraps(*space, linker.links());
    store_links(*space, linker.links());
    space->stats = measure(*space);
    space->fingerprint = hash_fields(space->to_def());
    return FlightVolume{std::move(space)};
}

} // namespace troupe
