// How much of the world's attention each agent gets.
#pragma once

#include <troupe/core/detail/agenda.h>
#include <troupe/core/math.h>
#include <troupe/world/detail.h>

#include <atomic>
#include <string>

namespace troupe {

/// Metres from its leader beyond which a follower, and so its whole formation, runs in full.
inline constexpr float farthest_follower = 20;

struct Standing {
    Prominence prominence{};
    Detail level = Detail::full;
    Detail wanted = Detail::dormant; ///< Only during a review.
    std::uint8_t restless = 0;       ///< Thoughts in a row that have asked for the very next tick.
    std::uint8_t troubles = 0;       ///< A bit for each that the watchdog has told.
    bool has_fallen_short = false;   ///< At the watchdog's last visit.
    float distance = 0;              ///< From the nearest observer, at its last review.
    Tick due = 0;                    ///< Of its next thought. It can be `never`.
    Tick locked_until = 0;

    void fields(auto& f) {
        prominence.fields(f);
        f("level", level);
        f("restless", restless);
        f("troubles", troubles);
        f("has_fallen_short", has_fallen_short);
        f("distance", distance, Range{0.0f, infinity});
        f("due", due, Range{Tick{0}, never});
        f("locked_until", locked_until);
    }
};

/// A place around which detail is highest, such as a camera's.
struct Viewpoint {
    std::string name{};
    Vec3 position{};

    void fields(auto& f) {
        f("name", name);
        f("position", position);
    }
};

struct Attention {
    struct Candidate {
        float score; ///< The least goes first.
        AgentId agent;

        auto operator<=>(const Candidate&) const = default;
    };

    explicit Attention(std::pmr::memory_resource* memory)
        : viewpoints(memory),
          observers(memory),
          simplified(memory),
          sleepers(memory),
          eyes(memory),
          candidates(memory),
          chosen(memory),
          changing(memory),
          thinkers(memory) {}

    void fields(auto& f) {
        f("viewpoints", viewpoints);
        f("next_review", next_review);
        f("keenest_hearing", keenest_hearing, Range{0.0f, 100.0f});
    }

    std::pmr::vector<Viewpoint> viewpoints;
    Tick next_review = 0;
    float keenest_hearing = 0; ///< Of all who have ever been spawned.
    bool is_skipping = false;

    // These follow from the agents' standings. Their order bears on nothing.
    std::pmr::vector<AgentId> observers;
    std::pmr::vector<AgentId> simplified; ///< And some who have been since the last review.
    Agenda sleepers;                      ///< Those below full detail, by their next thought.

    // Scratch.
    std::pmr::vector<Vec3> eyes;
    std::pmr::vector<Candidate> candidates;
    std::pmr::vector<AgentId> chosen;
    std::pmr::vector<AgentId> changing;
    std::pmr::vector<std::uint32_t> thinkers; ///< Slots of the brains that tick in this step.
    std::atomic<std::size_t> node_visits = 0;
};

} // namespace troupe
