#include "marshal.h"

namespace troupe::motion {
namespace {

constexpr float review_interval = 0.5f; // Seconds between exchanges of places, and between updates at ease.
constexpr int max_passes = 16;
constexpr float lopsided = 0.3f; // Metres.

constexpr float in_place = 0.1f; // Metres that a follower can lag before the leader slows,
constexpr float slowing = 0.35f; // by this share of its speed for each metre.
constexpr float full_pace = 0.995f;
constexpr float slowest_pace = 0.25f;  // Of the leader's speed.
constexpr float tolerable_pace = 0.5f; // One that holds the leader to less uses up its patience,
constexpr float straggling = 2.5f;     // as does one that lags by this many metres,
constexpr float indulgence = 0.25f;    // though only at this rate while it is getting on.
constexpr float back_within = 1;       // Metres.
constexpr float pace_lag = 0.4f;       // Seconds.

float speed_in_stance(const Crowd& crowd, EntityId walker, float wanted) {
    const WalkerDef& def = crowd.def(walker);
    return std::min(wanted, def.max_speed) * (crowd.pose(walker).stance == Stance::crouch ? def.crouch.speed : 1);
}

Leading leading_of(const Crowd& crowd, EntityId leader, const Location& location) {
    const bool has_order = has_goal(crowd.status(leader));
    // The path of one who follows in turn is only its next step.
    const bool has_plan = has_order && !crowd.is_keeping_up(leader);
    return {.mesh = crowd.mesh_of(leader),
            .location = location,
            .pose = crowd.pose(leader),
            .path = has_plan ? crowd.path(leader) : std::span<const Location>{},
            .is_willing = has_order || crowd.def(leader).host_driven};
}

// The share of its speed at which the leader lets a follower make up so many metres.
float pace_for(float lag, float top_speed, float leader_speed) {
    if (leader_speed <= 0) return 1;
    const float slack = in_place + std::max(top_speed - leader_speed, 0.0f);
    const float matched = std::clamp(top_speed / leader_speed, tolerable_pace, 1.0f);
    return std::max(matched * (1 - slowing * std::max(lag - slack, 0.0f)), slowest_pace);
}

float wanted_speed(const Formation& formation, const Crowd& crowd) {
    const EntityId leader = formation.leader;
    if (has_goal(crowd.status(leader))) return speed_in_stance(crowd, leader, crowd.order(leader).speed);
    return formation.trail.speed < March::min_speed ? 0 : formation.trail.speed;
}

// A place can also pass over one who is still stuck.
bool is_back(const March& march, const Follower& straggler, const Pose& pose, Vec3 place) {
    if (distance(pose.position, place) > back_within) return false;
    return march.is_halted() ? straggler.is_resting : length(pose.velocity) > tolerable_pace * march.speed;
}

} // namespace

void Marshal::march(Formation& formation, Crowd& crowd, const Clock& clock, std::pmr::vector<EntityId>& stragglers) {
    const std::optional<Location> location = crowd.location(formation.leader);
    if (formation.followers.empty() || !location) {
        for (const Follower& follower : formation.followers) crowd.stand_by(follower.id, {});
        formation.trail.crumbs.clear();
        formation.pace = 1;
        return;
    }
    // Its first path will tell which way the formation faces.
    if (formation.trail.crumbs.empty() && crowd.status(formation.leader) == MoveStatus::planning) return;

    const float step = clock.step();
    const Leading leader = leading_of(crowd, formation.leader, *location);
    const bool is_review_due =
        (clock.now + formation.leader.index) % std::max(clock.ticks(review_interval), Tick{1}) == 0;
    const bool leader_stirs = has_goal(crowd.status(formation.leader)) || leader.pose.velocity != Vec3{};
    if (formation.is_at_ease && !leader_stirs && !is_review_due && !formation.posts.empty()) return;

    layout_.lay_out(formation, crowd);
    if (formation.trail.follow(leader, layout_.extent(), step)) formation.posts.clear();
    const bool is_new = formation.posts.empty();
    if (is_new) begin_anew(formation, crowd, leader);
    spine_.build(formation.trail, leader, layout_.extent());
    const bool posts_have_moved = layout_.move_posts(formation, spine_, step);
    find_places(formation);
    if (is_new || is_review_due) exchange_places(formation, crowd, is_new);
    steer(formation,
          {.crowd = crowd,
           .spine = spine_,
           .speed = formation.trail.speed,
           .wanted_speed = wanted_speed(formation, crowd),
           .clearance = layout_.clearance(),
           .length = layout_.extent().length,
           .step = step},
          stragglers);
    formation.is_at_ease = !leader_stirs && !posts_have_moved && formation.trail.speed == 0 && formation.pace == 1 &&
                           std::ranges::all_of(formation.followers, &Follower::is_resting);
}

// Stragglers get the last places, so that the rest close ranks.
void Marshal::begin_anew(Formation& formation, const Crowd& crowd, const Leading& leader) {
    formation.trail.fit(leader.mesh, layout_.extent());
    auto& followers = formation.followers;
    std::size_t present = 0;
    float to_the_right = 0;
    for (std::size_t i = 0; i < followers.size(); ++i) {
        followers[i].rest_error = 0;
        followers[i].is_resting = false;
        if (followers[i].is_straggling) continue;
        to_the_right +=
            cross(formation.trail.heading, flat(crowd.pose(followers[i].id).position - leader.pose.position));
        std::swap(followers[i], followers[present++]);
    }
    if (present % 2 == 1 && std::abs(to_the_right) > lopsided) formation.is_mirrored = to_the_right > 0;
    if (formation.def.shape == Shape::custom) formation.is_mirrored = false;
    layout_.lay_out(formation, crowd);
}

void Marshal::find_places(const Formation& formation) {
    places_.clear();
    for (const Post& post : formation.posts) places_.push_back(spine_.spot(-post.back, post.right));
}

// Two whose ways would cross lower the sum of their squared distances by changing places. They must gain enough, so
// that they do not change back.
void Marshal::exchange_places(Formation& formation, const Crowd& crowd, bool is_new) {
    auto& followers = formation.followers;
    positions_.clear();
    for (const Follower& follower : followers) positions_.push_back(crowd.pose(follower.id).position);
    const float min_gain = square(layout_.spacing()) * (is_new ? 0.02f : 0.3f);
    const auto is_worth_it = [&](std::size_t a, std::size_t b) {
        const Vec3 first = places_[a].position;
        const Vec3 second = places_[b].position;
        const Vec3 apart = positions_[a] - positions_[b];
        const Vec3 way = lift(formation.trail.heading);
        // Metres along the way count half: they are made up without crossing anyone's lane.
        const float gain = 2 * dot(apart, second - first) - dot(apart, way) * dot(second - first, way);
        if (gain <= min_gain) return false;
        if (followers[a].is_straggling != followers[b].is_straggling) return false;
        return is_new ||
               (has_straight_walk(crowd, followers[a].id, second) && has_straight_walk(crowd, followers[b].id, first));
    };
    bool has_changed = true;
    for (int pass = 0; pass < max_passes && std::exchange(has_changed, false); ++pass) {
        for (std::size_t a = 0; a < followers.size(); ++a) {
            for (std::size_t b = a + 1; b < followers.size(); ++b) {
                if (!is_worth_it(a, b)) continue;
                std::swap(followers[a], followers[b]);
                std::swap(positions_[a], positions_[b]);
                followers[a].rest_error = followers[b].rest_error = 0;
                has_changed = true;
            }
        }
    }
}

void Marshal::steer(Formation& formation, const March& march, std::pmr::vector<EntityId>& stragglers) {
    // Then those who stand are waiting their turn.
    const bool is_crossing = std::ranges::any_of(
        formation.followers, [&](const Follower& follower) { return !march.crowd.pose(follower.id).link.empty(); });
    float pace = 1;
    bool ranks_have_changed = false;
    for (std::size_t i = 0; i < formation.followers.size(); ++i) {
        Follower& follower = formation.followers[i];
        const float lag = keep_station(march, follower, {formation.posts[i], layout_.outlook(i), places_[i]});
        const Pose pose = march.crowd.pose(follower.id);
        if (follower.is_straggling) {
            follower.is_straggling = !is_back(march, follower, pose, places_[i].position);
            ranks_have_changed |= !follower.is_straggling;
            continue;
        }
        const float its_pace = pace_for(lag, speed_in_stance(march.crowd, follower.id, infinity), march.wanted_speed);
        if (formation.def.patience > 0) pace = std::min(pace, its_pace);
        if (its_pace >= tolerable_pace && lag <= straggling) {
            follower.seconds_late = std::max(follower.seconds_late - march.step, 0.0f);
        } else if (march.wanted_speed > 0) {
            const bool is_getting_on = is_crossing || length(pose.velocity) > slowest_pace * march.wanted_speed;
            follower.seconds_late += march.step * (is_getting_on ? indulgence : 1);
        }
        if (follower.seconds_late <= formation.def.patience) continue;
        follower = {.id = follower.id, .is_straggling = true};
        stragglers.push_back(follower.id);
        ranks_have_changed = true;
    }
    formation.pace += (pace - formation.pace) * march.step / (pace_lag + march.step);
    if (pace == 1 && formation.pace > full_pace) formation.pace = 1;
    if (ranks_have_changed) formation.posts.clear();
}

} // namespace troupe::motion
