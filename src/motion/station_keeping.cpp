#include "station_keeping.h"

namespace troupe::motion {
namespace {

constexpr float course_lag = 0.3f;     // Of its foresight: the time in which it takes up a new course.
constexpr float min_haste = 0.8f;      // Metres a second by which it may outrun its place,
constexpr float haste = 0.4f;          // and more for each metre that it is out.
constexpr float creep = 0.25f;         // Metres a second at which it takes its last step.
constexpr float on_the_spot = 0.08f;   // Metres.
constexpr float near_enough = 0.4f;    // Metres out of place for which one that rests does not stir.
constexpr float crowded_out = 1.2f;    // Metres within which it settles if it cannot get nearer,
constexpr float shut_out = 4;          // or within which if others block it,
constexpr float settling_time = 1;     // in this many seconds.
constexpr float out_of_place = 1;      // Metres.
constexpr float by_the_wayside = 2.5f; // Metres from the spine within which one who is early waits.
constexpr float same_floor = 0.5f;     // Metres of height.

class StationKeeper {
public:
    StationKeeper(const March& march, Follower& follower, const Station& station)
        : march_(march),
          crowd_(march.crowd),
          follower_(follower),
          post_(station.post),
          outlook_(station.outlook),
          place_(station.place),
          pose_(crowd_.pose(follower.id)),
          here_(crowd_.location(follower.id)),
          error_(flat(place_.position - pose_.position)),
          metres_(distance(place_.position, pose_.position)),
          early_(-dot(error_, place_.way)),
          time_(foresight(march.speed, march.step)) {}

    float keep() {
        if (metres_ > out_of_place && bides_its_time()) return 0;
        if (has_no_ground()) {
            rest(0);
            return 0;
        }
        const bool is_in_view = sees(place_.position);
        march_.is_halted() ? close_up(is_in_view) : march_on(is_in_view);
        if (!is_in_view || early_ <= 0) return metres_;
        return std::max(std::abs(cross(place_.way, error_)) - early_, 0.0f);
    }

private:
    bool sees(Vec3 point) const { return has_straight_walk(crowd_, follower_.id, point); }

    void rest(float error) {
        if (!follower_.is_resting || !march_.is_halted()) crowd_.stand_by(follower_.id, lift(place_.way));
        follower_.is_resting = true;
        follower_.course = {};
        follower_.rest_error = error;
        follower_.seconds_held = 0;
    }

    void order(Vec3 goal, float speed) {
        follower_.is_resting = false;
        crowd_.keep_up(follower_.id,
                       {.goal = goal, .speed = speed, .tolerance = on_the_spot, .facing = lift(place_.way)});
    }

    void search_for(Vec3 goal, float speed) {
        follower_.course = flat(pose_.velocity);
        order(goal, speed);
    }

    // Towards a point in straight view, in a curve where there is room for one.
    void head_for(Vec3 goal, float speed) {
        const Vec2 to_goal = flat(goal - pose_.position);
        Vec2& course = follower_.course;
        course = course + (normalized(to_goal) * speed - course) * (march_.step / (course_lag * time_ + march_.step));
        const NavMesh& mesh = crowd_.mesh_of(follower_.id);
        const WalkHit hit = walk_by(mesh, *here_, normalized(course) * length(to_goal));
        order(hit.blocked ? goal : mesh.position(hit.end), length(course));
    }

    // Too slow a walk is a rest.
    void walk(Vec2 velocity) {
        const float least = std::min(march_.speed, 1.0f) * (follower_.is_resting ? 0.3f : 0.1f);
        if (length(velocity) <= least) {
            rest(0);
            return;
        }
        const NavMesh& mesh = crowd_.mesh_of(follower_.id);
        head_for(mesh.position(walk_by(mesh, *here_, velocity * time_).end), length(velocity));
    }

    float top_speed(float place_speed) const { return place_speed + min_haste + haste * metres_; }

    // The trail begins at a wall, short of its place. It stays as far from there as that is.
    bool has_no_ground() const {
        const float beyond = march_.spine.start() + post_.back;
        return beyond > near_enough && metres_ <= beyond + out_of_place;
    }

    // After an about-turn, say, it is further along than its place: it lets that come, and keeps out of the way.
    bool bides_its_time() {
        const Spine::Joint& joint = march_.spine.nearest(pose_.position);
        const Vec3 from_joint = pose_.position - march_.spine.position(joint);
        if (joint.along < out_of_place - post_.back || length(from_joint) > by_the_wayside + march_.length / 4)
            return false;
        if (post_.back < 0 || !sees(march_.spine.position(joint))) return false;
        const Vec2 way = march_.spine.spot(joint.along, 0).way;
        const float aside = cross(way, flat(from_joint));
        const bool shares_lane = std::abs(post_.right) < march_.clearance;
        if (joint.along > 0 && shares_lane && std::abs(aside) < march_.clearance && make_way(joint, way, aside))
            return true;
        if (march_.is_halted() || sees(place_.position)) return false;
        rest(0);
        return true;
    }

