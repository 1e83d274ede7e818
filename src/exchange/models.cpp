// Writes triangles as OBJ, glTF 2.0 or GLB.
#include <troupe/exchange/writers.h>

#include <fmt/core.h>

#include <bit>
#include <string>

namespace troupe::exchange {
namespace {

std::string as_obj(const Geometry& surface) {
    std::string text = "# A navmesh from Troupe: metres, Y up.\no navmesh\n";
    for (const Vec3 vertex : surface.vertices) text += fmt::format("v {} {} {}\n", vertex.x, vertex.y, vertex.z);
    const std::vector<std::uint32_t>& indices = surface.indices;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        text += fmt::format("f {} {} {}\n", indices[i] + 1, indices[i + 1] + 1, indices[i + 2] + 1);
    }
    return text;
}

void append_word(std::string& bytes, std::size_t word) {
    for (const unsigned shift : {0U, 8U, 16U, 24U}) bytes.push_back(static_cast<char>(word >> shift & 0xffU));
}

// The vertices, then the indices.
std::string buffer_of(const Geometry& surface) {
    std::string bytes;
    for (const Vec3 vertex : surface.vertices) {
        for (const float part : {vertex.x, vertex.y, vertex.z}) append_word(bytes, std::bit_cast<std::uint32_t>(part));
    }
    for (const std::uint32_t index : surface.indices) append_word(bytes, index);
    return bytes;
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i)
            bits = bits << 8U | (i < group.size() ? static_cast<std::uint8_t>(group[i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i)
            text.push_back(i <= group.size() ? digits[bits >> (18 - 6 * i) & 63U] : '=');
    }
    return text;
}

// `source` is what else the buffer's entry holds. The bounds are doubles, since they must equal the floats exactly.
std::string gltf_document(const Geometry& surface, std::string_view source) {
    const auto as_list = [](Vec3 v) { return fmt::format("[{}, {}, {}]", double{v.x}, double{v.y}, double{v.z}); };
    const Bounds bounds = surface.bounds();
    const std::size_t vertex_bytes = 12 * surface.vertices.size();
    const std::size_t index_bytes = 4 * surface.indices.size();
    return fmt::format(R"({{
  "asset": {{"version": "2.0", "generator": "Troupe"}},
  "scene": 0,
  "scenes": [{{"nodes": [0]}}],
  "nodes": [{{"name": "navmesh", "mesh": 0}}],
  "meshes": [{{"name": "navmesh", "primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1, "material": 0}}]}}],
  "materials": [{{"name": "navmesh", "pbrMetallicRoughness": {{"baseColorFactor": [0.1, 0.6, 0.7, 1], "metallicFactor": 0}}}}],
  "accessors": [
    {{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {0}, "min": {1}, "max": {2}}},
    {{"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": {3}}}
  ],
  "bufferViews": [
    {{"buffer": 0, "byteLength": {4}, "target": 34962}},
    {{"buffer": 0, "byteOffset": {4}, "byteLength": {5}, "target": 34963}}
  ],
  "buffers": [{{"byteLength": {6}{7}}}]
}}
)",
                       surface.vertices.size(), as_list(bounds.min), as_list(bounds.max), surface.indices.size(),
                       vertex_bytes, index_bytes, vertex_bytes + index_bytes, source);
}

std::string as_gltf(const Geometry& surface) {
    return gltf_document(
        surface, fmt::format(R"(, "uri": "data:application/octet-stream;base64,{}")", base64(buffer_of(surface))));
}

std::string as_glb(const Geometry& surface) {
    constexpr std::size_t headers = 12 + 8 + 8;
    std::string document = gltf_document(surface, {});
    document.resize((document.size() + 3) / 4 * 4, ' ');
    const std::string buffer = buffer_of(surface);
    std::string bytes = "glTF";
    append_word(bytes, 2);
    append_word(bytes, headers + document.size() + buffer.size());
    append_word(bytes, document.size());
    bytes.append("JSON").append(document);
    append_word(bytes, buffer.size());
    return bytes.append("BIN").append(1, '\0').append(buffer);
}

} // namespace

Result<Bytes> write_model(const NavMesh& mesh, ModelFormat format) {
    const Geometry surface = surface_of(mesh);
    if (surface.indices.empty()) return Error{"the navmesh has no ground to write"};
    const std::string content = format == ModelFormat::obj
                                    ? as_obj(surface)
                                    : (format == ModelFormat::gltf ? as_gltf(surface) : as_glb(surface));
    const ByteView bytes = as_bytes(content);
    return Bytes{bytes.begin(), bytes.end()};
}

} // namespace troupe::exchange
