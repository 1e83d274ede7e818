// Levels of detail, and what the watchdog finds. docs/living-world.md describes them.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/ids.h>

#include <array>

namespace troupe {

/// Below `full`, an agent has no senses, passes through others, and thinks only when something happens to it.
enum class Detail : std::uint8_t { full, simplified, dormant };

constexpr auto enum_names(Detail /*level*/) { return std::array<std::string_view, 3>{"full", "simplified", "dormant"}; }

struct DetailDef {
    float full_range = 40;
    float simplified_range = 150;
    float margin = 8;
    int max_full = 50;
    int max_simplified = 500;
    int trees_per_tick = 1000;
    int searches_per_tick = 512;
    std::uint32_t search_work_per_tick = 20'000;
    float simplified_poll = 0.25f;
    float dormant_poll = 5;

    void fields(auto& f) {
        f("full_range", full_range, Range{0.0f, 1e6f}, Help{"Metres from an observer within which agents run in full"});
        f("simplified_range", simplified_range, Range{0.0f, 1e6f}, Help{"Metres beyond which they are dormant"});
        f("margin", margin, Range{0.0f, 1e6f}, Help{"Metres that one must go beyond a border to drop a level"});
        f("max_full", max_full, Range{0, 1'000'000}, Help{"The nearest so many. Locks and groups can exceed it"});
        f("max_simplified", max_simplified, Range{0, 1'000'000}, Help{"Likewise"});
        f("trees_per_tick", trees_per_tick, Range{1, 1'000'000},
          Help{"Trees below full detail that may tick in a step; the rest wait"});
        f("searches_per_tick", searches_per_tick, Range{1, 100'000},
          Help{"Path searches a step below full detail; the rest wait"});
        f("search_work_per_tick", search_work_per_tick, Range{1U, 1'000'000'000U},
          Help{"Polygons after which a step begins no more of those"});
        f("simplified_poll", simplified_poll, Range{0.0f, 1e4f},
          Help{"Seconds between ticks of nodes that cannot tell their next event"});
        f("dormant_poll", dormant_poll, Range{0.0f, 1e4f}, Help{"Likewise"});
    }
};

/// One agent's claim to the world's attention. Flyers, and those whom the host drives, are always in full.
struct Prominence {
    static constexpr int top_importance = 7;

    bool observer = false;
    bool always_full = false;
    int importance = 0;

    void fields(auto& f) {
        f("observer", observer, Help{"Detail is highest around it, as around a player"});
        f("always_full", always_full);
        f("importance", importance, Range{0, top_importance},
          Help{"Each step counts it a margin nearer, and has it think sooner"});
    }
};

struct DetailCounts {
    std::size_t full = 0;
    std::size_t simplified = 0;
    std::size_t dormant = 0;
    std::size_t thoughts = 0;    ///< The trees that the last step ticked,
    std::size_t node_visits = 0; ///< and the nodes that ran in them.
};

struct DetailEvent {
    AgentId agent{};
    Detail level = Detail::full; ///< The new one.
};

enum class Trouble : std::uint8_t {
    lost,    ///< It has no ground, or has stood for a minute where a walk fell short.
    stuck,   ///< It has a goal, and moved under 0.5 m in 10 s.
    starved, ///< It has waited 10 s for a tick of its tree, or for a path.
    leak,    ///< It has held a place of a smart object for over a day.
};

constexpr auto enum_names(Trouble /*trouble*/) {
    return std::array<std::string_view, 4>{"lost", "stuck", "starved", "leak"};
}

struct TroubleEvent {
    AgentId agent{};
    Trouble trouble = Trouble::lost;
};

} // namespace troupe
