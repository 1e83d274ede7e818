// Reads a level from a model file: OBJ, glTF, GLB, FBX, or anything else that Assimp reads.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/geometry.h>
#include <troupe/core/result.h>

#include <array>
#include <cstdint>
#include <string_view>

namespace troupe::level {

enum class UpAxis : std::uint8_t { y, z };

constexpr std::array<std::string_view, 2> enum_names(UpAxis /*unused*/) { return {"y", "z"}; }

/// How a file's coordinates become metres with Y up. For FBX, a default gives way to what the file states.
struct ImportDef {
    UpAxis up = UpAxis::y;
    double scale = 1;

    void fields(auto& f) {
        f("up", up, Help{"The axis that points up in the level's file"});
        f("scale", scale, Range{1e-6, 1e6}, Help{"Metres for each unit of the file: 0.01 for centimetres"});
    }
};

/// The file's triangles with every node's transform applied; lines and points are dropped. Markers are the named nodes
/// that hold no mesh and, in an OBJ file, the objects that hold just a point. Of materials, only the
/// names are read. `path` is UTF-8. Safe on any thread.
///
/// A mesh is not solid if its name, or a parent's, begins with one of these, in either case:
/// - `nav_exclude`, `nav_water`, `nav_area`: it becomes a marker at each vertex, all of one name, which bake() takes
///   as a volume;
/// - `nav_seed`: it becomes one marker, at its middle;
/// - `nav_ignore`, or the word `trigger`: it is dropped.
Result<Level> load(std::string_view path, const ImportDef& def = {}, Report* warnings = nullptr);

/// Whether load() knows an extension, which has its dot and may be in either case.
bool is_level_extension(std::string_view extension);

} // namespace troupe::level
