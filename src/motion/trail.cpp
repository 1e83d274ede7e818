#include "trail.h"

namespace troupe::motion {
namespace {

constexpr float speed_lag = 0.15f;    // Seconds.
constexpr float leap = 3;             // Metres from its last crumb at which a leader has lost its trail.
constexpr float shuffle = 0.9f;       // Metres that it can step back, or be pushed, and keep its heading.
constexpr float walking_speed = 0.1f; // Metres a second.
constexpr float straight_on = 0.7f;   // A cosine.
constexpr float fastest = 1000;

std::size_t crumbs_for(FormationExtent extent) { return static_cast<std::size_t>(extent.length / crumb_stride) + 2; }

} // namespace

Crumb survey_sides(const NavMesh& mesh, const Location& location, Vec2 way, float reach) {
    const auto room = [&](float hand) {
        const WalkHit hit = walk_by(mesh, location, right_of(way) * (hand * reach));
        return hit.blocked ? std::max(hit.fraction, 0.0f) * reach : infinity;
    };
    return {.location = location, .elevation = mesh.height(location), .left = room(-1), .right = room(1)};
}

Vec2 Leading::intent() const {
    for (const Location& waypoint : path) {
        const Vec2 ahead = metres_between(mesh, location, waypoint);
        if (length(ahead) > crumb_stride) return normalized(ahead);
    }
    return {};
}

bool LeaderTrail::follow(const Leading& leader, FormationExtent extent, float step) {
    keep_on_mesh(leader.mesh);
    const bool is_on_link = !leader.pose.link.empty();
    const Vec2 velocity = clamp_length(flat(leader.pose.velocity), fastest / 2);
    if (is_on_link && !crumbs.empty()) crumbs.back().left = crumbs.back().right = 0;
    if (was_on_link && !is_on_link && !crumbs.empty()) {
        lay({.location = leader.location, .elevation = leader.mesh.height(leader.location), .is_landing = true},
            extent);
        heading = normalized(leader.intent(), flat(leader.pose.facing));
    }
    was_on_link = is_on_link;

    const std::optional<Vec2> way = fresh_start(leader, step);
    if (way) {
        heading = *way;
        speed = 0;
        is_parked = false;
        crumbs.assign(1, {.location = leader.location, .elevation = leader.mesh.height(leader.location)});
    } else if (!is_on_link) {
        extend(leader, extent);
    }
    if (way || mesh_version != leader.mesh.fingerprint()) fit(leader.mesh, extent);

    const bool advances =
        leader.is_willing && !is_on_link && !is_parked && dot(normalized(velocity), heading) >= about_turn;
    speed += ((advances ? length(velocity) : 0) - speed) * step / (speed_lag + step);
    if (speed < 1e-3f) speed = 0;
    const bool has_halted = speed < walking_speed && (length(velocity) < walking_speed || !leader.is_willing);
    if (has_halted && leader.path.empty() && !is_on_link && !is_parked) park(leader, extent);
    return way.has_value();
}

// The heading with which the trail must begin anew, if it must.
std::optional<Vec2> LeaderTrail::fresh_start(const Leading& leader, float step) const {
    const Vec2 velocity = flat(leader.pose.velocity);
    const Vec2 motion = length(velocity) > walking_speed ? normalized(velocity) : Vec2{};
    const Vec2 intent = leader.intent();
    const Vec2 best_guess = normalized(intent, normalized(motion, normalized(flat(leader.pose.facing), heading)));
    if (crumbs.empty()) return best_guess;
    if (was_on_link) return std::nullopt;
    const Vec2 moved = metres_between(leader.mesh, crumbs.back().location, leader.location);
    const float climbed = leader.mesh.height(leader.location) - crumbs.back().elevation;
    if (length(lift(moved, climbed)) > leap + length(velocity) * step) return best_guess;
    if (leader.path.empty()) {
        const bool has_gone_back = length(moved) >= shuffle && dot(normalized(moved), heading) < about_turn;
        return has_gone_back ? std::optional{normalized(moved)} : std::nullopt;
    }
    // Its path alone turns as sharply round the end of a wall, and its motion alone when it gives way.
    const bool turns_about = dot(intent, heading) < about_turn && dot(motion, heading) < about_turn;
    return turns_about ? std::optional{intent} : std::nullopt;
}

void LeaderTrail::extend(const Leading& leader, FormationExtent extent) {
    const Vec2 moved = metres_between(leader.mesh, crumbs.back().location, leader.location);
    const Vec2 way = normalized(moved);
    const bool walks_on = leader.is_willing && dot(way, heading) > straight_on;
    if (!leader.path.empty() || length(moved) >= (walks_on ? crumb_stride / 2 : shuffle)) is_parked = false;
    if (is_parked || length(moved) < crumb_stride || dot(way, heading) < about_turn) return;
    // One who gives way steps aside and back, and will go on as it meant to.
    if (length(moved) < shuffle && dot(way, leader.intent()) < about_turn) return;
    heading = way;
    lay(survey_sides(leader.mesh, leader.location, way, extent.half_width), extent);
}

void LeaderTrail::park(const Leading& leader, FormationExtent extent) {
    is_parked = true;
    const Vec2 moved = metres_between(leader.mesh, crumbs.back().location, leader.location);
    if (moved == Vec2{} || dot(normalized(moved), heading) < about_turn) return;
    if (length(moved) < crumb_stride / 2 && !crumbs.back().is_landing) crumbs.pop_back();
    lay(survey_sides(leader.mesh, leader.location, heading, extent.half_width), extent);
}

void LeaderTrail::lay(const Crumb& crumb, FormationExtent extent) {
    const std::size_t kept = std::min(crumbs.size(), crumbs_for(extent) - 1);
    crumbs.erase(crumbs.begin(), crumbs.end() - static_cast<std::ptrdiff_t>(kept));
    crumbs.push_back(crumb);
}

void LeaderTrail::fit(const NavMesh& mesh, FormationExtent extent) {
    mesh_version = mesh.fingerprint();
    crumbs.reserve(crumbs_for(extent));
    const auto way_at = [&](std::size_t i) {
        if (i + 1 == crumbs.size() || crumbs[i + 1].is_landing) return heading;
        return normalized(metres_between(mesh, crumbs[i].location, crumbs[i + 1].location), heading);
    };
    while (crumbs.size() < crumbs_for(extent) && !crumbs.front().is_landing) {
        const Location from = crumbs.front().location;
        const Vec2 back = way_at(0) * static_cast<float>(-crumb_stride / mesh.lattice().unit);
        const Location reached = mesh.slide(from, from.point + back);
        if (length(metres_between(mesh, from, reached)) < crumb_stride / 2) break;
        crumbs.insert(crumbs.begin(), {.location = reached});
    }
    for (std::size_t i = 0; i < crumbs.size(); ++i) {
        const bool is_at_link = crumbs[i].is_landing || (i + 1 < crumbs.size() && crumbs[i + 1].is_landing);
        if (!is_at_link) crumbs[i] = survey_sides(mesh, crumbs[i].location, way_at(i), extent.half_width);
    }
}

// The mesh can have changed, or the leader's profile, or the crumbs come from a save.
void LeaderTrail::keep_on_mesh(const NavMesh& mesh) {
    constexpr float near = 0.2f;
    for (Crumb& crumb : crumbs) {
        if (mesh.holds(crumb.location) && std::abs(mesh.height(crumb.location) - crumb.elevation) < near) continue;
        const Vec3 position = mesh.lattice().to_world(crumb.location.point, crumb.elevation);
        crumb.location = mesh.locate(position, near).value_or(Location{});
    }
    std::erase_if(crumbs, [](const Crumb& crumb) { return crumb.location.polygon == PolygonId::none; });
}

} // namespace troupe::motion
