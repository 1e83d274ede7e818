// Labels what is connected, from the tiles' parts and the links.
#include "edit/editing.h"

#include <troupe/core/detail/disjoint_sets.h>

#include <utility>

namespace troupe::nav {
namespace {

class Labeller {
public:
    explicit Labeller(const Mesh& mesh) : mesh_(mesh), topology_(mesh.ground->topology), parts_(topology_.parts) {
        islands_.first_part = topology_.first_part;
    }

    Islands label() && {
        number_by_size(join_parts());
        find_exits();
        find_unloaded_rims();
        return std::move(islands_);
    }

private:
    std::uint32_t part_at(const Location& place) const {
        return islands_.first_part[mesh_.grid.tile_of(place.polygon)] + mesh_.face(place.polygon).part();
    }
    bool is_open(std::uint32_t part) const { return !has(mesh_.closed, parts_[part].area); }

    std::vector<std::uint32_t> join_parts() const {
        DisjointSets sets{parts_.size()};
        for (std::uint32_t tile = 0; tile < mesh_.tiles.size(); ++tile) {
            for (const Touch& touch : topology_.touches_of(tile)) {
                const std::uint32_t own = islands_.first_part[tile] + touch.part;
                const std::uint32_t other = islands_.first_part[touch.other_tile] + touch.other_part;
                if (is_open(own) && is_open(other)) sets.join(own, other);
            }
        }
        for (const LinkEnd& end : mesh_.link_ends) {
            if (end.leads_in && end.leads_out) sets.join(part_at(end.here), part_at(end.there));
        }
        return sets.labels();
    }

    void number_by_size(std::vector<std::uint32_t> labels) {
        std::vector<double> sizes;
        std::vector<std::uint32_t> largest_first;
        for (std::uint32_t part = 0; part < parts_.size(); ++part) {
            if (labels[part] == sizes.size()) {
                sizes.push_back(0);
                if (is_open(part)) largest_first.push_back(labels[part]);
            }
            sizes[labels[part]] += parts_[part].size;
        }
        std::ranges::sort(largest_first, {}, [&](std::uint32_t label) { return std::pair{-sizes[label], label}; });
        std::vector<std::uint32_t> rank(sizes.size(), no_island);
        for (const std::uint32_t label : largest_first) {
            rank[label] = static_cast<std::uint32_t>(islands_.sizes.size());
            islands_.sizes.push_back(sizes[label]);
        }
        for (std::uint32_t& label : labels) label = rank[label];
        islands_.of_part = std::move(labels);
    }

    void find_exits() {
        auto& exits = islands_.exits;
        for (const LinkEnd& end : mesh_.link_ends) {
            if (end.leads_in) continue;
            const std::pair exit{islands_.of_part[part_at(end.here)], islands_.of_part[part_at(end.there)]};
            if (exit.first != exit.second) exits.push_back(exit);
        }
        std::ranges::sort(exits);
        exits.erase(std::ranges::unique(exits).begin(), exits.end());
    }

    void find_unloaded_rims() {
        islands_.meets_unloaded.resize(islands_.sizes.size());
        const auto mark = [&](std::uint32_t part) {
            if (is_open(part)) islands_.meets_unloaded[islands_.of_part[part]] = true;
        };
        for (std::uint32_t tile = 0; tile < mesh_.tiles.size(); ++tile) {
            for (int side = 0; side < square_sides && !mesh_.ground->slots[tile].is_loaded; ++side) {
                const auto next = mesh_.grid.beyond(tile, side);
                if (!next) continue;
                for (std::uint32_t part = 0; part < topology_.parts_of(*next).size(); ++part) {
                    if (topology_.parts_of(*next)[part].reaches(opposite(side)))
                        mark(islands_.first_part[*next] + part);
                }
            }
        }
        for (const auto& link : mesh_.ground->links) {
            if (!link->def.open || has(mesh_.closed, link->area)) continue;
            for (const Link::Crossing& crossing : link->crossings) {
                const Location& found = crossing.from.polygon != PolygonId::none ? crossing.from : crossing.to;
                if (crossing.awaits_tile && found.polygon != PolygonId::none) mark(part_at(found));
            }
        }
    }

    const Mesh& mesh_;
    const Topology& topology_;
    std::span<const Part> parts_;
    Islands islands_;
};

} // namespace

Islands label_islands(const Mesh& mesh) { return Labeller{mesh}.label(); }

} // namespace troupe::nav
