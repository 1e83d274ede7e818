#include "targets.h"

#include "support/results.h"
#include "support/scratch_folder.h"

#include <troupe/core/files.h>
#include <troupe/nav/path.h>

namespace troupe::fuzz {
namespace {

struct Folder : test::ScratchFolder {
    Folder() { std::filesystem::copy(TROUPE_ROOT "/tests/formats/1", path()); }
};

const Folder& folder() {
    static const Folder copy;
    return copy;
}

} // namespace

std::vector<Target> all_targets() {
    std::vector<Target> all = binary_targets();
    for (const Target& target : text_targets()) all.push_back(target);
    return all;
}

const scenario::Scenario& fair() {
    static const scenario::Scenario loaded = test::must(scenario::Scenario::load(path_of("fair.toml")));
    return loaded;
}

std::string path_of(std::string_view name) { return folder().path(name); }
std::string write(std::string_view name, std::string_view content) { return folder().write(name, content); }

std::string content_of(std::string_view path) {
    return std::string{as_text(test::must(read_file(TROUPE_ROOT "/" + std::string{path})))};
}

void use(const NavMesh& mesh) {
    PathFinder finder{mesh};
    Random random{1};
    for (std::uint32_t trip = 0; trip < 4; ++trip) {
        const auto from = mesh.random_location(0, random);
        const auto to = mesh.random_location(trip / 3, random);
        if (!from || !to) continue;
        finder.find(*from, *to, {.shortest = trip == 0});
        finder.find(mesh.position(*to), mesh.position(mesh.slide(*from, to->point)));
    }
    test::must(NavMesh::load(mesh.save()));
}

void use(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) world.step();
    for (const AgentId agent : world.agents()) test::must(world.describe(agent));
    test::must(world.load(world.save()));
}

} // namespace troupe::fuzz
