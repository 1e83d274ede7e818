// Saving, loading and hashing a world.
#include "world_state.h"

#include <troupe/core/archive.h>
#include <troupe/core/sealed_file.h>

namespace troupe {
namespace {

constexpr FileKind save_file{"SAVE", "save", 1};
constexpr Range any_tick{Tick{0}, Tick{1} << 60};

} // namespace

void World::State::save(Writer& writer) const {
    writer("settings", def);
    writer("navmesh", def.navmesh.fingerprint());
    writer("tick", clock.now);
    writer.group("entities", [&] { entities.save(writer); });
    writer.group("agents", [&] { agents.save(writer); });
    writer.groups("roles", roles.size(), [&](std::size_t slot) { read_fields(roles[slot], writer); });
    writer("newcomers", newcomers);
    writer.group("motion", [&] { crowd.save(writer); });
    writer.group("senses", [&] { perception.save(writer); });
    writer.group("brains", [&] { brains.save(writer); });
}

void World::State::load(Reader& reader) {
    std::uint64_t fingerprint = 0;
    reader("navmesh", fingerprint);
    reader.require(fingerprint == def.navmesh.fingerprint(),
                   "it was made on another navmesh: the level or the bake's options differ");
    reader("settings", def);
    reader("tick", clock.now, any_tick);
    clock.tick_rate = def.tick_rate;
    reader.group("entities", [&] { entities.load(reader); });
    reader.group("agents", [&] { agents.load(reader, entities); });
    reader.groups("roles", [&](std::size_t) { roles.emplace_back(def.memory).fields(reader); });
    reader("newcomers", newcomers);
    reader.group("motion", [&] { crowd.load(reader, entities); });
    reader.group("senses", [&] { perception.load(reader, entities); });
    reader.group("brains", [&] { brains.load(reader, entities, behaviors); });

    // Each faculty's members are living entities, each once, so equal counts mean the same agents.
    const std::size_t count = entities.size();
    reader.require(agents.size() == count && roles.size() == count && crowd.members().size() == count,
                   "its agents are incomplete");
}

std::uint64_t World::hash() const {
    Writer writer;
    state_->save(writer);
    return writer.hash();
}

Bytes World::save() const {
    Writer writer;
    state_->save(writer);
    return seal(save_file, writer.bytes());
}

Result<void> World::load(ByteView file) {
    const auto unsealed = unseal(save_file, file);
    if (!unsealed) return unsealed.error();
    auto loaded = std::make_unique<State>(state_->def);
    loaded->behaviors = state_->behaviors;
    Reader reader{unsealed->content};
    loaded->load(reader);
    if (const auto read = reader.result(); !read) return Error{"the save cannot be loaded: " + read.error().cause()};
    state_ = std::move(loaded);
    return {};
}

Result<void> World::check_save(ByteView file) {
    const auto unsealed = unseal(save_file, file);
    if (!unsealed) return unsealed.error();
    return {};
}

bool World::recognizes_save(ByteView file) { return is_sealed_as(save_file, file); }

} // namespace troupe
