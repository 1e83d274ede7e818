// Saving, loading and hashing a world.
#include "world_state.h"

#include <troupe/core/archive.h>
#include <troupe/core/detail/sealed_file.h>

namespace troupe {
namespace {

constexpr FileKind save_file{"SAVE", "save", 1};
constexpr Range any_tick{Tick{0}, Tick{1} << 60};

// The version that a saved edit makes of `base`, if the save names one.
std::optional<NavMesh> load_version(Reader& reader, FieldName version, FieldName changes, const NavMesh& base,
                                    Scheduler* scheduler) {
    std::optional<std::uint64_t> fingerprint;
    std::optional<NavMeshEdit> edit;
    reader(version, fingerprint);
    reader(changes, edit);
    if (reader.failed() || !fingerprint) return std::nullopt;
    const Result<NavMesh> mesh = edit ? base.edited(*edit, scheduler) : base;
    const bool is_good = mesh && mesh->fingerprint() == *fingerprint;
    if (!reader.require(is_good, "its edits do not fit the navmesh")) return std::nullopt;
    return *mesh;
}

std::uint64_t fingerprint_of(const std::vector<society::RoutineDef>& routines) {
    Writer writer;
    writer("routines", routines);
    return writer.hash();
}

} // namespace

void World::State::save(Writer& writer) const {
    writer("settings", def);
    writer("navmesh", def.navmesh.fingerprint());
    writer("version", std::optional{movers.crowd().mesh().fingerprint()});
    writer("next_version", next_mesh ? std::optional{next_mesh->fingerprint()} : std::nullopt);
    writer("tick", clock.now);
    writer.group("entities", [&] { entities.save(writer); });
    writer.group("agents", [&] { agents.save(writer); });
    writer.groups("roles", roles.size(), [&](std::size_t slot) {
        read_fields(roles[slot], writer);
        writer("asking", roles[slot].asking);
    });
    writer("newcomers", newcomers);
    writer("doomed", doomed);
    writer("departed", departed);
    movers.save(writer);
    writer.group("formations", [&] { formations.save(writer); });
    writer.group("senses", [&] { perception.save(writer); });
    writer.group("brains", [&] { brains.save(writer); });
    writer("turns", turns);
    save_fights(writer);
    writer("solids", solids);
    save_life(writer);
    writer.group("level", [&] { level.save(writer); });
}

void World::State::save_fights(Writer& writer) const {
    writer.group("combat", [&] { fights.save(writer); });
    writer.group("reborn", [&] { reborn.save(writer); });
    writer("rebirths", rebirths);
    writer("respawns", respawns);
    writer.group("lingerers", [&] { lingerers.save(writer); });
    writer("remains", remains);
    writer.group("paced", [&] { paced.save(writer); });
    writer("own_speeds", own_speeds);
    writer.group("squads", [&] { squads.save(writer); });
    writer("director", horde.director);
    writer("risen", horde.risen);
    writer.group("horde", [&] { horde.slots.save(writer); });
    writer("recruits", horde.recruits);
}

void World::State::load_fights(Reader& reader) {
    reader.group("combat", [&] { fights.load(reader, entities); });
    reader.group("reborn", [&] { reborn.load(reader, entities); });
    reader("rebirths", rebirths);
    reader.require(rebirths.size() == reborn.size(), "its respawns are damaged");
    reader("respawns", respawns);
    reader.group("lingerers", [&] { lingerers.load(reader, entities); });
    reader("remains", remains);
    const auto can_lie = [&](AgentId agent) { return movers.walks(agent); };
    reader.require(remains.size() == lingerers.size() && std::ranges::all_of(lingerers.ids(), can_lie),
                   "its corpses are damaged");
    reader.group("paced", [&] { paced.load(reader, entities); });
    reader("own_speeds", own_speeds);
    const auto is_in_full = [&](AgentId agent) { return movers.contains(agent) && !movers.travels(agent); };
    reader.require(own_speeds.size() == paced.size() && std::ranges::all_of(paced.ids(), is_in_full) &&
                       std::ranges::all_of(own_speeds, [](float speed) { return speed >= 0 && speed <= 100; }),
                   "its paces are damaged");
    reader.group("squads", [&] { squads.load(reader, entities); });
    reader("director", horde.director);
    reader("risen", horde.risen);
    reader.group("horde", [&] { horde.slots.load(reader, entities); });
    reader("recruits", horde.recruits);
    reader.require(horde.recruits.size() == horde.slots.size(), "its waves are damaged");
}

void World::State::load_meshes(Reader& reader) {

    const auto mesh = load_version(reader, "version", "edits", def.navmesh, def.scheduler);
    if (mesh) {
        movers.set_mesh(*mesh);
        navmesh_collision = NavMeshCollision{*mesh, def.flight_volume};
    }
    next_mesh = load_version(reader, "next_version", "next_edits", movers.crowd().mesh(), def.scheduler);
}

std::vector<brain::Restart> World::State::load(Reader& reader) {
    std::uint64_t fingerprint = 0;
    reader("navmesh", fingerprint);
    const bool is_rebaked = fingerprint != def.navmesh.fingerprint();
    Luggage luggage;
    std::vector<brain::Restart> upsets;
    if (is_rebaked) reader("luggage", luggage);
    is_rebaked ? fit_meshes(reader, luggage, upsets) : load_meshes(reader);
    reader("settings", def);
    reader("tick", clock.now, any_tick);
    clock.tick_rate = def.tick_rate;
    reader.group("entities", [&] { entities.load(reader); });
    reader.group("agents", [&] { agents.load(reader, entities); });
    reader.groups("roles", [&](std::size_t) {
        roles.emplace_back(def.memory, belongings).fields(reader);
        reader("asking", roles.back().asking);
    });
    reader("newcomers", newcomers);
    reader("doomed", doomed);
    reader("departed", departed);
    movers.load(reader, entities, !is_rebaked);
    is_rebaked ? unpack(reader, luggage, upsets) : reader.group("formations", [&] { formations.load(reader); });
    reader.group("senses", [&] { perception.load(reader, entities); });
    std::vector<brain::Restart> restarts;
    reader.group("brains", [&] { restarts = brains.load(reader, entities, behaviors); });
    reader("turns", turns);
    load_fights(reader);
    reader("solids", solids);
    load_life(reader, restarts);
    are_doors_hung = false;
    reader.group("level", [&] { level.load(reader, entities, agents, behaviors); });

    const std::size_t count =
        entities.size() - level.entity_count() - fights.pickup_count() - society.objects.ids().size();
    const auto has_body = [&](AgentId agent) { return agents.contains(agent) && movers.contains(agent); };
    reader.require(agents.size() == count && roles.size() == count && movers.size() == count &&
                       std::ranges::all_of(agents.ids(), has_body) &&
                       std::ranges::all_of(brains.slots().ids(), has_body) &&
                       std::ranges::all_of(fights.fighters(), has_body),
                   "its agents are incomplete");
    if (!reader.failed()) take_up_life(reader);
    if (!reader.failed()) recover(restarts);
    std::uint64_t routines = 0;
    reader("routines", routines);
    // Or they would sleep until the hour of the old routine's next appointment.
    if (!reader.failed() && routines != fingerprint_of(def.customs.routines)) {
        for (const AgentId agent : movers.travellers().members()) wake(agent);
    }
    if (!reader.failed() && is_rebaked) show_poses();
    restarts.insert(restarts.begin(), upsets.begin(), upsets.end());
    return restarts;
}

std::uint64_t World::hash() const {
    if (state_->is_stepping) return 0;
    Writer writer;
    state_->save(writer);
    return writer.hash();
}

Bytes World::save(std::span<const std::string> notes) const {
    if (state_->is_stepping) return {};
    Writer writer;
    state_->save(writer);
    writer("edits", std::optional{navmesh().changes_since(state_->def.navmesh)});
    if (state_->next_mesh) writer("next_edits", std::optional{state_->next_mesh->changes_since(navmesh())});
    writer("luggage", state_->pack());
    writer("routines", fingerprint_of(state_->def.customs.routines));
    writer("notes", notes);
    return seal(save_file, writer.bytes());
}

Result<void> World::load(ByteView file, std::vector<brain::Restart>* restarts) {
    if (state_->is_stepping || state_->is_locked) return Error{"a save cannot be loaded from inside a step"};
    const auto unsealed = unseal(save_file, file);
    if (!unsealed) return unsealed.error();
    auto loaded = std::make_unique<State>(state_->def);
    loaded->behaviors = state_->behaviors;
    loaded->templates = state_->templates;
    loaded->origin = state_->origin;
    loaded->horde.generator = state_->horde.generator;
    Reader reader{unsealed->content};
    std::vector<brain::Restart> restarted = loaded->load(reader);
    if (const auto read = reader.result(); !read) return Error{"the save cannot be loaded: " + read.error().cause()};
    state_ = std::move(loaded);
    if (restarts != nullptr) *restarts = std::move(restarted);
    return {};
}

Result<void> World::check_save(ByteView file) {
    const auto unsealed = unseal(save_file, file);
    if (!unsealed) return unsealed.error();
    return {};
}

std::vector<std::string> World::notes_in_save(ByteView file) {
    const auto unsealed = unseal(save_file, file);
    if (!unsealed) return {};
    std::vector<std::string> notes;
    Reader reader{unsealed->content};
    reader("notes", notes);
    return reader.failed() ? std::vector<std::string>{} : notes;
}

bool World::recognizes_save(ByteView file) { return is_sealed_as(save_file, file); }

} // namespace troupe
