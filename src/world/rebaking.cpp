// Loading a save on a navmesh that was baked anew.
#include "world_state.h"

#include <troupe/core/archive.h>

namespace troupe {
namespace {

constexpr float min_overlap = 0.5f; // Of the two meshes' bounds, seen from above.
constexpr float farthest_move = 20; // Metres.
constexpr float unnoticed_move = 0.5f;

bool is_the_same_level(const Luggage& luggage, const Bounds& bounds) {
    const auto area = [](Vec3 least, Vec3 most) {
        return std::max(most.x - least.x, 0.0f) * std::max(most.z - least.z, 0.0f);
    };
    const float shared = area({std::max(luggage.least.x, bounds.min.x), 0, std::max(luggage.least.z, bounds.min.z)},
                              {std::min(luggage.most.x, bounds.max.x), 0, std::min(luggage.most.z, bounds.max.z)});
    return shared >= min_overlap * std::max(area(luggage.least, luggage.most), area(bounds.min, bounds.max));
}

} // namespace

Luggage World::State::pack() const {
    const motion::Crowd& crowd = movers.crowd();
    Luggage luggage{def.navmesh.stats().bounds.min, def.navmesh.stats().bounds.max};
    for (const ProfileDef& profile : crowd.mesh().profiles()) luggage.profiles.push_back(profile.name);
    for (const AgentId walker : crowd.members()) {
        luggage.walkers.push_back(walker);
        luggage.bodies.push_back(crowd.portable(walker));
        Tie::note(formations, walker, luggage.ties);
    }
    return luggage;
}

void World::State::fit_meshes(Reader& reader, const Luggage& luggage, std::vector<brain::Restart>& restarts) {
    if (!reader.require(is_the_same_level(luggage, def.navmesh.stats().bounds),
                        "it was made on another navmesh, of another level"))
        return;
    restarts.push_back({.branch = "the navmesh was baked anew, so paths and queries start again"});
    NavMesh mesh = def.navmesh;
    for (const FieldName name : {FieldName{"edits"}, FieldName{"next_edits"}}) {
        std::optional<NavMeshEdit> edit;
        reader(name, edit);
        if (!edit) continue;
        // Tiles that were streamed in or out are the old bake's.
        edit->tiles.clear();
        edit->unload_tiles.clear();
        const Result<NavMesh> edited = mesh.edited(*edit, def.scheduler);
        if (edited) mesh = *edited;
        if (!edited)
            restarts.push_back({.branch = "the edits of the navmesh no longer fit: " + edited.error().cause()});
    }
    const auto profiles = mesh.profiles().first(std::min(mesh.profiles().size(), luggage.profiles.size()));
    reader.require(std::ranges::equal(luggage.profiles, profiles, {}, {}, &ProfileDef::name),
                   "it was made on another navmesh, whose profiles differ");
    movers.set_mesh(mesh);
    navmesh_collision = NavMeshCollision{mesh, def.flight_volume};
}

void World::State::unpack(Reader& reader, Luggage& luggage, std::vector<brain::Restart>& restarts) {
    const auto note_move = [&](AgentId walker, Vec3 before) {
        if (distance(movers.pose(walker).position, before) > unnoticed_move)
            restarts.push_back({.agent = walker, .branch = "its ground is gone, so it is moved to the nearest"});
    };
    if (!reader.require(luggage.walkers.size() == luggage.bodies.size(), "its walkers are damaged")) return;
    for (std::size_t i = 0; i < luggage.walkers.size() && !reader.failed(); ++i) {
        const AgentId walker = luggage.walkers[i];
        motion::Portable& body = luggage.bodies[i];
        const NavMesh mesh = movers.crowd().mesh().with_profile(body.def.profile);
        const auto ground = is_finite(body.position) ? mesh.locate(body.position, farthest_move) : std::nullopt;
        const Vec3 before = std::exchange(body.position, ground ? mesh.position(*ground) : body.position);
        const bool is_placed = entities.alive(walker) && !movers.contains(walker) && movers.admit(walker, body);
        if (reader.require(is_placed, "it was made on another navmesh, and '" + std::string{entities.name(walker)} +
                                          "' has no ground on this one"))
            note_move(walker, before);
    }
    for (const Tie& tie : luggage.ties) tie.form_in(formations);

    const std::span<const AgentId> travellers = movers.travellers().members();
    std::vector<Vec3> places(travellers.size());
    std::ranges::transform(travellers, places.begin(), [&](AgentId id) { return movers.pose(id).position; });
    movers.travellers().resettle();
    for (std::size_t i = 0; i < travellers.size(); ++i) note_move(travellers[i], places[i]);
    for (Role& role : roles) role.drop_query();
}

} // namespace troupe
