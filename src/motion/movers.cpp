#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/motion/movers.h>

namespace troupe::motion {

Movers::Movers(const NavMesh& mesh, const FlightVolume& volume, Scheduler* scheduler, std::pmr::memory_resource* memory)
    : crowd_(mesh, scheduler, memory), flock_(volume, scheduler, memory), has_air_(!volume.empty()), watches_(memory) {}

void Movers::make_room_for(EntityId id) {
    if (has_air_ && id.index >= watches_.size()) watches_.resize(std::size_t{id.index} + 1);
}

Result<void> Movers::add(EntityId id, Vec3 position, Vec3 facing, const WalkerDef& def) {
    if (flies(id)) return Error{"the id is a flyer's"};
    auto added = crowd_.add(id, position, facing, def);
    if (added) make_room_for(id);
    return added;
}

Result<void> Movers::add(EntityId id, Vec3 position, Vec3 facing, const FlyerDef& def) {
    if (crowd_.contains(id)) return Error{"the id is a walker's"};
    auto added = flock_.add(id, position, facing, def);
    if (added) make_room_for(id);
    return added;
}

void Movers::remove(EntityId id) {
    if (has_air_ && contains(id)) watches_[id.index] = {};
    crowd_.remove(id);
    flock_.remove(id);
}

bool Movers::move_to(EntityId id, const MoveOrder& order) {
    return flies(id) ? flock_.move_to(id, order) : crowd_.move_to(id, order);
}

bool Movers::would_fail_again(EntityId id, const MoveOrder& order) const {
    return flies(id) ? flock_.would_fail_again(id, order) : crowd_.would_fail_again(id, order);
}

void Movers::set_speed(EntityId id, float speed, Gait gait) {
    flies(id) ? flock_.set_speed(id, speed, gait) : crowd_.set_speed(id, speed, gait);
}

void Movers::stop(EntityId id) { flies(id) ? flock_.stop(id) : crowd_.stop(id); }
void Movers::face(EntityId id, Vec3 direction) { flies(id) ? flock_.face(id, direction) : crowd_.face(id, direction); }

bool Movers::set_focus(EntityId id, const Focus& focus) {
    const bool is_other_kind = contains(focus.walker) && flies(focus.walker) != flies(id);
    const Focus own = is_other_kind ? Focus{.point = pose(focus.walker).position} : focus;
    if (!(flies(id) ? flock_.set_focus(id, own) : crowd_.set_focus(id, own))) return false;
    if (has_air_) watches_[id.index] = is_other_kind ? Watch{id, focus.walker} : Watch{};
    return true;
}

Result<void> Movers::teleport(EntityId id, Vec3 position, Vec3 facing) {
    return flies(id) ? flock_.teleport(id, position, facing) : crowd_.teleport(id, position, facing);
}

Vec3 Movers::place_for(EntityId id, Vec3 goal) const {
    return flies(id) ? flock_.place_for(id, goal).value_or(goal) : goal;
}

bool Movers::is_in_plain_reach(EntityId id, Vec3 goal) const {
    if (flies(id)) return flock_.volume().is_clear(pose(id).position, place_for(id, goal));
    const std::optional<Location> here = crowd_.location(id);
    return here && pose(id).link.empty() && !crowd_.mesh_of(id).ray_cast(*here, goal).blocked;
}

void Movers::follow_watches() {
    for (Watch& watch : watches_) {
        const EntityId id = watch.watcher;
        if (!id) continue;
        const auto point = contains(watch.target) ? std::optional{pose(watch.target).position} : std::nullopt;
        flies(id) ? flock_.move_focus(id, point) : crowd_.move_focus(id, point);
        if (!point) watch = {};
    }
}

void Movers::plan(const SearchBudget& budget) {
    follow_watches();
    crowd_.plan(budget);
    flock_.plan(budget);
}

void Movers::move(const Clock& clock) {
    crowd_.move(clock);
    flock_.move(clock);
}

SearchStats Movers::search_stats() const {
    const SearchStats ground = crowd_.search_stats();
    const SearchStats air = flock_.search_stats();
    return {ground.started + air.started, ground.waiting + air.waiting, ground.work + air.work};
}

void Movers::describe(EntityId id, Describer& describer) const {
    flies(id) ? flock_.describe(id, describer) : crowd_.describe(id, describer);
    if (has_air_ && watches_[id.index].watcher) describer("watches", watches_[id.index].target);
}

void Movers::save(Writer& writer) const {
    writer.group("motion", [&] { crowd_.save(writer); });
    writer("flight_volume", flock_.volume().fingerprint());
    writer.group("flight", [&] { flock_.save(writer); });
    writer("watches", watches_);
}

void Movers::load(Reader& reader, const Entities& entities) {
    reader.group("motion", [&] { crowd_.load(reader, entities); });
    std::uint64_t fingerprint = 0;
    reader("flight_volume", fingerprint);
    reader.require(fingerprint == flock_.volume().fingerprint(),
                   "it was made with another flight volume: the level or the bake's options differ");
    reader.group("flight", [&] { flock_.load(reader, entities); });
    reader("watches", watches_);
    for (const EntityId id : flock_.members()) reader.require(!crowd_.contains(id), "an agent both walks and flies");
    for (const auto members : {crowd_.members(), flock_.members()}) {
        for (const EntityId id : members) make_room_for(id);
    }
    for (std::size_t index = 0; index < watches_.size(); ++index) {
        const EntityId id = watches_[index].watcher;
        reader.require(!id || (id.index == index && contains(id)), "a focus belongs to nobody");
    }
}

} // namespace troupe::motion
