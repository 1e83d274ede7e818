// Waves of generated individuals, on a budget that grows. docs/spawning.md is the manual.
#pragma once

#include <troupe/core/ids.h>
#include <troupe/spawn/generator.h>

namespace troupe::spawn {

struct WavesDef {
    std::vector<Vec3> points{};
    double budget = 20;
    double growth = 1.2;
    double increment = 10;
    int first = 1;
    int last = 0;
    int boss_every = 10;
    float boss_after = 0;
    std::string boss_type{};
    int archetype_lasts = 0;
    float pause = 0;
    float interval = 0;
    std::optional<int> max_alive{};

    void fields(auto& f) {
        f("points", points, Help{"Where they can rise"});
        f("budget", budget, Range{1.0, 1e6}, Help{"The points of wave 1"});
        f("growth", growth, Range{0.0, 100.0}, Help{"Multiplies a wave's budget for the next,"});
        f("increment", increment, Range{0.0, 1e6}, Help{"and this is added"});
        f("first", first, Range{1, 1'000'000}, Help{"The wave to begin with"});
        f("last", last, Range{0, 1'000'000}, Help{"The wave after which it is over; 0 for none"});
        f("boss_every", boss_every, Range{0, 1'000'000}, Help{"Waves; 0 for no boss"});
        f("boss_after", boss_after, Range{0.0f, 1.0f}, Help{"The share of its wave's budget that rises before a boss"});
        f("boss_type", boss_type, Help{"By default any"});
        f("archetype_lasts", archetype_lasts, Range{0, 1'000'000},
          Help{"Waves for which all share one; 0 rolls one for each"});
        f("pause", pause, Range{0.0f, 1e6f}, Help{"Seconds between waves"});
        f("interval", interval, Range{0.0f, 1e6f}, Help{"Seconds between two who rise"});
        f("max_alive", max_alive, Range{1, 1'000'000}, Help{"The rest wait; by default there is no limit"});
    }
};

/// One who is to come into the world.
struct Rising {
    int wave = 0;
    Vec3 position{};
    Individual individual{}; ///< A boss's has its stats' factors, and is worth no points.
    bool is_boss = false;
};

/// What a director needs of a world.
class Arena {
public:
    virtual ~Arena() = default;

    virtual bool is_alive(AgentId agent) const = 0;
    /// Whether one can rise there. It must count those who have just done so.
    virtual bool is_free(Vec3 point) const = 0;
    /// Null if it cannot be done now. Then nothing is spent.
    virtual AgentId spawn(const Rising& rising) = 0;
};

/// What a step of a director did. A wave never starts and ends in one.
struct WaveNews {
    bool has_started = false;
    bool has_ended = false;
    bool is_held_up = false; ///< One is due, and no point is free.
};

/// All that changes. Save and hash it by its fields.
class Director {
public:
    explicit Director(std::uint64_t seed = 1) : random_(seed) {}

    static Result<void> check(const WavesDef& def);
    /// Once a tick. The def must pass check().
    WaveNews step(const WavesDef& def, const Generator& generator, const Clock& clock, Arena& arena);

    /// For one who has died and lives again: its wave, or else the next, does not end without it.
    void count_in(AgentId agent);

    /// From 1; 0 before the first.
    int wave() const { return wave_; }
    double budget() const { return budget_; }
    bool has_boss() const { return has_boss_; }
    /// Of the budget, for those who have yet to rise.
    int points_left() const { return points_left_; }
    std::span<const AgentId> alive() const { return alive_; }
    bool is_over(const WavesDef& def) const { return !is_running_ && def.last > 0 && wave_ >= def.last; }

    void fields(auto& f) {
        f("random", random_);
        f("wave", wave_, Range{0, 1'000'000'000});
        f("budget", budget_, Range{0.0, largest_budget});
        f("points_left", points_left_, Range{0, 1'000'000'000});
        f("is_running", is_running_);
        f("has_boss", has_boss_);
        f("awaits_boss", awaits_boss_);
        f("archetype", archetype_);
        f("next", next_);
        f("alive", alive_);
    }

private:
    static constexpr double largest_budget = 1e9;

    void start(const WavesDef& def, const Generator& generator);
    std::optional<Vec3> pick_point(const WavesDef& def, const Arena& arena);
    bool raise_one(const WavesDef& def, const Generator& generator, Vec3 point, Arena& arena);

    Random random_;
    int wave_ = 0;
    double budget_ = 0;
    int points_left_ = 0;
    bool is_running_ = false;
    bool has_boss_ = false;
    bool awaits_boss_ = false;
    std::optional<std::uint32_t> archetype_;
    Tick next_ = 0; // Before which nobody rises, and no wave starts.
    std::vector<AgentId> alive_;
};

} // namespace troupe::spawn
