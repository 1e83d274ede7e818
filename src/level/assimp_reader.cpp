// Reads every format but OBJ, through Assimp.
#include "materials.h"
#include "readers.h"
#include "roles.h"

#include <troupe/core/files.h>
#include <troupe/core/text.h>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>

#include <span>

namespace troupe::level {
namespace {

Vec3 to_vec3(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }

/// Names and messages come from the file, which may be in any encoding.
std::string readable(std::string_view bytes) {
    const auto text = decode_text(as_bytes(bytes));
    std::string line{text ? trim(*text) : std::string_view{}};
    std::ranges::replace(line, '\n', ' ');
    return line;
}

/// Whether the triangles from index `first` on mostly face inwards or down, as seen from a point under them.
bool faces_away(const Geometry& geometry, std::size_t first) {
    Bounds box;
    for (const std::uint32_t index : std::span{geometry.indices}.subspan(first)) box.include(geometry.vertices[index]);
    const Vec3 under = (box.min + box.max) * 0.5f - Vec3{0, length(box.size()), 0};
    const auto corner = [&](std::size_t index) { return geometry.vertices[geometry.indices[index]] - under; };
    double volume = 0;
    for (std::size_t i = first; i < geometry.indices.size(); i += 3) {
        volume += dot(corner(i), cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i)));
    }
    return volume < 0;
}

void add_back_faces(Geometry& geometry, std::size_t first) {
    std::vector<std::uint32_t>& indices = geometry.indices;
    for (std::size_t i = first, end = indices.size(); i < end; i += 3) {
        indices.insert(indices.end(), {indices[i], indices[i + 2], indices[i + 1]});
    }
}

bool is_two_sided(const aiScene& scene, const aiMesh& mesh) {
    int two_sided = 0;
    if (mesh.mMaterialIndex < scene.mNumMaterials) {
        scene.mMaterials[mesh.mMaterialIndex]->Get(AI_MATKEY_TWOSIDED, two_sided);
    }
    return two_sided != 0;
}

void add_mesh(const aiScene& scene, const aiMesh& mesh, const aiMatrix4x4& transform, Geometry& geometry) {
    if ((mesh.mPrimitiveTypes & aiPrimitiveType_TRIANGLE) == 0) return;
    const auto first_vertex = static_cast<std::uint32_t>(geometry.vertices.size());
    const std::size_t first_index = geometry.indices.size();
    for (const aiVector3D& vertex : std::span{mesh.mVertices, mesh.mNumVertices}) {
        geometry.vertices.push_back(to_vec3(transform * vertex));
    }
    const bool mirrored = transform.Determinant() < 0;
    for (const aiFace& face : std::span{mesh.mFaces, mesh.mNumFaces}) {
        if (face.mNumIndices != 3) continue;
        for (const int corner : {0, mirrored ? 2 : 1, mirrored ? 1 : 2}) {
            geometry.indices.push_back(first_vertex + face.mIndices[corner]);
        }
    }
    // A two-sided material hides from its artist that a mesh is inside out, so both sides must count.
    if (is_two_sided(scene, mesh) && faces_away(geometry, first_index)) add_back_faces(geometry, first_index);
}

/// Assimp makes up names such as `nodes[3]`, `<STL_BINARY>` and `$dummy_root` for nodes that have none.
bool is_given_name(std::string_view name) {
    return !name.empty() && !name.starts_with("nodes[") && !name.starts_with('<') && !name.starts_with('$');
}

/// The level's number for each of the scene's materials. Assimp makes one up for the meshes that have none.
std::vector<std::uint16_t> read_materials(const aiScene& scene, Level& level) {
    Materials materials;
    std::vector<std::uint16_t> numbers;
    for (const aiMaterial* material : std::span{scene.mMaterials, scene.mNumMaterials}) {
        aiString name;
        material->Get(AI_MATKEY_NAME, name);
        const std::string text = readable(name.C_Str());
        numbers.push_back(text == AI_DEFAULT_MATERIAL_NAME ? Materials::none : materials.number(text, level));
    }
    return numbers;
}

struct PlacedNode {
    const aiNode* node = nullptr;
    aiMatrix4x4 transform{};
    std::string shape{}; ///< The name of the node, this or one above it, that says it is not solid.
};

std::vector<Vec3> vertices_of(const aiScene& scene, const PlacedNode& placed) {
    std::vector<Vec3> vertices;
    for (const unsigned index : std::span{placed.node->mMeshes, placed.node->mNumMeshes}) {
        const aiMesh& mesh = *scene.mMeshes[index];
        for (const aiVector3D& vertex : std::span{mesh.mVertices, mesh.mNumVertices}) {
            vertices.push_back(to_vec3(placed.transform * vertex));
        }
    }
    return vertices;
}

