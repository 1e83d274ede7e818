#include "commands/contents.h"

#include "io/console.h"

#include <fmt/core.h>

namespace troupe::cli {
namespace {

struct AreaUse {
    const AreaDef* def = nullptr;
    double ground = 0; ///< Square metres.
    std::size_t links = 0;
};

std::vector<AreaUse> uses_of_areas(const NavMesh& mesh) {
    std::vector<AreaUse> uses;
    for (const AreaDef& area : mesh.areas()) {
        AreaUse& use = uses.emplace_back(AreaUse{&area});
        for (std::uint32_t id = 0; id < mesh.link_count(); ++id)
            use.links += mesh.link(LinkId{id}).area == area.name ? 1 : 0;
    }
    mesh.for_each_polygon([&](const PolygonView& polygon) {
        const std::span corners = polygon.corners;
        for (std::size_t i = 2; i < corners.size(); ++i) {
            uses[static_cast<std::size_t>(polygon.area)].ground +=
                cross(flat(corners[i - 1] - corners[0]), flat(corners[i] - corners[0])) / 2;
        }
    });
    return uses;
}

std::string describe(const AreaUse& use) {
    std::string held = use.ground > 0 ? fmt::format("{:.0f} m²", use.ground) : "";
    if (use.links > 0) held += (held.empty() ? "" : " and ") + counted(use.links, "link");
    return fmt::format("  {}: {}, {}\n", printable(use.def->name), held.empty() ? "nothing" : held,
                       use.def->closed ? "closed" : fmt::format("cost {}", use.def->cost));
}

std::vector<NavMesh> of_other_sizes(const NavMesh& mesh) {
    std::vector<NavMesh> all;
    for (std::size_t profile = 0; profile < mesh.profiles().size(); ++profile) {
        NavMesh own = mesh.with_profile(static_cast<ProfileId>(profile));
        if (own.agent_size() != mesh.agent_size()) all.push_back(std::move(own));
    }
    return all;
}

const std::string& name_of_profile(const NavMesh& mesh) {
    return mesh.profiles()[static_cast<std::size_t>(mesh.profile())].name;
}

} // namespace

std::string describe_contents(const NavMesh& mesh) {
    std::string text;
    if (mesh.areas().size() > 1 || mesh.link_count() > 0) {
        text += "Areas:\n";
        for (const AreaUse& use : uses_of_areas(mesh)) text += describe(use);
    }
    if (mesh.profiles().size() > 1) {
        std::string names;
        for (const ProfileDef& profile : mesh.profiles())
            names += (names.empty() ? "" : ", ") + printable(profile.name);
        text += fmt::format("Profiles: {}.\n", names);
        for (const NavMesh& own : of_other_sizes(mesh)) {
            text += fmt::format("  {}: {:.0f} m² of its own, for a radius of {} m and a height of {} m\n",
                                printable(name_of_profile(own)), own.stats().area, own.agent_size().radius,
                                own.agent_size().height);
        }
    }
    if (!mesh.cover().empty()) text += fmt::format("Cover: {}.\n", counted(mesh.cover().size(), "point"));
    return text;
}

void add_contents(const NavMesh& mesh, JsonObject& json) {
    std::vector<JsonObject> areas;
    for (const AreaUse& use : uses_of_areas(mesh)) {
        areas.emplace_back()
            .text("name", use.def->name)
            .number("cost", use.def->cost)
            .boolean("closed", use.def->closed)
            .number("area", use.ground, 3)
            .integer("links", use.links);
    }
    std::vector<JsonObject> sizes;
    for (const NavMesh& own : of_other_sizes(mesh))
        sizes.emplace_back().text("profile", name_of_profile(own)).number("area", own.stats().area, 3);
    if (!sizes.empty()) json.objects("other_sizes", sizes);
    json.objects("areas", areas).integer("links", mesh.link_count()).integer("cover", mesh.cover().size());
}

} // namespace troupe::cli
