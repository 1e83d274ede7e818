// Picks a reader for a file, and brings what it read to metres with Y up.
#include "readers.h"

#include <troupe/core/files.h>
#include <troupe/core/text.h>
#include <troupe/core/validate.h>
#include <troupe/level/level.h>

#include <fmt/core.h>

#include <new>

namespace troupe::level {
namespace {

Level read(std::string_view path, ImportDef& def, Report& report) {
    const auto bytes = read_file(path);
    if (!bytes) {
        report.add(bytes.error());
    } else if (bytes->empty()) {
        report.error(path, 0, "the file is empty");
    } else if (extension_of(path) != ".obj" && extension_of(path) != ".blocks") {
        return read_with_assimp(path, def, report);
    } else if (const auto text = decode_text(*bytes)) {
        return (extension_of(path) == ".obj" ? read_obj : read_blocks)(*text, path, report);
    } else {
        report.add(text.error().at(path));
    }
    return {};
}

void convert(Level& level, const ImportDef& def) {
    const auto upright = [&](Vec3 v) { return def.up == UpAxis::z ? Vec3{v.x, v.z, -v.y} : v; };
    const auto scaled = [&](float value) {
        const double metres = value * def.scale;
        return std::abs(metres) <= std::numeric_limits<float>::max() ? static_cast<float>(metres) : infinity;
    };
    const auto place = [&](Vec3 v) { return upright({scaled(v.x), scaled(v.y), scaled(v.z)}); };
    for (Vec3& vertex : level.geometry.vertices) vertex = place(vertex);
    for (Marker& marker : level.markers) {
        marker.position = place(marker.position);
        marker.facing = normalized(upright(marker.facing), Marker{}.facing);
    }
}

void check(const Level& level, std::string_view path, Report& report) {
    if (level.geometry.triangle_count() == 0) report.error(path, 0, "the file holds no triangles");
    if (const auto valid = level.geometry.check(); !valid) report.add(valid.error().at(path));
    for (const Marker& marker : level.markers) {
        if (is_finite(marker.position) && is_finite(marker.facing)) continue;
        report.error(path, 0, fmt::format("the marker '{}' is not at a finite point", marker.name));
    }
}

} // namespace

Result<Level> load(std::string_view path, const ImportDef& def, Report* warnings) {
    if (const auto valid = validate(def); !valid) return valid.error();
    try {
        Report report;
        ImportDef settled = def;
        Level level = read(path, settled, report);
        convert(level, settled);
        if (!report.failed()) check(level, path, report);
        if (const auto finished = report.finish(warnings); !finished) return finished.error();
        return level;
    } catch (const std::bad_alloc&) {
        return Error{path, 0, "there is not enough memory to read the level"};
    }
}

bool is_level_extension(std::string_view extension) {
    return extension.size() > 1 && extension.starts_with('.') &&
           (to_lower(extension) == ".blocks" || assimp_reads(to_lower(extension)));
}

} // namespace troupe::level