Level flatten(const aiScene& scene, const aiMatrix4x4& root, UpAxis up, std::string_view path, Report& report) {
    const aiVector3D forward = up == UpAxis::z ? aiVector3D{0, -1, 0} : aiVector3D{0, 0, 1};
    Level level;
    Shapes shapes;
    const std::vector<std::uint16_t> materials = read_materials(scene, level);
    // A list, not recursion: a file decides how deep its nodes go.
    std::vector<PlacedNode> nodes{{scene.mRootNode, root}};
    for (std::size_t next = 0; next < nodes.size(); ++next) {
        PlacedNode placed = std::move(nodes[next]);
        const aiNode& node = *placed.node;
        const std::string name = next == 0 ? "" : readable(node.mName.C_Str());
        check_spelling(name, path, 0, report);
        const Role role = role_of(name);
        if (role != Role::solid) placed.shape = name;
        if (placed.shape.empty()) {
            for (const unsigned mesh : std::span{node.mMeshes, node.mNumMeshes}) {
                const std::size_t first = level.geometry.triangle_count();
                add_mesh(scene, *scene.mMeshes[mesh], placed.transform, level.geometry);
                const unsigned material = scene.mMeshes[mesh]->mMaterialIndex;
                if (material < materials.size()) Materials::apply(materials[material], first, level);
            }
        } else {
            shapes.add(placed.shape, vertices_of(scene, placed), level.markers);
        }
        // The parent of volumes or seeds only names them.
        const bool is_group = node.mNumChildren > 0 && (role == Role::volume || role == Role::seed);
        if (node.mNumMeshes == 0 && !is_group && is_given_name(name)) {
            level.markers.push_back({.name = name,
                                     .position = to_vec3(placed.transform * aiVector3D{}),
                                     .facing = to_vec3(aiMatrix3x3{placed.transform} * forward)});
        }
        if (node.mNumMeshes == 0 && node.mNumChildren == 0 && role == Role::solid &&
            role_of(placed.shape) == Role::seed) {
            shapes.add(placed.shape, {to_vec3(placed.transform * aiVector3D{})}, level.markers);
        }
        for (const aiNode* child : std::span{node.mChildren, node.mNumChildren}) {
            nodes.push_back({child, placed.transform * child->mTransformation, placed.shape});
        }
    }
    return level;
}

/// A number among the file's settings, or 0.
double stated(const aiScene& scene, const char* key) {
    double wide = 0;
    float narrow = 0;
    std::int32_t whole = 0;
    if (scene.mMetaData == nullptr || scene.mMetaData->Get(key, wide)) return wide;
    if (scene.mMetaData->Get(key, narrow)) return narrow;
    return scene.mMetaData->Get(key, whole) ? whole : 0;
}

/// FBX counts in centimetres unless it says otherwise, but some converters write metres and say nothing.
double fbx_scale(const aiScene& scene, const Level& level, std::string_view path, Report& report) {
    constexpr double smallest_level = 3; // Metres.
    const double scale = stated(scene, "UnitScaleFactor") / 100;
    if (!(scale > 0) || level.geometry.indices.empty()) return 1;
    const double across = length(level.geometry.bounds().size()) * scale;
    if (across >= smallest_level || scale >= 1) return scale;
    report.warning(path, 0,
                   fmt::format("in the unit that the file states, the level is only {:.2g} m across, so it is read as "
                               "metres; --scale sets another unit",
                               across));
    return 1;
}

std::string explain_failure(const Assimp::Importer& importer, std::string_view path) {
    const std::string extension = extension_of(path);
    if (extension.empty() || !importer.IsExtensionSupported(extension)) {
        constexpr std::array<std::string_view, 4> usual{".obj", ".gltf", ".glb", ".fbx"};
        return "this is not a known level format, such as OBJ, glTF, GLB or FBX" + did_you_mean(extension, usual);
    }
    return fmt::format("cannot read the level: {}", readable(importer.GetErrorString()));
}

} // namespace

Level read_with_assimp(std::string_view path, ImportDef& def, Report& report) {
    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    // Otherwise a file with nothing but nodes gets a made-up mesh.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene =
        importer.ReadFile(std::string{path}, aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        report.error(path, 0, explain_failure(importer, path));
        return {};
    }
    if (extension_of(path) != ".fbx") return flatten(*scene, scene->mRootNode->mTransformation, def.up, path, report);
    // Newer versions of Assimp put an FBX file's unit and axes in the root's transform, and older ones do not.
    if (stated(*scene, "UpAxis") == 2) def.up = UpAxis::z;
    Level level = flatten(*scene, {}, def.up, path, report);
    if (def.scale == 1) def.scale = fbx_scale(*scene, level, path, report);
    return level;
}

bool assimp_reads(std::string_view extension) {
    return Assimp::Importer{}.IsExtensionSupported(std::string{extension});
}

} // namespace troupe::level
