// The faculty of sight, hearing and memory. docs/senses.md has its rules.
#pragma once

#include <troupe/core/collision.h>
#include <troupe/core/function_ref.h>
#include <troupe/core/ids.h>
#include <troupe/core/math.h>
#include <troupe/sense/contact.h>
#include <troupe/sense/events.h>
#include <troupe/sense/factions.h>
#include <troupe/sense/sectors.h>
#include <troupe/sense/senses_def.h>

#include <memory>
#include <memory_resource>
#include <span>

namespace troupe {

class Describer;
class Entities;
class Scheduler;
} // namespace troupe

namespace troupe::sense {

/// A smaller budget of rays is raised to this, so that every step has room for one whole look.
inline constexpr int min_ray_budget = 64;

/// Where a member is.
struct Pose {
    Vec3 position{};   ///< Of its feet.
    Vec2 facing{0, 1}; ///< A unit vector.
    Vec3 velocity{};
    float stature = 1; ///< The share of its height, and of its eyes', that its stance leaves it.

    void fields(auto& f) {
        f("position", position);
        f("facing", facing);
        f("velocity", velocity);
        f("stature", stature, Range{0.0f, 1.0f});
    }
};

struct Noise {
    Vec3 position{};  ///< On the ground, like an agent's; the sound starts a little above it.
    float range = 0;  ///< Metres at which it is heard in the open.
    AgentId source{}; ///< Null if nobody made it.
    /// Unless 0, the number of what it tells. Then everybody notices it, and each such noise is a percept.
    std::uint32_t meaning = 0;

    void fields(auto& f) {
        f("position", position);
        f("range", range);
        f("source", source);
        f("meaning", meaning);
    }
};

/// The ray that decided whether a target was in view.
struct SightRay {
    AgentId target{};
    Ray ray{};
    RayHit hit{};
};

/// The work of one step.
struct PerceptionStats {
    int looks = 0;
    int rays = 0;
    int looks_waiting = 0;    ///< Looks that were due but found no room in the budget of rays.
    int sounds_unchecked = 0; ///< Sounds that found no room in it either, and so counted as muffled.
};

/// Every member can be perceived, and perceives as its SensesDef says. The const functions may be called from any
/// number of threads at once, and what they return is valid until the next add(), remove(), step() or load().
class Perception {
public:
    /// Only the thread that calls a function allocates from `memory`, which must outlive the faculty.
    explicit Perception(std::pmr::memory_resource* memory = std::pmr::get_default_resource());
    Perception(Perception&&) noexcept;
    Perception& operator=(Perception&&) noexcept;
    ~Perception();

    Factions& factions();
    const Factions& factions() const;
    /// None at first. They belong to the level, and are not saved.
    Sectors& sectors();

    /// `agent` must not be a member yet, and `senses` must pass validate(). `height` is the body's, in metres.
    void add(AgentId agent, FactionId faction, float height, const SensesDef& senses);
    /// Those who know the agent lose and forget it in the next step. Does nothing to a stranger.
    void remove(AgentId agent);
    /// One that is set aside neither perceives nor is perceived, and a step spends nothing on it. It loses its memory,
    /// and keeps its faction, senses, light and closed eyes. The agent must be a member.
    void set_aside(AgentId agent, bool is_aside);
    bool is_aside(AgentId agent) const;
    /// Does nothing to a stranger. Threads may set different members' poses at once.
    void set_pose(AgentId agent, const Pose& pose);
    /// Queues a noise for the next step. One with no range, or that is not finite, is ignored.
    void make_noise(const Noise& noise);

    /// In the next step the victim learns of its attacker, at that place, and may take up a grudge.
    void feel_damage(AgentId victim, AgentId attacker, Vec3 from);
    /// Makes another its enemy until a tick, whatever their factions. It can hold four grudges, and drops the one that
    /// ends first. False for a stranger.
    bool hold_grudge(AgentId observer, AgentId against, Tick until);
    /// In the next step.
    void forget_all(AgentId observer);
    /// From the next step on it sees nothing, until each closing has had its opening. Its other senses go on.
    void close_eyes(AgentId agent);
    /// Undoes one closing, or all.
    void open_eyes(AgentId agent, bool undoes_all = false);
    bool has_closed_eyes(AgentId agent) const;
    /// From 0 for pitch dark to 1. Without one of its own, a member has the ambient light.
    void set_light(AgentId agent, std::optional<float> light);
    void set_ambient_light(float light);

    /// Looks, listens and forgets, casting at most `ray_budget` rays. The scheduler may be null.
    void step(const Clock& clock, const Collision& collision, Scheduler* scheduler, int ray_budget);
    /// The same for answers that take a step to come. It casts open_rays() in one batch on the calling thread, settles
    /// the looks and sounds that waited for them, and opens the rays of new ones.
    void step_late(const Clock& clock, const Collision& collision, Scheduler* scheduler, int ray_budget);
    /// Those that the next step_late() will cast.
    std::span<const Ray> open_rays() const;
    /// Of the last step. Valid until the next step() or load(), whoever is added or removed.
    Percepts percepts() const;
    PerceptionStats stats() const;
    /// Those that the next step will spread.
    std::span<const Noise> queued_noises() const;
    /// Whether an agent, even one that is set aside, would hear a noise from so far away with nothing between.
    bool would_hear(AgentId listener, const Noise& noise, float metres) const;
    /// Whether it can know where a target is only by its senses: a hostile, or a stranger if it notices those.
    bool must_perceive(AgentId observer, AgentId target) const;
    /// Whether it has an enemy in mind, a grudge, a suspicion, or a noise that it has yet to notice.
    bool is_alert(AgentId agent) const;
    /// Those that the last step spread.
    std::span<const Noise> noises() const;
    /// Visits the rays of the look that a member took in the last step. False if it took none, or if anybody has been
    /// removed since.
    bool for_each_sight_ray(AgentId observer, FunctionRef<void(const SightRay&)> visit) const;

    /// Null for a stranger.
    const SensesDef* senses(AgentId agent) const;
    /// None for a stranger.
    FactionId faction(AgentId agent) const;
    /// With grudges. Neutral for a stranger.
    Attitude attitude(AgentId observer, AgentId target) const;
    /// The strongest, or null.
    const Suspicion* suspicion(AgentId observer) const;
    /// Everyone whom the observer has in mind, the longest known first.
    std::span<const Contact> contacts(AgentId observer) const;
    /// Null if the observer does not have the target in mind.
    const Contact* contact(AgentId observer, AgentId target) const;
    /// The hostile that has the observer's attention, visible or only remembered; null if it knows of none.
    const Contact* attended(AgentId observer) const;
    /// Null if the observer has heard nothing for as long as its memory lasts.
    const HeardNoise* last_noise(AgentId observer) const;

    /// Includes the factions.
    void save(Writer& writer) const;
    /// One member's share of that, to be hashed; nothing for a stranger.
    void save_member(AgentId agent, Writer& writer) const;
    /// Fills an empty faculty. Inconsistent data fails the reader, and the faculty must then be discarded.
    void load(Reader& reader, const Entities& entities);
    /// Adds a member's senses and memory; nothing for a stranger.
    void describe(AgentId agent, Describer& describer) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe::sense
