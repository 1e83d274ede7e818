// The looks and sounds whose rays are answered a step after they are asked.
#pragma once

#include "hearing.h"
#include "sight.h"

namespace troupe::sense {

/// Members are known by their ids here, since the slots can change from one step to the next.
class LateRays {
public:
    explicit LateRays(std::pmr::memory_resource* memory) : open_(memory), due_(memory), heard_(memory) {}

    std::span<const Ray> open_rays() const { return open_.rays; }

    /// Takes this step's looks and doubtful sounds to be asked about, and gives `sight` and `rays` the last step's
    /// looks, answered.
    void exchange(const Members& members, Sight& sight, Hearing& hearing, RayBatch& rays, const Collision& collision);
    /// Whether a sound of the last step has been found to reach a listener.
    bool reaches(std::uint32_t listener) const;
    void settle(std::uint32_t listener, const Members& members, MemoryUpdate& update) const;

    void save(Writer& writer) const;
    void load(Reader& reader);

private:
    /// A glance, or with no target a look that had none.
    struct Peek {
        AgentId observer{};
        AgentId target{};
        int rays = 0;

        void fields(auto& f) {
            f("observer", observer);
            f("target", target);
            f("rays", rays, Range{0, max_sight_points});
        }
    };
    /// A sound that a wall would stop. It has one ray.
    struct Doubt {
        AgentId listener{};
        Noise noise{};
        Attitude attitude = Attitude::hostile;

        void fields(auto& f) {
            f("listener", listener);
            f("noise", noise);
            f("attitude", attitude);
        }
    };
    struct Questions {
        explicit Questions(std::pmr::memory_resource* memory) : doubts(memory), peeks(memory), rays(memory) {}

        std::pmr::vector<Doubt> doubts;
        std::pmr::vector<Peek> peeks; ///< Those of one look stand together.
        std::pmr::vector<Ray> rays;   ///< The doubts', then the peeks'.
    };

    void ask(const Members& members, const Sight& sight, Hearing& hearing, const RayBatch& rays);
    void resume_looks(const Members& members, Sight& sight, const RayBatch& rays) const;

    Questions open_;
    Questions due_;
    std::pmr::vector<std::pair<std::uint32_t, std::uint32_t>> heard_; // Listeners' slots and due doubts, in order.
};

} // namespace troupe::sense
