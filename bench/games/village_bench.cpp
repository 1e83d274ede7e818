// `tick_600` and `tick_100k`: the whole tick of the village, beside DetourCrowd's movement alone.
#include "benchmarks.h"
#include "motion/crowd_bench.h"
#include "support/crowd_peer.h"
#include "support/recast_peer.h"

#include <troupe/core/jobs.h>

#include <fmt/core.h>
#include <games/games.h>

#include <numeric>

namespace troupe::bench {
namespace {

constexpr int tick_rate = 30;
constexpr float walking_speed = 0.3f; // Metres a second above which somebody counts as walking.

scenario::Scenario load_village(std::vector<std::string> overrides, Scheduler* scheduler = nullptr) {
    overrides.emplace_back("player=none");
    return must(games::load(games::scenario_of("village"), {.overrides = std::move(overrides), .hooks = {scheduler}}));
}

World settle(const scenario::Scenario& scenario) {
    World world = must(scenario.create_world());
    must(must(games::rules_of(scenario))->begin(world));
    return world;
}

/// Without the horses and dogs.
std::vector<AgentId> people_of(const World& world) {
    std::vector<AgentId> people;
    std::ranges::copy_if(world.agents(), std::back_inserter(people),
                         [&](AgentId agent) { return world.appointment(agent) != nullptr; });
    return people;
}

AgentView view(const World& world, AgentId agent) { return world.agent(agent).value_or(AgentView{}); }

double mean(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double percentile_99(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() * 99 / 100];
}

/// Steps a world and a crowd of the peer's in turn. Its walkers start where the people do, and go where they go.
class Rush {
public:
    Rush(World& world, dtNavMesh& peer_mesh) : world_(world), peer_mesh_(peer_mesh), people_(people_of(world)) {}

    void run(int seconds) {
        std::vector<Vec3> goals(people_.size());
        std::ranges::transform(people_, goals.begin(), [&](AgentId person) { return view(world_, person).position; });
        PeerCrowd peer{peer_mesh_, {}, goals};
        for (int second = 0; second < seconds; ++second) {
            for (int tick = 0; tick < tick_rate; ++tick) step_ours();
            for (std::uint32_t i = 0; i < people_.size(); ++i) {
                const Vec3 goal = goal_of(people_[i]).value_or(goals[i]);
                if (std::exchange(goals[i], goal) != goal) peer.send(i, goal);
            }
            for (int tick = 0; tick < tick_rate; ++tick)
                peer_ticks.push_back(processor_seconds_of([&] { peer.step(); }));
            for (std::uint32_t i = 0; i < people_.size(); ++i) {
                walking.push_back(length(view(world_, people_[i]).velocity) > walking_speed ? 1 : 0);
                peer_walking.push_back(length(peer.velocity(i)) > walking_speed ? 1 : 0);
            }
        }
    }

    std::vector<double> ticks;
    std::vector<double> peer_ticks;
    std::vector<double> walking;
    std::vector<double> peer_walking;
    double looks = 0;
    double rays = 0;
    double searches = 0;
    double node_visits = 0;

private:
    std::optional<Vec3> goal_of(AgentId person) const {
        std::vector<ClaimView> claims = world_.claims(person);
        std::erase_if(claims, [](const ClaimView& claim) { return claim.behavior == society::crossing; });
        if (claims.empty()) return std::nullopt;
        // Those who roam the whole village would all be sent to its middle.
        if (claims.back().object != world_.related(person, "village")) return claims.back().spot;
        return world_.society().objects.find(world_.related(person, "works_at"))->position;
    }
    void step_ours() {
        ticks.push_back(processor_seconds_of([&] { world_.step(); }));
        looks += world_.perception().stats().looks;
        rays += world_.perception().stats().rays;
        searches += world_.search_stats().started;
        node_visits += static_cast<double>(world_.detail_counts().node_visits);
    }

    World& world_;
    dtNavMesh& peer_mesh_;
    std::vector<AgentId> people_;
};

/// The villages from a little before the first farmer leaves home, with 500 in full detail around the first.
class Morning {
public:
    static constexpr int ticks_measured = 7200; // A game's hour.

    Morning(int people, int size, Scheduler& scheduler)
        : scenario_(load_village({fmt::format("npcs={}", people), fmt::format("size={}", size), "calendar.hour=6.2",
                                  "detail.max_full=500", "detail.full_range=300", "detail.simplified_range=350"},
                                 &scheduler)),
          world_(settle(scenario_)) {
        while (world_.hours() < 6.25) world_.step();
    }

