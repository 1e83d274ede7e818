#include "late_rays.h"

#include <troupe/core/archive.h>

#include <algorithm>

namespace troupe::sense {
namespace {

constexpr auto listener_of = &std::pair<std::uint32_t, std::uint32_t>::first;

} // namespace

void LateRays::exchange(const Members& members, Sight& sight, Hearing& hearing, RayBatch& rays,
                        const Collision& collision) {
    std::swap(open_, due_);
    ask(members, sight, hearing, rays);

    rays.clear();
    for (const Ray& ray : due_.rays) rays.add(ray.from, ray.to);
    rays.cast_at_once(collision);
    heard_.clear();
    for (std::uint32_t doubt = 0; doubt < due_.doubts.size(); ++doubt) {
        const std::uint32_t listener = members.slots.find(due_.doubts[doubt].listener);
        if (listener != SlotMap::none && !rays.blocked(doubt)) heard_.emplace_back(listener, doubt);
    }
    std::ranges::sort(heard_);
    resume_looks(members, sight, rays);
}

// There is no second try, so every point of a target is asked about at once.
void LateRays::ask(const Members& members, const Sight& sight, Hearing& hearing, const RayBatch& rays) {
    open_.doubts.clear();
    open_.peeks.clear();
    open_.rays.clear();
    hearing.take_doubtful([&](std::uint32_t listener, const Noise& noise, Attitude attitude, std::uint32_t ray) {
        open_.doubts.push_back({members.id(listener), noise, attitude});
        open_.rays.push_back(rays.ray(ray));
    });
    for (const Look& look : sight.looks()) {
        const AgentId observer = members.id(look.observer);
        const Vec3 eye = members.eye(look.observer);
        if (look.glances.empty()) open_.peeks.push_back({.observer = observer});
        for (const Glance& glance : look.glances) {
            open_.peeks.push_back({observer, members.id(glance.target), look.points});
            for (int point = 0; point < look.points; ++point)
                open_.rays.push_back({eye, members.bodies[glance.target].point(point, eye)});
        }
    }
}

void LateRays::resume_looks(const Members& members, Sight& sight, const RayBatch& rays) const {
    std::pmr::vector<Look>& looks = sight.looks_to_replace();
    looks.clear();
    auto end = static_cast<std::uint32_t>(due_.doubts.size());
    for (const Peek& peek : due_.peeks) {
        std::uint32_t ray = end;
        end += peek.rays;
        const std::uint32_t observer = members.slots.find(peek.observer);
        if (observer == SlotMap::none) continue;
        if (looks.empty() || looks.back().observer != observer) looks.push_back({.observer = observer});
        const std::uint32_t target = members.slots.find(peek.target);
        const bool is_blind = members.sensors[observer].closings > 0;
        if (target == SlotMap::none || peek.rays == 0 || is_blind || looks.back().glances.full()) continue;
        while (ray + 1 < end && rays.blocked(ray)) ++ray;
        looks.back().glances.push_back({target, ray});
    }
    std::ranges::sort(looks, {}, &Look::observer);
}

bool LateRays::reaches(std::uint32_t listener) const {
    return !heard_.empty() && std::ranges::binary_search(heard_, listener, {}, listener_of);
}

void LateRays::settle(std::uint32_t listener, const Members& members, MemoryUpdate& update) const {
    for (const auto& [slot, doubt] : std::ranges::equal_range(heard_, listener, {}, listener_of)) {
        Noise noise = due_.doubts[doubt].noise;
        if (!members.slots.contains(noise.source)) noise.source = {};
        update.hear(noise, due_.doubts[doubt].attitude);
    }
}

void LateRays::save(Writer& writer) const {
    writer("doubts", open_.doubts);
    writer("peeks", open_.peeks);
    writer.groups("rays", open_.rays.size(), [&](std::size_t ray) {
        writer("from", open_.rays[ray].from);
        writer("to", open_.rays[ray].to);
    });
}

void LateRays::load(Reader& reader) {
    reader("doubts", open_.doubts);
    reader("peeks", open_.peeks);
    reader.groups("rays", [&](std::size_t /*ray*/) {
        Ray& ray = open_.rays.emplace_back();
        reader("from", ray.from);
        reader("to", ray.to);
        reader.require(is_finite(ray.from) && is_finite(ray.to), "a ray is not finite");
    });
    std::size_t rays = open_.doubts.size();
    for (const Peek& peek : open_.peeks) {
        rays += peek.rays;
        reader.require(peek.observer != peek.target, "an agent looks at itself");
    }
    for (const Doubt& doubt : open_.doubts) reader.require(is_finite(doubt.noise.position), "a noise is not valid");
    reader.require(rays == open_.rays.size(), "the open rays do not match their looks");
}

} // namespace troupe::sense
