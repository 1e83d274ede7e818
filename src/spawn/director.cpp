#include <troupe/core/validate.h>
#include <troupe/spawn/director.h>

#include <algorithm>
#include <utility>

namespace troupe::spawn {

Result<void> Director::check(const WavesDef& def) {
    if (def.points.empty()) return Error{"waves need at least one point at which to rise"};
    if (def.last > 0 && def.last < def.first) return Error{"the last wave comes before the first"};
    return validate(def);
}

WaveNews Director::step(const WavesDef& def, const Generator& generator, const Clock& clock, Arena& arena) {
    std::erase_if(alive_, [&](AgentId agent) { return !arena.is_alive(agent); });
    const auto has_more = [&] { return points_left_ > 0 || awaits_boss_; };
    if (is_running_ && !has_more() && alive_.empty()) {
        is_running_ = false;
        next_ = clock.now + clock.ticks(def.pause);
        return {.has_ended = true};
    }
    const bool starts = !is_running_ && !is_over(def) && clock.now >= next_;
    if (starts) start(def, generator);
    // With no interval, a step still tries no more than there are points.
    for (std::size_t tries = 0; tries < def.points.size() && has_more() && clock.now >= next_; ++tries) {
        if (def.max_alive && std::cmp_greater_equal(alive_.size(), *def.max_alive)) break;
        const std::optional<Vec3> point = pick_point(def, arena);
        if (!point) return {.has_started = starts, .is_held_up = true};
        if (!raise_one(def, generator, *point, arena)) break;
        next_ = clock.now + clock.ticks(def.interval);
    }
    return {.has_started = starts};
}

void Director::start(const WavesDef& def, const Generator& generator) {
    constexpr double rounding = 1e-6; // A whole budget can come out a hair short.
    const bool is_first = wave_ == 0;
    const auto grow = [&] { budget_ = std::min(budget_ * def.growth + def.increment, largest_budget); };
    if (is_first) budget_ = def.budget;
    for (; wave_ + 1 < def.first; ++wave_) grow();
    if (!is_first) grow();
    points_left_ = static_cast<int>(budget_ + rounding);
    if (def.archetype_lasts == 0) archetype_.reset();
    if (def.archetype_lasts > 0 && (is_first || wave_ % def.archetype_lasts == 0)) {
        constexpr int max_tries = 64; // There may be only one.
        const std::optional<std::uint32_t> last = archetype_;
        for (int tries = 0; tries < max_tries && archetype_ == last; ++tries)
            archetype_ = generator.roll_archetype(random_);
    }
    ++wave_;
    awaits_boss_ = has_boss_ = def.boss_every > 0 && wave_ % def.boss_every == 0;
    is_running_ = true;
}

void Director::count_in(AgentId agent) {
    if (std::ranges::count(alive_, agent) == 0) alive_.push_back(agent);
}

// Each free one is as likely as any other.
std::optional<Vec3> Director::pick_point(const WavesDef& def, const Arena& arena) {
    std::optional<Vec3> chosen;
    std::uint32_t free = 0;
    for (const Vec3 point : def.points) {
        if (arena.is_free(point) && random_.below(++free) == 0) chosen = point;
    }
    return chosen;
}

bool Director::raise_one(const WavesDef& def, const Generator& generator, Vec3 point, Arena& arena) {
    const bool is_boss = awaits_boss_ && points_left_ <= std::ceil(budget_ * (1 - def.boss_after));
    const Wish wish = is_boss ? Wish{.archetype = archetype_, .type = def.boss_type} : Wish{archetype_, points_left_};
    Rising rising{wave_, point, generator.roll(random_, wish), is_boss};
    if (rising.is_boss) rising.individual.points = 0;
    for (std::size_t stat = 0; stat < rising.individual.stats.size() && rising.is_boss; ++stat)
        rising.individual.stats[stat] *= generator.def().stats[stat].boss;
    const AgentId agent = arena.spawn(rising);
    if (!agent) return false;
    alive_.push_back(agent);
    points_left_ -= rising.individual.points;
    awaits_boss_ = awaits_boss_ && !is_boss;
    return true;
}

} // namespace troupe::spawn