    void run(int count) {
        for (int tick = 0; tick < count; ++tick) {
            ticks.push_back(seconds_of([&] { world_.step(); }));
            min_in_full = std::min(min_in_full, world_.detail_counts().full);
            troubles += world_.events().troubles.size();
        }
    }
    /// Ends the world, and gives the bytes that it held. Its navmesh and collision are the scenario's.
    double end() {
        const std::size_t before = bytes_in_use();
        {
            const World ended = std::move(world_);
        }
        return static_cast<double>(before - bytes_in_use());
    }
    /// Of a world with the same houses, doors and furniture, and nobody in it.
    double bytes_unpeopled() const {
        const std::size_t before = bytes_in_use();
        World empty = must(scenario_.create_world());
        const society::Objects& objects = world_.society().objects;
        for (const EntityId id : world_.objects()) {
            const society::Object& object = *objects.find(id);
            const std::string name{world_.name(id)};
            must(empty.add_object({.name = name,
                                   .kind = objects.kind_of(object).name,
                                   .position = object.position,
                                   .radius = object.radius,
                                   .inside = std::string{world_.name(world_.related(id, "inside"))},
                                   .link = objects.door_on(name) ? name : ""}));
        }
        empty.step();
        return static_cast<double>(bytes_in_use() - before);
    }
    /// Those who have not got to where their routine says, given some minutes more for the way.
    std::size_t count_truants() {
        const auto is_there = [&](AgentId person) {
            const std::vector<ClaimView> claims = world_.claims(person);
            return !claims.empty() && claims.front().behavior == world_.appointment(person)->activity &&
                   !view(world_, person).state.starts_with("goes");
        };
        std::vector<std::pair<AgentId, const society::Appointment*>> late;
        for (const AgentId person : people_of(world_)) {
            if (!is_there(person)) late.emplace_back(person, world_.appointment(person));
        }
        world_.skip(240);
        return static_cast<std::size_t>(std::ranges::count_if(late, [&](const auto& one) {
            return !is_there(one.first) && world_.appointment(one.first) == one.second;
        }));
    }
    double count_on_foot() const {
        return static_cast<double>(std::ranges::count_if(
            world_.agents(), [&](AgentId agent) { return length(view(world_, agent).velocity) > walking_speed; }));
    }

    std::vector<double> ticks;
    std::size_t min_in_full = std::numeric_limits<std::size_t>::max();
    std::size_t troubles = 0;

private:
    scenario::Scenario scenario_;
    World world_;
};

} // namespace

Outcome tick_villages_in_full() {
    constexpr int rush_seconds = 30;
    // Villagers usually look only at strangers, which casts next to no rays.
    const scenario::Scenario scenario = load_village(
        {"size=800", "calendar.hour=2", "agents.*.always_full=true", "agents.*.senses.notices='everyone'"});
    const PeerMesh peer_mesh = bake_with_recast(must(scenario.level())->geometry, {.cell = 0.3f});
    World world = settle(scenario);
    Rush rush{world, *peer_mesh};
    // Moving the clock sends everybody off at once: to work, and home to bed.
    for (const double hour : {11.0, 24.0, 35.0, 48.0}) {
        world.skip(100);
        must(world.set_calendar(hour));
        rush.run(rush_seconds);
    }

    const auto ticks = static_cast<double>(rush.ticks.size());
    Outcome outcome{.ours = mean(rush.ticks) * 1e3, .peer = mean(rush.peer_ticks) * 1e3, .unit = "ms"};
    const double slow = percentile_99(rush.ticks) * 1e3;
    outcome.note("p99_ms", slow);
    outcome.note("in_full", static_cast<double>(world.detail_counts().full));
    outcome.note("walking", mean(rush.walking));
    outcome.note("peer_walking", mean(rush.peer_walking));
    outcome.note("looks_a_tick", rush.looks / ticks);
    outcome.note("rays_a_tick", rush.rays / ticks);
    outcome.note("searches_a_tick", rush.searches / ticks);
    outcome.note("node_visits_a_tick", rush.node_visits / ticks);
    outcome.require(world.detail_counts().full == world.agents().size(), "not everybody is in full detail");
    outcome.require(std::min(mean(rush.walking), mean(rush.peer_walking)) >= 0.8, "under 80% are walking");
    outcome.require(rush.looks / ticks * tick_rate >= 0.99 * 5 * 600, "sight runs under 5 times a second");
    outcome.require(slow < 3 * outcome.ours, "the 99th percentile is over 3 times the mean");
    return outcome;
}

Outcome tick_a_hundred_thousand() {
    ThreadPool two_threads{2};
    Outcome outcome{.unit = "ms"};
    const auto judge = [&](Morning& morning) {
        const std::size_t truants = morning.count_truants();
        outcome.require(truants == 0, fmt::format("{} do not keep their routine", truants));
        outcome.require(morning.troubles == 0, fmt::format("the watchdog found {} troubles", morning.troubles));
        outcome.require(morning.min_in_full >= 500, "under 500 were in full detail");
    };
    // Both lands have villages of about 300.
    Morning many{100'000, 4000, two_threads};
    Morning few{10'000, 1400, two_threads};
    double max_on_foot = 0;
    outcome.peer = 1e3 * time_peer_crowd([&](int) {
                       many.run(Morning::ticks_measured / crowd_seconds);
                       few.run(Morning::ticks_measured / crowd_seconds);
                       max_on_foot = std::max(max_on_foot, many.count_on_foot());
                   });
    outcome.ours = mean(many.ticks) * 1e3;
    judge(many);
    judge(few);
    const double furniture = many.bytes_unpeopled();
    const double all_bytes = many.end();
    const double bytes = (all_bytes - furniture) / 100'000;

    outcome.note("p99_ms", percentile_99(many.ticks) * 1e3);
    outcome.note("max_on_foot", max_on_foot);
    outcome.note("bytes_each", bytes);
    outcome.note("megabytes", all_bytes / 1e6);
    outcome.note("ms_10000", mean(few.ticks) * 1e3);
    outcome.require(max_on_foot > 10'000, "there was no departure to speak of");
    outcome.require(bytes < 2048, "each takes 2 KB or more");
    outcome.require(mean(many.ticks) <= 3 * mean(few.ticks), "10 times the dormant cost over 3 times as much");
    return outcome;
}

} // namespace troupe::bench
