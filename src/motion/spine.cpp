#include "spine.h"

namespace troupe::motion {
namespace {

constexpr float shortest_horizon = 8; // Metres.
constexpr float longest_horizon = 16;
constexpr float guessing_time = 3;     // Seconds for which a leader with no path is taken to go straight on.
constexpr float recent = 1.2f;         // Metres of trail that give its heading.
constexpr float wall_margin = 0.25f;   // Metres that a place keeps from the mesh's edge.
constexpr float tail_clearance = 0.4f; // Metres past a narrow point before the shape opens,
constexpr float opening_slope = 0.6f;  // and how fast it then does.
constexpr float min_rounding = 0.5f;   // Metres of spine on each side over which a bend is spread,
constexpr float rounding = 1.05f;      // and more for each metre aside, so that inner places just meet the corner.
constexpr int rounding_samples = 7;

// A leader grazes corners, and whoever aimed along such a trail would be caught on them.
Location off_walls(const NavMesh& mesh, const Location& place) {
    const std::optional<WallDistance> wall = mesh.nearest_wall(place, wall_margin);
    if (!wall) return place;
    const Vec2 push = wall->normal * (wall_margin - wall->distance);
    return walk_by(mesh, place, push * walk_by(mesh, place, push * 2).fraction).end;
}

} // namespace

void Spine::build(const LeaderTrail& trail, const Leading& leader, FormationExtent extent) {
    mesh_ = &leader.mesh;
    const float horizon = std::clamp(extent.length, shortest_horizon, longest_horizon);
    joints_.clear();
    has_walls_ = false;
    joints_.reserve(trail.crumbs.capacity() + static_cast<std::size_t>(4 * longest_horizon / crumb_stride));
    for (const Crumb& crumb : trail.crumbs) add(crumb);
    const Vec2 moved = metres_between(*mesh_, trail.crumbs.back().location, leader.location);
    if (!trail.was_on_link && !trail.is_parked && length(moved) > 1e-3f &&
        dot(normalized(moved), trail.heading) >= about_turn) {
        const Crumb& last = trail.crumbs.back();
        add({leader.location, mesh_->height(leader.location), last.left, last.right});
    }
    const Joint head = joints_.back();
    for (Joint& joint : joints_) {
        joint.at = joint.at - head.at;
        joint.along -= head.along;
    }
    first_way_ = joints_.size() > 1 ? normalized(joints_[1].at - joints_[0].at, trail.heading) : trail.heading;
    last_way_ = trail.heading;
    walk_left_ = infinity;
    certain_ = 0;
    if (trail.was_on_link) return;

    const Vec2 drift =
        leader.is_willing && trail.speed > 0 ? normalized(flat(leader.pose.velocity)) * trail.speed : Vec2{};
    const bool drifts_on = leader.path.empty() && !trail.is_parked && dot(drift, trail.heading) > 0;
    last_way_ = normalized((drifts_on ? drift : Vec2{}) - point(-recent), trail.heading);
    if (leader.path.empty()) {
        certain_ = leader.is_willing ? guessing_time * trail.speed : 0;
    } else {
        last_way_ = forecast_path(leader, horizon, extent.half_width);
        certain_ = joints_.back().along;
    }
    // Not right up to a wall, from where rays would find no room on either side.
    const Location end = joints_.back().crumb.location;
    const float free = std::max(walk_by(*mesh_, end, last_way_ * horizon).fraction * horizon - wall_margin, 0.0f);
    add_leg(walk_by(*mesh_, end, last_way_ * free).end.point, horizon, extent.half_width);
}

void Spine::add(const Crumb& crumb) {
    has_walls_ |= crumb.left < infinity || crumb.right < infinity;
    const Joint last = joints_.empty() ? Joint{crumb, {}, 0} : joints_.back();
    const Vec2 stride = crumb.is_landing ? Vec2{} : metres_between(*mesh_, last.crumb.location, crumb.location);
    joints_.push_back({crumb, last.at + stride, last.along + length(stride)});
}

// False if a wall or the horizon comes first. It glides along a wall that it only grazes, as the leader will.
bool Spine::add_leg(LatticePoint end, float horizon, float reach) {
    const auto unit = static_cast<float>(mesh_->lattice().unit);
    while (joints_.back().along < horizon) {
        const Location from = joints_.back().crumb.location;
        const Vec2 stride = clamp_length(end - from.point, crumb_stride / unit);
        if (length(stride) * unit < 0.01f) return true;
        const Location reached = mesh_->slide(from, from.point + stride);
        if (dot(reached.point - from.point, stride) < length_squared(stride) / 2) return false;
        add(survey_sides(*mesh_, reached, normalized(stride), reach));
    }
    return false;
}

// Returns the direction in which it ends.
Vec2 Spine::forecast_path(const Leading& leader, float horizon, float reach) {
    for (std::size_t i = 0; i < leader.path.size(); ++i) {
        if (i > 0 && !mesh_->is_straight(leader.path[i - 1], leader.path[i])) {
            joints_.back().crumb.left = joints_.back().crumb.right = 0; // A link is taken in single file.
            has_walls_ = true;
            break;
        }
        if (!add_leg(leader.path[i].point, horizon, reach)) break;
        if (i + 1 == leader.path.size()) walk_left_ = joints_.back().along;
    }
    return normalized(joints_.back().at - point(joints_.back().along - recent), last_way_);
}

std::size_t Spine::joint_before(float along) const {
    const auto after = std::ranges::upper_bound(joints_, along, {}, &Joint::along);
    return after == joints_.begin() ? 0 : static_cast<std::size_t>(after - joints_.begin()) - 1;
}

Vec2 Spine::point(float along) const {
    const std::size_t i = joint_before(along);
    const Joint& from = joints_[i];
    if (along < from.along) return from.at + first_way_ * (along - from.along);
    const Vec2 way = i + 1 < joints_.size() ? normalized(joints_[i + 1].at - from.at) : last_way_;
    return from.at + way * (along - from.along);
}

Spine::Spot Spine::spot(float along, float right) const {
    const float span = min_rounding + rounding * std::abs(right);
    Vec2 sum;
    for (int i = 0; i < rounding_samples; ++i)
        sum = sum + point(along + span * (static_cast<float>(2 * i + 1) / rounding_samples - 1));
    const Vec2 way = normalized(point(along + span) - point(along - span), last_way_);
    const Vec2 at = sum * (1.0f / rounding_samples) + right_of(way) * right;
    // From the very point of the spine, so that a place which a wall cuts short does not jump from joint to joint.
    const Joint& joint = joints_[joint_before(along)];
    const Location root = walk_by(*mesh_, joint.crumb.location, point(along) - joint.at).end;
    const Vec2 aside = at - joint.at - metres_between(*mesh_, joint.crumb.location, root);
    const WalkHit hit = walk_by(*mesh_, root, aside);
    const Location place =
        off_walls(*mesh_, hit.blocked ? walk_by(*mesh_, root, aside * (0.9f * hit.fraction)).end : hit.end);
    return {place, mesh_->position(place), at, way};
}

float Spine::squeeze(float along, float right, Funnel funnel) const {
    if (!has_walls_) return right;
    float most = std::abs(right);
    for (std::size_t i = joint_before(along - tail_clearance - most / opening_slope); i < joints_.size(); ++i) {
        const Joint& joint = joints_[i];
        const float ahead = joint.along - along;
        const float widening =
            std::max((ahead - funnel.mouth) * funnel.slope, (-ahead - tail_clearance) * opening_slope);
        if (joint.along > std::max(certain_, along) || (ahead > 0 && widening >= most)) break;
        const float room = right > 0 ? joint.crumb.right : joint.crumb.left;
        most = std::min(most, std::max(room - wall_margin, 0.0f) + std::max(widening, 0.0f));
    }
    return std::copysign(most, right);
}

Vec3 Spine::position(const Joint& joint) const {
    return mesh_->lattice().to_world(joint.crumb.location.point, joint.crumb.elevation);
}

const Spine::Joint& Spine::nearest(Vec3 point) const {
    return *std::ranges::min_element(joints_, {},
                                     [&](const Joint& one) { return length_squared(position(one) - point); });
}

} // namespace troupe::motion
