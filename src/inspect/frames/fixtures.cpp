#include "fixtures.h"

#include <troupe/world/probe.h>

namespace troupe::inspect {

std::vector<Fixture> fixtures_of(const World& world, std::span<const EntityId> objects) {
    const society::Objects& all = world.society().objects;
    std::vector<Fixture> fixtures;
    for (const EntityId id : objects) {
        const society::Object& object = *all.find(id);
        const society::KindDef& kind = all.kind_of(object);
        Fixture fixture{.name = std::string{world.name(id)},
                        .kind = kind.name,
                        .inside = std::string{world.name(world.related(id, society::inside))},
                        .position = object.position,
                        .facing = lift(object.facing),
                        .radius = object.radius};
        for (const society::BehaviorDef& behavior : kind.behaviors) fixture.behaviors.push_back(behavior.name);
        for (std::size_t place = 0; place < kind.places.size(); ++place)
            fixture.places.push_back(all.spot_of({.object = id, .place = static_cast<std::uint8_t>(place)}).position);
        fixtures.push_back(std::move(fixture));
    }
    for (const auto& [link, door] : all.doors()) {
        const auto found = std::ranges::lower_bound(objects, door);
        if (found != objects.end() && *found == door) fixtures[found - objects.begin()].is_door = true;
    }
    return fixtures;
}

std::vector<Usage> usage_of(World& world, std::span<const EntityId> objects, std::span<const AgentId> cast) {
    if (objects.empty()) return {};
    const society::Objects& all = world.society().objects;
    std::vector<Usage> usage;
    for (std::uint32_t index = 0; index < objects.size(); ++index) {
        const society::Object& object = *all.find(objects[index]);
        usage.push_back({.fixture = index, .taken = object.taken_places});
        for (const std::uint32_t users : object.users) usage.back().count += users;
    }
    for (std::size_t slot = 0; slot < cast.size(); ++slot) {
        for (const society::Claim& claim : Probe{world}.resident(cast[slot])->claims) {
            const auto found = std::ranges::lower_bound(objects, claim.object);
            if (claim.phase != society::Claim::Phase::granted || found == objects.end() || *found != claim.object)
                continue;
            const society::Object& object = *all.find(claim.object);
            const auto behavior = all.behavior(object, claim.behavior) - all.kind_of(object).behaviors.data();
            std::vector<int>& users = usage[found - objects.begin()].users;
            users.insert(users.end(), {static_cast<int>(slot), static_cast<int>(behavior),
                                       claim.place == society::Claim::no_place ? -1 : claim.place});
        }
    }
    std::erase_if(usage, [](const Usage& one) { return one.count == 0; });
    return usage;
}

std::vector<std::uint32_t> open_doors_of(const World& world, std::span<const EntityId> objects) {
    std::vector<std::uint32_t> open;
    for (std::uint32_t index = 0; index < objects.size(); ++index) {
        if (world.society().objects.find(objects[index])->openers > 0) open.push_back(index);
    }
    return open;
}

} // namespace troupe::inspect
