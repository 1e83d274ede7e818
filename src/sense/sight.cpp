// The fair sharing of a step's rays among the looks that are due.
#include "sight.h"

#include <algorithm>

namespace troupe::sense {
namespace {

static_assert(min_ray_budget / 2 >= max_glances * rays_per_glance, "half of any budget must hold a whole look");

// Targets are chosen for this many looks at a time, so that little is chosen in vain when the budget runs out.
constexpr std::size_t wave_size = 256;
constexpr std::size_t looks_per_job = 32;

bool can_see(const Members& members, std::uint32_t slot) {
    const Sensor& sensor = members.sensors[slot];
    const bool has_no_hostiles = members.bodies[slot].faction == FactionId::none;
    return sensor.def.sight_range > 0 && !(has_no_hostiles && sensor.def.notices == Notices::hostiles);
}

// Each observer keeps to its own phase, so that those who were added together do not look together.
Tick look_after(const Clock& clock, AgentId observer, const SensesDef& def) {
    const Tick interval = std::max<Tick>(1, std::lround(static_cast<float>(clock.tick_rate) / def.look_rate));
    return clock.now + interval - (((clock.now % interval) + observer.index) % interval);
}

} // namespace

void Sight::reserve(std::size_t members) {
    make_room(looks_, members);
    for (auto& list : scratch_) make_room(list, members);
}

bool Sight::find_due(const Members& members, Tick now) {
    looks_.clear();
    waiting_ = 0;
    const auto line_up = [&](std::uint32_t begin, std::uint32_t end) {
        for (std::uint32_t slot = begin; slot < end; ++slot) {
            if (members.sensors[slot].next_look <= now && can_see(members, slot)) looks_.push_back({.observer = slot});
        }
    };
    const std::uint32_t first = std::min(first_in_line_, members.size());
    line_up(first, members.size());
    line_up(0, first);
    return !looks_.empty();
}

void Sight::gather(Members& members, const MemberGrid& grid, const Clock& clock, Scheduler* scheduler,
                   std::size_t ray_budget, RayBatch& rays) {
    std::size_t taken = 0;
    for (; taken < looks_.size(); ++taken) {
        if (taken % wave_size == 0) {
            const std::size_t count = std::min(wave_size, looks_.size() - taken);
            choose(std::span{looks_}.subspan(taken, count), members, grid, scheduler);
        }
        Look& look = looks_[taken];
        const std::size_t most_rays = look.glances.size() * rays_per_glance;
        if (most_rays > ray_budget) {
            first_in_line_ = look.observer;
            break;
        }
        ray_budget -= most_rays;
        const Vec3 eye = members.eye(look.observer);
        for (Glance& glance : look.glances) glance.ray = rays.add(eye, members.bodies[glance.target].head());
        Sensor& sensor = members.sensors[look.observer];
        sensor.next_look = look_after(clock, members.id(look.observer), sensor.def);
        ++sensor.looks_taken;
    }
    waiting_ = looks_.size() - taken;
    looks_.resize(taken);
    // The line began in the middle of the slots and wrapped around.
    std::ranges::rotate(looks_, std::ranges::min_element(looks_, {}, &Look::observer));
}

void Sight::choose(std::span<Look> looks, const Members& members, const MemberGrid& grid, Scheduler* scheduler) {
    while (std::ssize(scratch_) < worker_count(scheduler)) scratch_.emplace_back().reserve(members.size());
    parallel_for(scheduler, looks.size(), looks_per_job, [&](Chunk chunk) {
        // On the stack, or the workers would fight over the cache line that holds the lists' ends.
        std::pmr::vector<Candidate> scratch = std::move(scratch_[chunk.worker]);
        for (Look& look : looks.subspan(chunk.begin, chunk.end - chunk.begin)) {
            choose_glances(look, members, grid, scratch);
        }
        scratch_[chunk.worker] = std::move(scratch);
    });
}

void Sight::gather_second_tries(const Members& members, RayBatch& rays) {
    for (Look& look : looks_) {
        for (Glance& glance : look.glances) {
            if (!rays.blocked(glance.ray)) continue;
            glance.ray = rays.add(members.eye(look.observer), members.bodies[glance.target].chest());
        }
    }
}

void settle_look(const Look& look, const Members& members, const RayBatch& rays, MemoryUpdate& update) {
    InlineVector<AgentId, max_glances> visible;
    for (const Glance& glance : look.glances) {
        if (!rays.blocked(glance.ray)) visible.push_back(members.id(glance.target));
    }
    const Memory& memory = members.memories[look.observer];
    for (const Contact& contact : memory.contacts) {
        if (std::ranges::find(visible, contact.target) == visible.end()) update.lose(contact.target);
    }
    // Those already in mind go first, or a newcomer could take the place of one who is just coming back into view.
    for (const bool known : {true, false}) {
        for (const Glance& glance : look.glances) {
            const AgentId target = members.id(glance.target);
            if (rays.blocked(glance.ray) || (memory.find(target) != nullptr) != known) continue;
            update.see(target, members.attitude(look.observer, glance.target), members.bodies[glance.target].pose);
        }
    }
}

} // namespace troupe::sense
