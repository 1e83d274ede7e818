// The fair sharing of a step's rays among the looks that are due.
#include "sight.h"

#include <algorithm>

namespace troupe::sense {
namespace {

static_assert(min_ray_budget / 2 >= 2 * max_glances, "half of any budget must hold a look at heads and chests");

// Targets are chosen for this many looks at a time, so that little is chosen in vain when the budget runs out.
constexpr std::size_t wave_size = 256;
constexpr std::size_t looks_per_job = 32;

bool can_see(const Members& members, std::uint32_t slot) {
    const Sensor& sensor = members.sensors[slot];
    const bool has_no_hostiles =
        members.bodies[slot].faction == FactionId::none && members.memories[slot].grudges.empty();
    return sensor.def.sight_range > 0 && !(has_no_hostiles && sensor.def.notices == Notices::hostiles);
}

// Each observer keeps to its own phase, so that those who were added together do not look together.
Tick look_after(const Clock& clock, AgentId observer, const SensesDef& def) {
    const Tick interval = look_interval(clock, def);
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
    favour_the_engaged(members, ray_budget / 2);
    std::size_t taken = 0;
    for (; taken < looks_.size(); ++taken) {
        if (taken % wave_size == 0) {
            const std::size_t count = std::min(wave_size, looks_.size() - taken);
            choose(std::span{looks_}.subspan(taken, count), members, grid, scheduler);
        }
        Look& look = looks_[taken];
        look.points = members.sensors[look.observer].def.sight_points;
        // The first in line must fit, or the line would never move.
        if (taken == 0) look.points = std::min(look.points, static_cast<int>(ray_budget / max_glances));
        const std::size_t max_rays = look.glances.size() * look.points;
        if (max_rays > ray_budget) {
            first_in_line_ = look.observer;
            break;
        }
        ray_budget -= max_rays;
        const Vec3 eye = members.eye(look.observer);
        for (Glance& glance : look.glances) glance.ray = rays.add(eye, members.bodies[glance.target].head());
        Sensor& sensor = members.sensors[look.observer];
        sensor.next_look = look_after(clock, members.id(look.observer), sensor.def);
        ++sensor.looks_taken;
    }
    waiting_ = looks_.size() - taken;
    looks_.resize(taken);
    std::ranges::sort(looks_, {}, &Look::observer);
}

// Those with an enemy in mind go to the head of the line, as many as are sure to fit in their share.
void Sight::favour_the_engaged(const Members& members, std::size_t ray_budget) {
    auto head = looks_.begin();
    if (looks_.size() * max_glances * max_sight_points <= 2 * ray_budget) return;
    for (auto look = looks_.begin(); look != looks_.end(); ++look) {
        if (!members.memories[look->observer].attended) continue;
        const std::size_t max_rays = max_glances * members.sensors[look->observer].def.sight_points;
        if (max_rays > ray_budget) break;
        ray_budget -= max_rays;
        std::rotate(head++, look, look + 1);
    }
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

void Sight::gather_tries(int point, const Members& members, RayBatch& rays) {
    for (Look& look : looks_) {
        for (Glance& glance : look.glances) {
            if (point >= look.points || !rays.blocked(glance.ray)) continue;
            const Vec3 eye = members.eye(look.observer);
            glance.ray = rays.add(eye, members.bodies[glance.target].point(point, eye));
        }
    }
}

void settle_look(const Look& look, const Members& members, const RayBatch& rays, MemoryUpdate& update) {
    InlineVector<AgentId, max_glances> visible;
    update.look_anew();
    for (const Glance& glance : look.glances) {
        const AgentId target = members.id(glance.target);
        if (!rays.blocked(glance.ray) && update.glimpse(target, members.bodies[glance.target].pose.position,
                                                        awareness_gain(members, look.observer, glance.target)))
            visible.push_back(target);
    }
    const Memory& memory = members.memories[look.observer];
    for (const Contact& contact : memory.contacts) {
        if (std::ranges::find(visible, contact.target) == visible.end()) update.lose(contact.target);
    }
    // Those already in mind go first, or a newcomer could take the place of one who is just coming back into view.
    for (const bool known : {true, false}) {
        for (const Glance& glance : look.glances) {
            const AgentId target = members.id(glance.target);
            if (std::ranges::count(visible, target) == 0 || (memory.find(target) != nullptr) != known) continue;
            update.see(target, members.attitude(look.observer, glance.target), members.bodies[glance.target].pose);
        }
    }
}

} // namespace troupe::sense
