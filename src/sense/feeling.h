// The senses that need no rays: damage, touch, smell and the reports of fellows.
#pragma once

#include "member_grid.h"
#include "members.h"

namespace troupe::sense {

class Feeling {
public:
    explicit Feeling(std::pmr::memory_resource* memory) : stimuli_(memory), due_(memory) {}

    void reserve(std::size_t members);
    void queue(const Stimulus& stimulus) { stimuli_.push_back(stimulus); }

    /// Drops scent, and lines up those who touch, smell or report in this step. False if there are none.
    bool find_due(Members& members, const Clock& clock);
    void gather(const Members& members, const MemberGrid& grid);
    /// The step's stimuli for members, by their observers' slots.
    std::span<const Stimulus> sorted(const Members& members);
    void clear() { stimuli_.clear(); }

    void fields(auto& f) { f("stimuli", stimuli_); }

private:
    void feel(std::uint32_t slot, const Members& members, const MemberGrid& grid);
    void report(std::uint32_t slot, const Members& members, const MemberGrid& grid);

    std::pmr::vector<Stimulus> stimuli_;
    std::pmr::vector<std::uint32_t> due_;
    float longest_trail_ = 0; // Metres from its maker.
};

} // namespace troupe::sense