    bool make_way(const Spine::Joint& joint, Vec2 way, float aside) {
        const auto has_room = [&](float hand) {
            return (hand > 0 ? joint.crumb.right : joint.crumb.left) >= march_.clearance + on_the_spot;
        };
        const float near_hand = aside >= 0 ? 1.0f : -1.0f;
        const float hand = has_room(near_hand) ? near_hand : -near_hand;
        if (march_.wanted_speed == 0) {
            if (!has_room(hand)) rest(0);
            return !has_room(hand);
        }
        if (has_room(hand)) {
            walk(right_of(way) * ((hand * (march_.clearance + near_enough) - aside) / time_));
        } else {
            const float speed = march_.wanted_speed;
            search_for(march_.spine.spot(joint.along + out_of_place + speed * time_, 0).position, speed);
        }
        return true;
    }

    void march_on(bool is_in_view) {
        follower_.seconds_held = 0;
        const float along = march_.spine.advance(march_.speed * time_) - outlook_.back;
        const Spine::Spot aim = march_.spine.spot(along, outlook_.right);
        const Vec2 stride = aim.at - place_.at;
        const Vec2 to_aim = error_ + stride;
        const float speed = std::min(length(to_aim) / time_, top_speed(length(stride) / time_));
        if (is_in_view && follower_.is_resting && length(to_aim) < near_enough) return;
        const bool is_early = early_ > near_enough || (early_ > 0 && dot(to_aim, place_.way) < 0);
        if (is_in_view && is_early && early_ < march_.length + by_the_wayside) {
            walk(hanging_back(to_aim));
        } else if (const auto goal = sees(aim.position) ? aim.position : furthest_in_view(along)) {
            head_for(*goal, speed);
        } else {
            search_for(aim.position, metres_ > out_of_place ? top_speed(march_.speed) : std::max(speed, march_.speed));
        }
    }

    // A corner hides the point `along` the spine where its place will be: the last that it sees of the way there.
    std::optional<Vec3> furthest_in_view(float along) const {
        std::optional<Vec3> best;
        float share = 0.5f;
        for (const float change : {0.25f, 0.125f, 0.0625f, 0.0f}) {
            const float right = post_.right + (outlook_.right - post_.right) * share;
            const Vec3 point = march_.spine.spot((along + post_.back) * share - post_.back, right).position;
            const bool is_seen = sees(point);
            if (is_seen) best = point;
            share += is_seen ? change : -change;
        }
        return best;
    }

    // It never walks against the march, and moves into its lane only as its place draws level.
    Vec2 hanging_back(Vec2 to_aim) const {
        const float across = cross(place_.way, to_aim);
        const float leeway = std::clamp(early_ - near_enough, 0.0f, by_the_wayside);
        const float sideways = std::copysign(std::max(std::abs(across) - leeway, 0.0f), across);
        const Vec2 wanted = place_.way * std::max(dot(to_aim, place_.way), 0.0f) + right_of(place_.way) * sideways;
        return clamp_length(wanted * (1 / time_), march_.speed + min_haste);
    }

    void close_up(bool is_in_view) {
        // The leader is only held up, or on a link.
        if (march_.wanted_speed > 0 && is_in_view && early_ > 0) {
            rest(0);
            return;
        }
        const float own_speed = length(pose_.velocity);
        // One that is being pushed aside lets the other pass first.
        if (follower_.is_resting && (metres_ <= follower_.rest_error + near_enough || own_speed > creep)) return;
        const float speed = std::clamp(metres_ / time_, creep, top_speed(0));
        const bool gains = dot(flat(pose_.velocity), normalized(error_)) > creep / 2;
        const bool is_shut_out = march_.wanted_speed == 0 && metres_ <= shut_out && crowd_.is_blocked(follower_.id);
        const bool is_held = is_shut_out || (!gains && metres_ <= crowded_out);
        follower_.seconds_held = is_held ? follower_.seconds_held + march_.step : 0;
        // A short step back or sideways would only be two turns on the spot.
        const bool is_there =
            metres_ < (dot(normalized(error_), flat(pose_.facing)) > 0.5f ? on_the_spot : near_enough);
        if ((is_there && is_in_view) || follower_.seconds_held >= settling_time) {
            rest(is_there ? metres_ / 2 : metres_);
        } else if (is_in_view) {
            head_for(place_.position, speed);
        } else {
            search_for(place_.position, top_speed(0));
        }
    }

    const March& march_;
    Crowd& crowd_;
    Follower& follower_;
    Post post_;
    Post outlook_;
    const Spine::Spot& place_;
    Pose pose_;
    std::optional<Location> here_; // There is one whenever it sees anything.
    Vec2 error_;
    float metres_;
    float early_; // Metres by which it is ahead of its place.
    float time_;
};

} // namespace

bool has_straight_walk(const Crowd& crowd, EntityId walker, Vec3 point) {
    const std::optional<Location> here = crowd.location(walker);
    if (!here || !crowd.pose(walker).link.empty()) return false;
    const NavMesh& mesh = crowd.mesh_of(walker);
    const Vec3 missed = mesh.position(mesh.ray_cast(*here, point).end) - point;
    return length(flat(missed)) <= 0.02f && std::abs(missed.y) <= same_floor;
}

float keep_station(const March& march, Follower& follower, const Station& station) {
    return StationKeeper{march, follower, station}.keep();
}

} // namespace troupe::motion
