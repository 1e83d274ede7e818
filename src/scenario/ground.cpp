#include "ground.h"

#include "bake_cache.h"
#include "open_map.h"
#include "places.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <map>

namespace troupe::scenario {
namespace {

using Names = std::vector<std::string_view>;

// The checks read the nodes and not the defs, for the nodes know their lines. Wrong types have been reported already.
std::span<const Node> children_of(const Node* table, std::string_view key) {
    const Node* list = table != nullptr ? table->find(key) : nullptr;
    return list != nullptr ? std::span{list->children} : std::span<const Node>{};
}

std::string_view name_in(const Node& item) {
    const Node* name = item.find("name");
    return name != nullptr ? std::string_view{name->text} : std::string_view{};
}

bool lists(const Names& names, std::string_view name) { return std::ranges::find(names, name) != names.end(); }

void check_unique(std::span<const Node> items, std::string_view kind, Problems& problems) {
    std::map<std::string_view, int> line_of;
    for (const Node& item : items) {
        const auto [first, is_new] = line_of.try_emplace(name_in(item), item.origin.line);
        if (is_new || first->first.empty()) continue;
        problems.error(item.origin,
                       fmt::format("the {} on line {} is also named '{}'", kind, first->second, first->first));
    }
}

void for_each_area_use(const Node* table, FunctionRef<void(std::string_view, const Origin&)> visit) {
    const auto visit_area_of = [&](const Node& item) {
        const Node* area = item.find("area");
        if (area != nullptr && !area->text.empty()) visit(area->text, area->origin);
    };
    std::ranges::for_each(children_of(table, "links"), visit_area_of);
    std::ranges::for_each(children_of(table, "obstacles"), visit_area_of);
    for (const Node& profile : children_of(table, "profiles")) {
        for (const Node& area : children_of(&profile, "closed")) {
            if (!area.text.empty()) visit(area.text, area.origin);
        }
        for (const Node& cost : children_of(&profile, "costs")) {
            cost.key.empty() ? visit_area_of(cost) : visit(cost.key, cost.origin);
        }
    }
}

void check_area_uses(const Node* table, Names known, Problems& problems) {
    for (const Node& area : children_of(table, "areas")) known.push_back(name_in(area));
    for_each_area_use(table, [&](std::string_view area, const Origin& origin) {
        if (lists(known, area)) return;
        problems.error(origin, fmt::format("there is no area '{}'{}", area, did_you_mean(area, known)));
    });
}

// Every area in use that a bake could have beside those declared. It has the last word on which it does.
Names bakeable_areas(const Node* table, const Level& level) {
    Names names{"ground", "road", "low", "drop", "jump"};
    for_each_area_use(table, [&](std::string_view area, const Origin& /*origin*/) {
        const std::string prefix = "nav_area_" + to_lower(area);
        const auto draws_it = [&](const Marker& marker) { return to_lower(marker.name).starts_with(prefix); };
        if (std::ranges::any_of(level.markers, draws_it)) names.push_back(area);
    });
    return names;
}

// A misspelt name would quietly add an area, and leave the one that was meant as it is.
void check_new_areas(const Node& root, const Names& known, Problems& problems) {
    for (const Node& area : children_of(&root, "areas")) {
        const std::string_view name = name_in(area);
        const auto marks_it = [&](const Node& item) {
            return item.find("area") != nullptr && item.find("area")->text == name;
        };
        if (lists(known, name) || std::ranges::any_of(children_of(&root, "obstacles"), marks_it) ||
            std::ranges::any_of(children_of(&root, "links"), marks_it)) {
            continue;
        }
        problems.warning(area.origin, fmt::format("the map has no area '{}', and no obstacle or link is of it{}", name,
                                                  did_you_mean(name, known)));
    }
}

void check_link_ends(std::span<const Node> items, std::span<const LinkDef> links, const NavMesh& mesh,
                     Problems& problems) {
    for (std::size_t i = 0; i < links.size(); ++i) {
        const LinkDef& link = links[i];
        for (const auto& [key, point] : {std::pair{"from", link.from}, std::pair{"to", link.to}}) {
            if (!mesh.is_loaded(point) || mesh.locate(point, link.reach)) continue;
            problems.warning(items[i].find(key)->origin,
                             fmt::format("this link finds no ground within its reach of {} m from {}: {}", link.reach,
                                         to_text(point), whereabouts(mesh, point)));
        }
    }
}

// What a table leaves out of an area that the map has stays as it is.
void complete_areas(std::span<AreaDef> areas, std::span<const Node> items, const NavMesh& mesh) {
    for (std::size_t i = 0; i < areas.size(); ++i) {
        const auto old = std::ranges::find(mesh.areas(), areas[i].name, &AreaDef::name);
        if (old == mesh.areas().end()) continue;
        if (items[i].find("cost") == nullptr) areas[i].cost = old->cost;
        if (items[i].find("closed") == nullptr) areas[i].closed = old->closed;
    }
}

template <class Def>
void name_the_nameless(std::vector<Def>& defs, std::string_view key) {
    for (std::size_t i = 0; i < defs.size(); ++i) {
        if (defs[i].name.empty()) defs[i].name = fmt::format("{}.{}", key, i);
    }
}

// Finds the tables that an edit failed for, by trying them one at a time.
void blame(const Error& error, const NavMeshEdit& edit, const Node& root, const NavMesh& mesh, Problems& problems) {
    const auto base = mesh.edited({.areas = edit.areas});
    const auto try_each = [&](std::string_view key, auto list) {
        for (std::size_t i = 0; base && i < (edit.*list).size(); ++i) {
            NavMeshEdit one;
            (one.*list).push_back((edit.*list)[i]);
            const auto tried = base->edited(one);
            if (!tried) problems.error(children_of(&root, key)[i].origin, tried.error().cause());
        }
    };
    try_each("profiles", &NavMeshEdit::profiles);
    try_each("obstacles", &NavMeshEdit::obstacles);
    try_each("links", &NavMeshEdit::links);
    if (!problems.report().failed()) problems.report().add(error.at(problems.file()));
}

std::optional<NavMesh> furnish(const NavMesh& mesh, const Node& root, Scheduler* scheduler, Problems& problems) {
    Furnishing furnishing;
    TableReader reader{root, problems, mesh.markers()};
    furnishing.fields(reader);
    NavMeshEdit& edit = furnishing.edit;
    if (edit.areas.empty() && edit.profiles.empty() && edit.obstacles.empty() && edit.links.empty()) return mesh;

    Names known;
    for (const AreaDef& area : mesh.areas()) known.push_back(area.name);
    check_area_uses(&root, known, problems);
    check_new_areas(root, known, problems);
    if (problems.report().failed()) return std::nullopt;
    name_the_nameless(edit.obstacles, "obstacles");
    name_the_nameless(edit.links, "links");
    complete_areas(edit.areas, children_of(&root, "areas"), mesh);
    const auto edited = mesh.edited(edit, scheduler);
    if (!edited) {
        blame(edited.error(), edit, root, mesh, problems);
        return std::nullopt;
    }
    check_link_ends(children_of(&root, "links"), edit.links, edited->with_all_open(), problems);
    return *edited;
}

// One with the name of the level's own moves that.
void add_markers(const Script& script, std::vector<Marker>& markers) {
    for (const auto& placed : script.markers)
        std::erase_if(markers, [&](const Marker& own) { return own.name == placed.value.name; });
    for (const auto& [marker, origin] : script.markers)
        markers.push_back({marker.name, marker.position.vector, normalized(marker.facing.vector)});
}

} // namespace

void check_ground_names(const Node& root, Problems& problems) {
    for (const Node* table : {root.find("navmesh"), &root}) {
        check_unique(children_of(table, "areas"), "area", problems);
        check_unique(children_of(table, "profiles"), "profile", problems);
        check_unique(children_of(table, "obstacles"), "obstacle", problems);
        check_unique(children_of(table, "links"), "link", problems);
    }
}

std::optional<Ground> open_ground(const MapSource& source, const Node& root, const Script& script,
                                  const JobHooks& hooks, Problems& problems) {
    const Node* table = root.find("navmesh");
    std::vector<LinkDef> baked_links;
    std::optional<Baking> baking;
    const auto options_for = [&](Level& level) -> Result<bake::BakeDef> {
        add_markers(script, level.markers);
        MapDef def;
        Problems misnamed{problems.file()};
        if (table != nullptr) ValueReader{*table, "navmesh", misnamed, level.markers}.read(def);
        check_area_uses(table, bakeable_areas(table, level), misnamed);
        if (const auto read = misnamed.report().finish(); !read) return read.error();
        baked_links = def.bake.links;
        if (source.made != nullptr) std::ranges::copy(source.made->links, std::back_inserter(def.bake.links));
        baking = {def.bake, level.markers};
        return def.bake;
    };
    const auto bake_made = [&]() -> Result<NavMesh> {
        Level level = source.made->level;
        const Result<bake::BakeDef> def = options_for(level);
        if (!def) return def.error();
        const Result<NavMesh> baked = bake_or_recall(level, *def, source.cache, hooks);
        return baked ? baked : baked.error().at(problems.file());
    };
    const auto mesh = source.made != nullptr ? bake_made() : open_map(source.path, script.navmesh, hooks, options_for);
    if (!mesh) {
        problems.report().add(mesh.error());
        return std::nullopt;
    }
    check_link_ends(children_of(table, "links"), baked_links, mesh->with_all_open(), problems);
    if (baking) baking->mesh = *mesh;
    if (!baking && !script.markers.empty()) {
        problems.error(script.markers.front().origin,
                       "markers are baked into a map, and this one is baked already: name its level instead");
        return std::nullopt;
    }
    const std::optional<NavMesh> furnished = furnish(*mesh, root, hooks.scheduler, problems);
    if (!furnished) return std::nullopt;
    return Ground{*furnished, std::move(baking)};
}

} // namespace troupe::scenario
