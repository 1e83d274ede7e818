#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/motion/detail/movers.h>

namespace troupe::motion {

Movers::Movers(const NavMesh& mesh, const FlightVolume& volume, Scheduler* scheduler, std::pmr::memory_resource* memory)
    : crowd_(mesh, scheduler, memory),
      travellers_(mesh, scheduler, memory),
      flock_(volume, scheduler, memory),
      has_air_(!volume.empty()),
      watches_(memory) {}

void Movers::set_mesh(const NavMesh& mesh) {
    crowd_.set_mesh(mesh);
    travellers_.set_mesh(mesh);
}

void Movers::make_room_for(EntityId id) {
    if (has_air_ && id.index >= watches_.size()) watches_.resize(std::size_t{id.index} + 1);
}

Result<void> Movers::add(EntityId id, Vec3 position, Vec3 facing, const WalkerDef& def) {
    if (flies(id) || travels(id)) return Error{"the id is a flyer's, or a traveller's"};
    auto added = crowd_.add(id, position, facing, def);
    if (added) make_room_for(id);
    return added;
}

Result<void> Movers::add(EntityId id, Vec3 position, Vec3 facing, const FlyerDef& def) {
    if (walks(id)) return Error{"the id is a walker's"};
    auto added = flock_.add(id, position, facing, def);
    if (added) make_room_for(id);
    return added;
}

Result<void> Movers::admit(EntityId id, const Portable& walker) {
    if (contains(id)) return Error{"the id is a member's"};
    make_room_for(id);
    return crowd_.admit(id, walker);
}

void Movers::remove(EntityId id) {
    if (id.index < watches_.size() && contains(id)) watches_[id.index] = {};
    crowd_.remove(id);
    travellers_.remove(id);
    flock_.remove(id);
}

bool Movers::transfer(EntityId walker) {
    const auto hand_over = [&](auto& from, auto& to) {
        if (!to.admit(walker, from.portable(walker))) return false;
        from.remove(walker);
        make_room_for(walker);
        if (has_air_) watches_[walker.index] = {};
        return true;
    };
    return travels(walker) ? hand_over(travellers_, crowd_) : hand_over(crowd_, travellers_);
}

const NavMesh& Movers::mesh_of(EntityId id) const {
    return travels(id) ? travellers_.mesh_of(id) : crowd_.contains(id) ? crowd_.mesh_of(id) : crowd_.mesh();
}

std::optional<Location> Movers::location(EntityId id) const {
    return travels(id) ? travellers_.location(id) : flies(id) ? std::nullopt : crowd_.location(id);
}

bool Movers::move_to(EntityId id, const MoveOrder& order) {
    return with_holder(*this, id, [&](auto& holder) { return holder.move_to(id, order); });
}

bool Movers::would_fail_again(EntityId id, const MoveOrder& order) const {
    return with_holder(*this, id, [&](auto& holder) { return holder.would_fail_again(id, order); });
}

void Movers::set_speed(EntityId id, float speed, Gait gait) {
    with_holder(*this, id, [&](auto& holder) { return holder.set_speed(id, speed, gait); });
}

void Movers::stop(EntityId id) {
    with_holder(*this, id, [&](auto& holder) { return holder.stop(id); });
}
void Movers::face(EntityId id, Vec3 direction) {
    with_holder(*this, id, [&](auto& holder) { return holder.face(id, direction); });
}

bool Movers::set_focus(EntityId id, const Focus& focus) {
    if (travels(id)) return true;
    const bool is_other_kind = travels(focus.walker) || (contains(focus.walker) && flies(focus.walker) != flies(id));
    const Focus own = is_other_kind ? Focus{.point = pose(focus.walker).position} : focus;
    if (!(flies(id) ? flock_.set_focus(id, own) : crowd_.set_focus(id, own))) return false;
    if (has_air_) watches_[id.index] = is_other_kind ? Watch{id, focus.walker} : Watch{};
    return true;
}

Result<void> Movers::teleport(EntityId id, Vec3 position, Vec3 facing) {
    return with_holder(*this, id, [&](auto& holder) { return holder.teleport(id, position, facing); });
}

Vec3 Movers::place_for(EntityId id, Vec3 goal) const {
    return flies(id) ? flock_.place_for(id, goal).value_or(goal) : goal;
}

bool Movers::is_in_plain_reach(EntityId id, Vec3 goal) const {
    if (flies(id)) return flock_.volume().is_clear(pose(id).position, place_for(id, goal));
    const std::optional<Location> here = location(id);
    return here && pose(id).link.empty() && !mesh_of(id).ray_cast(*here, goal).blocked;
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

void Movers::plan(const SearchBudget& budget, const std::optional<SearchBudget>& for_travellers) {
    follow_watches();
    crowd_.plan(budget);
    travellers_.plan(for_travellers.value_or(budget));
    flock_.plan(budget);
}

void Movers::move(const Clock& clock) {
    crowd_.move(clock);
    travellers_.move(clock);
    flock_.move(clock);
}

SearchStats Movers::search_stats() const {
    SearchStats all;
    for (const SearchStats some : {crowd_.search_stats(), travellers_.search_stats(), flock_.search_stats()})
        all = {all.started + some.started, all.waiting + some.waiting, all.work + some.work};
    return all;
}

void Movers::describe(EntityId id, Describer& describer) const {
    with_holder(*this, id, [&](auto& holder) { return holder.describe(id, describer); });
    if (id.index < watches_.size() && watches_[id.index].watcher) describer("watches", watches_[id.index].target);
}

void Movers::save_member(EntityId id, Writer& writer) const {
    with_holder(*this, id, [&](auto& holder) { holder.save_member(id, writer); });
}

void Movers::save(Writer& writer) const {
    writer.group("travel", [&] { travellers_.save(writer); });
    writer.group("motion", [&] { crowd_.save(writer); });
    writer("flight_volume", flock_.volume().fingerprint());
    writer.group("flight", [&] { flock_.save(writer); });
    writer("watches", watches_);
}

void Movers::load(Reader& reader, const Entities& entities, bool with_crowd) {
    reader.group("travel", [&] { travellers_.load(reader, entities); });
    if (with_crowd) reader.group("motion", [&] { crowd_.load(reader, entities); });
    std::uint64_t fingerprint = 0;
    reader("flight_volume", fingerprint);
    reader.require(fingerprint == flock_.volume().fingerprint(),
                   "it was made with another flight volume: the level or the bake's options differ");
    reader.group("flight", [&] { flock_.load(reader, entities); });
    if (with_crowd) reader("watches", watches_);
    for (const EntityId id : flock_.members()) reader.require(!walks(id), "an agent both walks and flies");
    for (const EntityId id : crowd_.members()) reader.require(!travels(id), "an agent is at two levels of detail");
    for (const auto members : {crowd_.members(), flock_.members()}) {
        for (const EntityId id : members) make_room_for(id);
    }
    for (std::size_t index = 0; index < watches_.size(); ++index) {
        const EntityId id = watches_[index].watcher;
        reader.require(!id || (id.index == index && contains(id) && !travels(id)), "a focus belongs to nobody");
    }
}

} // namespace troupe::motion
