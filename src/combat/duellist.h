// A fighter's moves, and where its blade is.
#pragma once

#include <troupe/combat/combat.h>
#include <troupe/core/collision.h>

namespace troupe::combat {

/// A move's phases in ticks from its start.
struct Timeline {
    Timeline(const MoveDef& move, const Clock& clock)
        : active_from(clock.ticks(move.wind_up)),
          recovery_from(active_from + clock.ticks(move.active)),
          end(recovery_from + clock.ticks(move.recovery)) {}

    MovePhase phase(Tick elapsed) const {
        return elapsed < active_from     ? MovePhase::wind_up
               : elapsed < recovery_from ? MovePhase::active
                                         : MovePhase::recovery;
    }
    /// Through its phase, at a share of the way through a tick.
    float progress(Tick elapsed, float share = 1) const {
        const std::array bounds{Tick{0}, active_from, recovery_from, end};
        const auto index = static_cast<std::size_t>(phase(elapsed));
        return std::min((static_cast<float>(elapsed - bounds[index]) + share) /
                            static_cast<float>(std::max<Tick>(bounds[index + 1] - bounds[index], 1)),
                        1.0f);
    }

    Tick active_from;
    Tick recovery_from;
    Tick end;
};

struct Performance {
    static constexpr std::size_t max_struck = 16;

    std::uint32_t move = 0;
    Tick elapsed = 0; ///< 0 in its first tick; -1 for one that has just been inflicted.
    Vec2 way{};       ///< Zero unless it is steered.
    BladePose from{};
    bool is_inflicted = false;
    InlineVector<AgentId, max_struck> struck{};

    void fields(auto& f) {
        f("move", move);
        f("elapsed", elapsed, Range{Tick{-1}, Tick{1} << 40});
        f("way", way);
        f("from", from);
        f("is_inflicted", is_inflicted);
        f("struck", struck);
    }
};

struct KnownMove {
    std::uint32_t move = 0;
    Tick spent_at = 0;
    Tick ready_at = 0;

    void fields(auto& f) {
        f("move", move);
        f("spent_at", spent_at);
        f("ready_at", ready_at);
    }
};

struct Request {
    std::uint32_t known = 0;
    Vec2 way{};
    Tick asked_at = 0;

    void fields(auto& f) {
        f("known", known);
        f("way", way);
        f("asked_at", asked_at, Range{Tick{0}, Tick{1} << 61});
    }
};

struct Duellist {
    BladeDef blade{};
    InlineVector<KnownMove, max_moves> moves{};
    std::optional<Request> request{};
    std::optional<Performance> doing{};
    std::uint32_t begun = 0;
    Vec2 facing{0, 1};  ///< Its body's.
    Vec2 heading{0, 1}; ///< Its blade's, which a strike holds from the end of its wind-up.
    BladePose pose{};
    std::optional<Vec3> earlier_feet{}; ///< At the end of the last step.

    /// From the grip to the tip.
    Ray blade_at(const BladePose& held, Vec3 feet) const;
    /// At a share of the way through this tick of its move.
    BladePose pose_in(const MoveDef& move, const Timeline& timeline, float share) const;

    void fields(auto& f) {
        f("blade", blade);
        f("moves", moves);
        f("request", request);
        f("doing", doing);
        f("begun", begun);
        f("facing", facing);
        f("heading", heading);
        f("pose", pose);
        f("earlier_feet", earlier_feet);
    }
};

} // namespace troupe::combat
