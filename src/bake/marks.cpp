// The volumes, areas and seed points of a bake, gathered from its def and from the level's markers.
#include "marks.h"

#include <troupe/core/text.h>
#include <troupe/core/validate.h>
#include <troupe/nav/detail/carve.h>

#include <fmt/core.h>

#include <map>

namespace troupe::bake {
namespace {

constexpr float furthest_corner = 1e7f; ///< Metres. Beyond it, a volume's sides cannot be placed within a cell.

/// Returns the volumes of areas.
std::vector<Volume> read_markers(const Level& level, Marks& marks, Report& report) {
    std::vector<Volume> areas;
    std::map<std::string_view, std::size_t> places;
    const auto add_corner = [&](std::vector<Volume>& volumes, const Marker& corner) {
        const auto [place, is_new] = places.try_emplace(corner.name, volumes.size());
        if (is_new) volumes.push_back({.name = corner.name});
        volumes[place->second].corners.push_back(corner.position);
    };
    for (const Marker& marker : level.markers) {
        const std::string name = to_lower(marker.name);
        if (name.starts_with("nav_exclude")) {
            add_corner(marks.exclusions, marker);
        } else if (name.starts_with("nav_water")) {
            add_corner(marks.waters, marker);
        } else if (name.starts_with("nav_area")) {
            add_corner(areas, marker);
        } else {
            if (name.starts_with("nav_seed")) marks.seeds.push_back(marker);
            marks.markers.push_back(marker);
        }
    }
    const auto drop_points = [&](std::vector<Volume>& volumes, std::string_view verb) {
        std::erase_if(volumes, [&](const Volume& volume) {
            if (volume.corners.size() > 1) return false;
            report.warning({}, 0,
                           fmt::format("'{}' is only a point, and {} nothing; make it a mesh", volume.name, verb));
            return true;
        });
    };
    drop_points(marks.exclusions, "excludes");
    drop_points(areas, "marks");
    return areas;
}

/// Those before `first_stated` come from the level, and have names.
void check_volumes(std::span<const Volume> volumes, std::size_t first_stated, std::string_view kind, Report& report) {
    const auto is_near = [](Vec3 corner) { return length(corner) <= furthest_corner; };
    for (std::size_t i = 0; i < volumes.size(); ++i) {
        const Volume& volume = volumes[i];
        const auto refuse = [&](std::string_view cause) {
            const std::string name =
                volume.name.empty() ? std::to_string(i - first_stated + 1) : "'" + volume.name + "'";
            report.error({}, 0, fmt::format("{} volume {} {}", kind, name, cause));
        };
        if (i >= first_stated && volume.corners.size() < 2) refuse("needs at least two corners");
        if (!std::ranges::all_of(volume.corners, is_near)) refuse("has a corner over 10,000 km from the origin");
    }
}

void add_volumes(std::span<const Volume> stated, std::string_view kind, std::vector<Volume>& volumes, Report& report) {
    volumes.insert(volumes.end(), stated.begin(), stated.end());
    check_volumes(volumes, volumes.size() - stated.size(), kind, report);
}

void check_areas(std::span<const Volume> drawn, const BakeDef& def, Report& report) {
    check_volumes(drawn, drawn.size(), "area", report);
    for (const AreaMarking& marking : def.areas) check_volumes(marking.volumes, 0, marking.area.name, report);
}

void warn_of_upright_sheets(const AreaPlan& areas, Report& report) {
    for (const auto& [volume, area] : areas.volumes) {
        if (nav::outline_of(volume.corners).size() > 2) continue;
        report.warning({}, 0,
                       fmt::format("the volume of '{}' at {} has no width seen from above, and marks nothing",
                                   areas.defs[static_cast<std::size_t>(area)].name, to_text(volume.corners.front())));
    }
}

void add_seed(const SeedPoint& seed, Marks& marks, Report& report) {
    if (seed.marker.empty()) {
        marks.seeds.push_back({.position = seed.point});
    } else if (const auto found = std::ranges::find(marks.markers, seed.marker, &Marker::name);
               found != marks.markers.end()) {
        marks.seeds.push_back(*found);
    } else {
        std::vector<std::string_view> names;
        names.reserve(marks.markers.size());
        for (const Marker& marker : marks.markers) names.push_back(marker.name);
        report.error({}, 0,
                     fmt::format("the seed point '{}' is neither a point nor a marker of the level{}", seed.marker,
                                 did_you_mean(seed.marker, names)));
    }
}

} // namespace

Result<Marks> gather_marks(const Level& level, const BakeDef& def, Report* warnings) {
    if (const auto valid = validate(def); !valid) return valid.error();
    if (const auto valid = level.geometry.check(); !valid) return valid.error();
    if (level.geometry.triangle_count() == 0) return Error{"the level has no triangles"};
    Report report;
    Marks marks;
    const std::vector<Volume> drawn = read_markers(level, marks, report);
    marks.areas = plan_areas(level, drawn, def, report);
    check_areas(drawn, def, report);
    add_volumes(def.exclude, "exclusion", marks.exclusions, report);
    add_volumes(def.water, "water", marks.waters, report);
    if (def.water_level) marks.waters.push_back({.corners = {{0, *def.water_level, 0}}});
    for (const SeedPoint& seed : def.seed_points) add_seed(seed, marks, report);
    if (!report.failed()) warn_of_upright_sheets(marks.areas, report);
    if (const auto finished = report.finish(warnings); !finished) return finished.error();
    return marks;
}

} // namespace troupe::bake
