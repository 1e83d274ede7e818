// Turns the leaps along a tile's walls into a few edge links.
#include "ledges.h"

#include <fmt/core.h>

#include <charconv>
#include <utility>

namespace troupe::bake {
namespace {

/// Leaps from neighbouring stations, whose starts lie on one straight line and whose ends on another.
using Run = std::vector<Leap>;

class Linker {
public:
    Linker(LeapFinder& finder, const NavMesh& mesh, const Grid& grid)
        : finder_(finder), mesh_(mesh), stride_(stride_of(grid)) {}

    /// Takes the outcome of each station in turn.
    void add(const std::optional<Leap>& leap) {
        if (!leap || !continues_run(*leap)) end_run();
        if (leap) run_.push_back(*leap);
    }
    void end_run() {
        if (!run_.empty()) runs_.push_back(std::exchange(run_, {}));
    }

    /// The longest runs come first, and make short ones beside them needless.
    void finish(std::string_view area, TilePlace place, std::vector<LinkDef>& links) const {
        std::vector<std::pair<std::ptrdiff_t, std::size_t>> order;
        order.reserve(runs_.size());
        for (std::size_t i = 0; i < runs_.size(); ++i) order.emplace_back(-std::ssize(runs_[i]), i);
        std::ranges::sort(order);
        std::vector<Leap> kept;
        int count = 0;
        for (const auto& entry : order) {
            const Run& run = runs_[entry.second];
            const auto is_served = [&](const Leap& leap) {
                return std::ranges::any_of(kept, [&](const Leap& other) { return stands_in_for(other, leap); });
            };
            if (std::ranges::all_of(run, is_served)) continue;
            kept.insert(kept.end(), run.begin(), run.end());
            links.push_back(link_of(run, area, fmt::format("{} {}.{}.{}", area, place.column, place.row, ++count)));
        }
    }

private:
    /// Whether an edge link from the run's first leap to this one would pass close to all between them.
    bool continues_run(const Leap& leap) const {
        if (run_.empty()) return true;
        if (leap.two_way != run_.back().two_way || !finder_.is_near(run_.back().to, leap.to, 3 * stride_)) return false;
        const Vec3 from = mesh_.position(run_.front().from);
        const Vec3 to = mesh_.position(run_.front().to);
        const Vec3 from_edge = mesh_.position(leap.from) - from;
        const Vec3 to_edge = mesh_.position(leap.to) - to;
        return std::ranges::all_of(run_, [&](const Leap& between) {
            const Vec3 start = mesh_.position(between.from);
            const float share = dot(start - from, from_edge) / length_squared(from_edge);
            return distance(start, from + from_edge * share) < 0.6f * stride_ &&
                   distance(mesh_.position(between.to), to + to_edge * share) < 0.6f * stride_;
        });
    }

    bool stands_in_for(const Leap& leap, const Leap& other) const {
        const auto joins = [&](const Location& from, const Location& to) {
            return finder_.is_near(from, other.from, 5 * stride_) && finder_.is_near(to, other.to, 5 * stride_);
        };
        return leap.two_way ? joins(leap.from, leap.to) || joins(leap.to, leap.from)
                            : !other.two_way && joins(leap.from, leap.to);
    }

    LinkDef link_of(const Run& run, std::string_view area, std::string name) const {
        LinkDef link{.name = std::move(name),
                     .from = mesh_.position(run.front().from),
                     .to = mesh_.position(run.front().to),
                     .two_way = run.front().two_way,
                     .area = std::string{area},
                     .reach = stride_};
        if (run.size() > 1) {
            link.from_end = mesh_.position(run.back().from);
            link.to_end = mesh_.position(run.back().to);
        }
        return link;
    }

    LeapFinder& finder_;
    const NavMesh& mesh_;
    float stride_;
    Run run_;
    std::vector<Run> runs_;
};

} // namespace

std::vector<LinkDef> find_links(LeapFinder& finder, const NavMesh& mesh, std::span<const Rim> rims, TilePlace place,
                                const Grid& grid) {
    Linker drops{finder, mesh, grid};
    Linker jumps{finder, mesh, grid};
    finder.enter(place);
    for (const Rim& rim : rims) {
        for (const Station& station : rim.stations) {
            drops.add(finder.drop_from(station));
            jumps.add(finder.jump_from(station));
        }
        drops.end_run();
        jumps.end_run();
    }
    std::vector<LinkDef> links;
    drops.finish(drop_area, place, links);
    jumps.finish(jump_area, place, links);
    return links;
}

std::optional<TilePlace> origin_of(const LinkDef& link) {
    if ((link.area != drop_area && link.area != jump_area) || !link.name.starts_with(link.area)) return std::nullopt;
    const char* at = link.name.data() + link.area.size();
    const char* end = link.name.data() + link.name.size();
    const auto read = [&](char before, std::int32_t& number) {
        if (at == end || *at != before) return false;
        const auto [stop, failure] = std::from_chars(at + 1, end, number);
        at = stop;
        return failure == std::errc{};
    };
    TilePlace place;
    std::int32_t number = 0;
    const bool is_found = read(' ', place.column) && read('.', place.row) && read('.', number) && at == end;
    return is_found ? std::optional{place} : std::nullopt;
}

} // namespace troupe::bake
