// Whether an agent at one spot of a wall can drop off it, or jump across what lies beyond. The level is sounded at
// steps straight out from the wall, and the body's way to the first ground that is found must be clear.
#include "leaps.h"

namespace troupe::bake {
namespace {

constexpr float graze = 0.02f; ///< Metres by which the body may brush a floor or a ceiling.
constexpr float slim = 0.95f;  ///< The share of its radius that it needs at the sides.
constexpr std::uint32_t max_walking_work = 400;

// Metres between the ends of a leap, seen from above. Each end is a radius from its edge.
float shortest_drop(const Grid& grid) { return 2.5f * stride_of(grid); }
float longest_drop(const Grid& grid) { return shortest_drop(grid) + std::max(grid.agent.height / 3, stride_of(grid)); }
float longest_jump(const BakeDef& def, const Grid& grid) { return def.jump + 2 * grid.agent.radius + grid.cell; }

/// A leap is needless if the walk is no longer than this.
float tolerable_walk(float run, const AgentSize& agent) { return 2 * (run + agent.height); }

/// True for exactly one of two opposite directions. The dividing line is one that walls seldom follow.
bool is_leading(Vec2 direction) { return dot(direction, Vec2{0.8137f, 0.5813f}) > 0; }

} // namespace

float leap_reach(const BakeDef& def, const Grid& grid) {
    const float run = std::max(longest_drop(grid), longest_jump(def, grid)) + stride_of(grid);
    return run + tolerable_walk(run, grid.agent) / 2 + 5 * stride_of(grid);
}

LeapFinder::LeapFinder(const TiledLevel& level, const BakeDef& def, const NavMesh& mesh, const Scenery& scenery)
    : level_(level),
      def_(def),
      agent_(def.agent),
      mesh_(mesh),
      scenery_(scenery),
      stride_(stride_of(level.grid())),
      step_(stride_ / 2),
      knee_(std::min(agent_.climb + graze, agent_.height / 2)),
      paths_(mesh) {}

void LeapFinder::enter(TilePlace place) {
    const Grid& grid = level_.grid();
    const double margin = leap_reach(def_, grid) / grid.cell;
    const double size = grid.tile_cells;
    const GridPoint min{place.column * size - margin, place.row * size - margin};
    const GridPoint max{(place.column + 1) * size + margin, (place.row + 1) * size + margin};
    bans_.clear();
    for (const Ban& ban : level_.bans()) {
        if (ban.prism.may_meet(min, max)) bans_.push_back(&ban);
    }
}

std::optional<Leap> LeapFinder::drop_from(const Station& station) {
    if (def_.drop <= agent_.climb || !is_open_ahead(station)) return std::nullopt;
    const Grid& grid = level_.grid();
    for (int i = 0; i <= round_down((longest_drop(grid) - shortest_drop(grid)) / step_ + rounding); ++i) {
        const Sounding sounding = sound(station, shortest_drop(grid) + static_cast<float>(i) * step_, def_.drop);
        const auto ground = sounding.depth > agent_.climb + rounding ? ground_at(sounding) : std::nullopt;
        if (!ground) continue;
        if (!can_move(station.position, sounding.over) || is_banned(station.position, sounding.over, false)) break;
        if (!can_fall(sounding.over, mesh_.position(*ground), station.outward)) continue;
        if (!saves_walking(station.location, *ground)) break;
        return Leap{station.location, *ground};
    }
    return std::nullopt;
}

std::optional<Leap> LeapFinder::jump_from(const Station& station) {
    const auto landing = def_.jump > 0 ? landing_beyond_gap(station) : std::nullopt;
    if (!landing) return std::nullopt;
    const bool two_way = station.position.y - landing->position.y <= agent_.climb + rounding;
    if (two_way && !is_leading(station.outward) && is_leading(landing->outward)) {
        const auto back = landing_beyond_gap(*landing);
        if (back && distance(back->position, station.position) < 3 * stride_) return std::nullopt;
    }
    if (!saves_walking(station.location, landing->location)) return std::nullopt;
    return Leap{station.location, landing->location, two_way};
}

std::optional<Station> LeapFinder::landing_beyond_gap(const Station& station) const {
    if (!is_open_ahead(station)) return std::nullopt;
    const float longest = longest_jump(def_, level_.grid());
    const float lowest = std::max(agent_.climb, agent_.height / 2);
    float gap_depth = 0;
    for (int i = 1; i <= round_up(longest / step_); ++i) {
        const Sounding sounding = sound(station, static_cast<float>(i) * step_, lowest + agent_.climb + graze);
        gap_depth = std::max(gap_depth, sounding.depth);
        const bool is_past_gap = gap_depth > std::max(sounding.depth, 0.0f) + agent_.climb + rounding;
        const auto ground = is_past_gap && sounding.depth <= lowest ? ground_at(sounding) : std::nullopt;
        if (!ground) continue;
        const WalkHit rim = mesh_.ray_cast(*ground, station.location.point);
        if (!rim.blocked) break;
        const Vec3 to = mesh_.position(rim.end);
        const float run = length(flat(to - station.position));
        if (run < step_ || run > longest || !can_move(station.position, to) || is_banned(station.position, to, true))
            break;
        return Station{rim.end, to, -rim.normal};
    }
    return std::nullopt;
}

LeapFinder::Sounding LeapFinder::sound(const Station& station, float run, float deepest) const {
    const Vec3 over = station.position + lift(station.outward * run);
    const float above = agent_.climb + graze;
    const float below = deepest + graze;
    return {over, scenery_.cast(over + Vec3{0, above, 0}, over - Vec3{0, below, 0}) * (above + below) - above};
}

/// Only ground that is right at the surface that was sounded, and not beside it.
std::optional<Location> LeapFinder::ground_at(const Sounding& sounding) const {
    if (sounding.depth == infinity) return std::nullopt;
    const Vec3 surface = sounding.over - Vec3{0, sounding.depth, 0};
    const auto ground = mesh_.locate(surface, agent_.climb + step_);
    return ground && length(flat(mesh_.position(*ground) - surface)) < step_ / 8 ? ground : std::nullopt;
}

/// One ray rules out most walls.
bool LeapFinder::is_open_ahead(const Station& station) const {
    const Vec3 chest = station.position + Vec3{0, std::max(agent_.height / 2, agent_.climb + graze), 0};
    return !scenery_.blocks(chest, chest + lift(station.outward * (2 * stride_)));
}

bool LeapFinder::can_move(Vec3 from, Vec3 to) const {
    return !scenery_.blocks({from, to, slim * stride_, knee_, agent_.height - graze});
}

bool LeapFinder::can_fall(Vec3 from, Vec3 to, Vec2 ahead) const {
    const Vec3 half = lift(ahead * (slim * stride_));
    return !scenery_.blocks({to - half, to + half, slim * stride_, knee_, from.y - to.y + agent_.height - graze}) &&
           !is_banned(from, to, false);
}

/// `keeps_dry`: even water that could be waded is in the way.
bool LeapFinder::is_banned(Vec3 feet, bool keeps_dry) const {
    const Grid& grid = level_.grid();
    const Vec3 origin = grid.lattice.origin;
    const GridPoint point{(double{feet.x} - origin.x) / grid.cell, (double{feet.z} - origin.z) / grid.cell};
    return std::ranges::any_of(bans_, [&](const Ban* ban) {
        const float height = feet.y - origin.y;
        const float highest = ban->is_water && keeps_dry ? ban->prism.top() - graze : ban->highest;
        return height > ban->lowest && height <= highest &&
               length(ban->prism.offset_of(point)) * grid.cell < 0.7f * stride_;
    });
}

bool LeapFinder::is_banned(Vec3 from, Vec3 to, bool keeps_dry) const {
    const int steps = bans_.empty() ? 0 : round_up(distance(from, to) / step_);
    for (int i = 0; i < steps; ++i) {
        if (is_banned(from + (to - from) * (static_cast<float>(i) / static_cast<float>(steps)), keeps_dry)) return true;
    }
    return false;
}

bool LeapFinder::saves_walking(const Location& from, const Location& to) {
    return !is_near(from, to, tolerable_walk(length(flat(mesh_.position(to) - mesh_.position(from))), agent_));
}

/// The exact search looks no further than a short walk leads, so the answer does not depend on distant tiles.
bool LeapFinder::is_near(const Location& from, const Location& to, float metres) {
    if (length(from.point - to.point) * mesh_.lattice().unit > metres || mesh_.island(from) != mesh_.island(to))
        return false;
    if (mesh_.is_straight(from, to)) return true;
    const Path walk = paths_.find(from, to, {.shortest = true, .budget = max_walking_work});
    return walk.status == PathStatus::complete && walk.length() <= metres;
}

} // namespace troupe::bake
