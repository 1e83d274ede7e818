#include "posts.h"

namespace troupe::motion {
namespace {

constexpr float elbow_room = 0.3f;    // Metres between two bodies side by side,
constexpr float file_room = 0.5f;     // and one behind the other.
constexpr float merging_width = 0.2f; // Metres less than that clearance at which two lanes have become one.
constexpr std::size_t minded_ranks = 16;
constexpr float diagonal = 0.7071f;
constexpr float post_lag = 0.3f;  // Seconds.
constexpr float half_stop = 1.2f; // Metres to drop back, for which a place goes at half the speed.
// Those who run leave longer gaps and merge more gradually, or they would dodge each other.
constexpr float brisk = 2; // Metres a second.
constexpr float greatest_haste = 2.5f;
constexpr float gap_growth = 0.3f;

// A follower drops back before it moves in.
constexpr Spine::Funnel moving_in{.mouth = 1.3f, .slope = 0.5f};
constexpr Spine::Funnel dropping_back{.mouth = 3.5f, .slope = 0.4f};

FormationPlace ideal_place(const FormationDef& def, std::size_t index, float spacing, float clearance) {
    const std::size_t pair = index / 2;
    const auto rank = static_cast<float>(pair + 1);
    const float hand = index % 2 == 0 ? -1.0f : 1.0f;
    switch (def.shape) {
    case Shape::column: return {0, static_cast<float>(index + 1) * spacing};
    case Shape::line: return {hand * rank * spacing, 0};
    case Shape::wedge: return {hand * rank * spacing * diagonal, rank * spacing * diagonal};
    case Shape::heel: return {hand * std::max(0.6f * spacing, clearance), (rank - 0.75f) * spacing};
    case Shape::custom: break;
    }
    if (index < def.places.size()) return def.places[index];
    const float rear = std::max(std::ranges::max(def.places, {}, &FormationPlace::back).back, 0.0f);
    return {0, rear + static_cast<float>(index + 1 - def.places.size()) * spacing};
}

float eased(float value, float target, float rate, float seconds) {
    if (std::abs(target - value) < 0.005f) return target;
    return value + std::clamp((target - value) / (post_lag + seconds), -rate, rate) * seconds;
}

// Dropping back is only walking more slowly, the more so for those who have further to drop, so that gaps open all
// along the file at once. Closing up takes speed that the follower may not have.
float rate_of_change(float drop, float speed) {
    return drop > 0 ? std::min(drop / (drop + half_stop) + 0.1f, 1.0f) * speed : std::max(0.35f * speed, 0.7f);
}

} // namespace

void FormationLayout::lay_out(const Formation& formation, const Crowd& crowd) {
    float radius = 0;
    for (const Follower& follower : formation.followers) radius = std::max(radius, crowd.def(follower.id).radius);
    const float touching = radius + std::max(radius, crowd.def(formation.leader).radius);
    clearance_ = touching + elbow_room;
    spacing_ = std::max(formation.def.spacing, clearance_);
    const float closest_file = std::min(spacing_, touching + file_room);
    haste_ = std::clamp(formation.trail.speed / brisk, 1.0f, greatest_haste);
    file_gap_ = closest_file * (1 + gap_growth * (haste_ - 1));

    places_.clear();
    for (std::uint32_t post = 0; post < formation.followers.size(); ++post) {
        FormationPlace ideal = ideal_place(formation.def, post, spacing_, clearance_);
        if (formation.is_mirrored) ideal.right = -ideal.right;
        places_.push_back({.post = post, .ideal = ideal});
    }
    std::ranges::sort(places_, {}, [](const Place& one) { return std::pair{std::abs(one.ideal.back), one.post}; });

    extent_ = {.half_width = clearance_};
    for (const Place& place : places_) {
        extent_.length =
            std::max(extent_.length + closest_file * (1 + gap_growth * (greatest_haste - 1)), place.ideal.back);
        extent_.half_width = std::max(extent_.half_width, std::abs(place.ideal.right));
    }
    extent_.length += 2 + extent_.half_width;
    extent_.half_width += elbow_room;
}

// Behind everyone whose lane it shares, or is about to. Places ahead of the leader make their own file, forwards.
float FormationLayout::depth_of(std::size_t rank, std::span<const Post> posts, Range<float> room) const {
    const Place& place = places_[rank];
    const float own = std::abs(place.ideal.back);
    const auto lane_of = [&](float right) { return std::clamp(right, room.min, room.max); };
    float depth = own;
    const auto keep_clear_of = [&](float ideal_right, float right, float its_depth) {
        const float soon = std::abs(lane_of(place.ideal.right) - lane_of(ideal_right));
        const float apart = std::min(soon, std::abs(posts[place.post].right - right));
        // Lanes that walls press together need more room than the shape's own, for they do not run straight.
        const float needed = std::clamp(std::abs(place.ideal.right - ideal_right), clearance_, clearance_ + elbow_room);
        const float overlap = std::clamp((needed - apart) / merging_width, 0.0f, 1.0f);
        depth = std::max(depth, own + (its_depth + file_gap_ - own) * overlap);
    };
    keep_clear_of(0, 0, 0);
    for (std::size_t before = rank - std::min(rank, minded_ranks); before < rank; ++before) {
        const Place& other = places_[before];
        const Post& post = posts[other.post];
        if ((other.ideal.back < 0) == (place.ideal.back < 0))
            keep_clear_of(other.ideal.right, post.right, std::max(other.depth, std::abs(post.back)));
    }
    return depth;
}

bool FormationLayout::move_posts(Formation& formation, const Spine& spine, float step) {
    const bool is_new = formation.posts.empty();
    formation.posts.resize(places_.size());
    const float speed = formation.trail.speed;
    const float time = foresight(speed, step);
    const float advance = spine.advance(speed * time);
    outlooks_.resize(places_.size());
    const Spine::Funnel inwards{moving_in.mouth * haste_, moving_in.slope / haste_};
    const Spine::Funnel backwards{dropping_back.mouth * haste_, dropping_back.slope / haste_};
    bool has_moved = is_new;
    for (std::size_t rank = 0; rank < places_.size(); ++rank) {
        Place& place = places_[rank];
        Post& post = formation.posts[place.post];
        const Post before = post;
        if (is_new) post.back = place.ideal.back;
        const float right = spine.squeeze(-post.back, place.ideal.right, inwards);
        // One that stands has no need to move in yet, and could not drop back to.
        const float sideways = std::max(0.7f * speed, std::abs(right) > std::abs(post.right) ? 0.5f : 0);
        post.right = is_new ? right : eased(post.right, right, sideways, step);
        const float width = std::abs(place.ideal.right) + 2 * clearance_;
        const Range room{spine.squeeze(-post.back, -width, backwards), spine.squeeze(-post.back, width, backwards)};
        place.depth = depth_of(rank, formation.posts, room);
        const float back = place.ideal.back < 0 ? -place.depth : place.depth;
        const float rate = rate_of_change(back - post.back, speed);
        post.back = is_new ? back : eased(post.back, back, rate, step);
        has_moved |= post != before;

        Post& outlook = outlooks_[place.post];
        outlook.back = eased(post.back, back, rate, time);
        const float midway = spine.squeeze((advance - outlook.back - post.back) / 2, place.ideal.right, inwards);
        const float narrowed = spine.squeeze(advance - outlook.back, midway, inwards);
        outlook.right = post.right + std::clamp(narrowed - post.right, -sideways * time, sideways * time);
    }
    return has_moved;
}

} // namespace troupe::motion
