// Which noises reach which listeners.
#pragma once

#include "member_grid.h"
#include "ray_batch.h"

#include <troupe/core/inline_vector.h>
#include <troupe/sense/sectors.h>

namespace troupe::sense {

/// A listener takes in only this many of a step's noises: the most important.
inline constexpr std::size_t max_sounds = 4;

class Hearing {
public:
    explicit Hearing(std::pmr::memory_resource* memory)
        : noises_(memory), spread_(memory), sounds_(memory), flooders_(memory) {}

    void reserve(std::size_t members);
    void queue(const Noise& noise);
    bool silent() const { return noises_.empty(); }

    /// Finds each noise's listeners, and adds a ray for those who would not hear it through a wall. Returns how many
    /// of these got none, for lack of budget.
    std::size_t gather(const Members& members, const MemberGrid& grid, Tick now, std::size_t ray_budget,
                       RayBatch& rays);
    /// Hands over the sounds that have a ray, listener by listener. They then count as muffled here.
    void take_doubtful(FunctionRef<void(std::uint32_t listener, const Noise&, Attitude, std::uint32_t ray)> take);
    bool reaches(std::uint32_t listener) const { return !silent() && !sounds_[listener].empty(); }
    /// Writes what a listener heard into its memory, the most important last.
    void settle(std::uint32_t listener, const RayBatch& rays, MemoryUpdate& update) const;
    /// Ends a step.
    void clear() {
        spread_.swap(noises_);
        noises_.clear();
    }
    std::span<const Noise> queued_noises() const { return noises_; }
    std::span<const Noise> spread_noises() const { return spread_; }

    void fields(auto& f) { f("noises", noises_); }
    /// Whether loaded noises are ones that queue() would take.
    bool valid() const;

    Sectors sectors;

private:
    /// A noise within a listener's range.
    struct Sound {
        static constexpr std::uint32_t no_ray = ~0U;

        std::uint32_t noise = 0;
        std::uint32_t ray = no_ray;
        float faintness = 0; ///< The squared share of the noise's range that it has travelled.
        Attitude attitude = Attitude::hostile;

        bool carries_through_walls() const;
        bool matters_less_than(const Sound& other) const;
    };
    using Sounds = InlineVector<Sound, max_sounds>; // The least important first.

    void spread(std::uint32_t noise_index, const Members& members, const MemberGrid& grid, float best_hearing);
    /// For those who hear through sectors.
    void flood(std::uint32_t noise_index, std::uint32_t from, const Members& members);
    void tell(std::uint32_t listener, std::uint32_t noise_index, float faintness, const Members& members);
    static void offer(Sounds& sounds, const Sound& sound);

    std::pmr::vector<Noise> noises_;
    std::pmr::vector<Noise> spread_;                                     // In the last step.
    std::pmr::vector<Sounds> sounds_;                                    // By the listener's slot.
    std::pmr::vector<std::pair<std::uint32_t, std::uint32_t>> flooders_; // Those slots, in order, with their sectors.
};

} // namespace troupe::sense
