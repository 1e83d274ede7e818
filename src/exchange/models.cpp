// Writes a navmesh's triangles and links, or a level, as OBJ, glTF 2.0 or GLB.
#include "surface.h"

#include <troupe/exchange/writers.h>

#include <fmt/core.h>

#include <bit>
#include <string>
#include <utility>

namespace troupe::exchange {
namespace {

// The ground or the links of one area.
struct Part {
    std::size_t area = 0;
    bool is_lines = false; // With two indices each.
    Geometry shape{};
};

struct Model {
    std::string_view name{};
    std::vector<std::string> materials{}; // Which a part knows as its area.
    std::vector<Part> parts{};            // None is empty, and the ground comes first.
    std::span<const Marker> markers{};
};

void add_line(Geometry& lines, Vec3 from, Vec3 to) {
    for (const Vec3 end : {from, to}) {
        lines.indices.push_back(static_cast<std::uint32_t>(lines.vertices.size()));
        lines.vertices.push_back(end);
    }
}

// An edge link is drawn as its outline. A one-way link has arrowheads.
void add_link(Geometry& lines, const LinkDef& link) {
    const auto add_way = [&](Vec3 from, Vec3 to) {
        add_line(lines, from, to);
        const Vec3 back = normalized(from - to) * std::min(0.3f, distance(from, to) / 3);
        const Vec3 aside = lift(right_of(normalized(flat(back), Vec2{1, 0})) * (length(back) / 2));
        if (link.two_way) return;
        add_line(lines, to, to + back + aside);
        add_line(lines, to, to + back - aside);
    };
    add_way(link.from, link.to);
    if (link.from_end || link.to_end) add_way(link.from_end.value_or(link.from), link.to_end.value_or(link.to));
    if (link.from_end) add_line(lines, link.from, *link.from_end);
    if (link.to_end) add_line(lines, link.to, *link.to_end);
}

Model model_of(const NavMesh& mesh) {
    Model model{"navmesh"};
    for (const AreaDef& area : mesh.areas()) model.materials.push_back(area.name);
    std::vector<Geometry> surfaces = surfaces_by_area(mesh);
    for (std::size_t area = 0; area < surfaces.size(); ++area)
        model.parts.push_back({area, false, std::move(surfaces[area])});
    for (std::size_t area = 0; area < model.materials.size(); ++area) {
        Part& part = model.parts.emplace_back(Part{area, true});
        for (std::uint32_t id = 0; id < mesh.link_count(); ++id) {
            if (const LinkDef& link = mesh.link(LinkId{id}); link.area == model.materials[area])
                add_link(part.shape, link);
        }
    }
    std::erase_if(model.parts, [](const Part& part) { return part.shape.indices.empty(); });
    return model;
}

// A name that is one word in OBJ, and needs no escapes in JSON.
std::string plain_name(std::string name) {
    const auto is_awkward = [](unsigned char letter) {
        return letter <= ' ' || letter >= 0x7f || letter == '"' || letter == '\\' || letter == '#';
    };
    std::ranges::replace_if(name, is_awkward, '_');
    return name;
}

std::string as_obj(const Model& model) {
    std::string text = fmt::format("# A {} from Troupe: metres, Y up.\n", model.name);
    std::string_view object;
    std::size_t first = 1;
    for (const Part& part : model.parts) {
        const std::string_view own = part.is_lines ? "links" : model.name;
        if (std::exchange(object, own) != own) text += fmt::format("o {}\n", object);
        text += fmt::format("g {0}\nusemtl {0}\n", plain_name(model.materials[part.area]));
        for (const Vec3 vertex : part.shape.vertices) text += fmt::format("v {} {} {}\n", vertex.x, vertex.y, vertex.z);
        const std::vector<std::uint32_t>& indices = part.shape.indices;
        for (std::size_t i = 0; i < indices.size(); i += part.is_lines ? 2 : 3) {
            text += part.is_lines ? fmt::format("l {} {}\n", first + indices[i], first + indices[i + 1])
                                  : fmt::format("f {} {} {}\n", first + indices[i], first + indices[i + 1],
                                                first + indices[i + 2]);
        }
        first += part.shape.vertices.size();
    }
    for (const auto& [name, place, facing] : model.markers)
        text += fmt::format("o {}\nv {} {} {}\np -1\n", plain_name(name), place.x, place.y, place.z);
    return text;
}

void append_word(std::string& bytes, std::size_t word) {
    for (const unsigned shift : {0U, 8U, 16U, 24U}) bytes.push_back(static_cast<char>(word >> shift & 0xffU));
}

// Each part's vertices, then its indices.
std::string buffer_of(const Model& model) {
    std::string bytes;
    for (const Part& part : model.parts) {
        for (const Vec3 vertex : part.shape.vertices) {
            for (const float value : {vertex.x, vertex.y, vertex.z})
                append_word(bytes, std::bit_cast<std::uint32_t>(value));
        }
        for (const std::uint32_t index : part.shape.indices) append_word(bytes, index);
    }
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

void add_item(std::string& list, std::string_view item) {
    list.append(list.empty() ? "\n    " : ",\n    ").append(item);
}

std::string gltf_materials(const Model& model) {
    constexpr std::array colours{"0.1, 0.6, 0.7", "0.9, 0.5, 0.1", "0.5, 0.2, 0.8", "0.2, 0.7, 0.2",
                                 "0.9, 0.2, 0.5", "0.8, 0.8, 0.1", "0.2, 0.3, 0.9", "0.5, 0.3, 0.1"};
    std::string materials;
    for (std::size_t area = 0; area < model.materials.size(); ++area) {
        add_item(materials,
                 fmt::format(
                     R"({{"name": "{}", "pbrMetallicRoughness": {{"baseColorFactor": [{}, 1], "metallicFactor": 0}}}})",
                     plain_name(model.materials[area]), colours[area == 0 ? 0 : 1 + (area - 1) % 7]));
    }
    return materials;
}

// The lists that describe the buffer.
struct GltfArrays {
    std::string accessors;
    std::string views;
    std::size_t count = 0;
    std::size_t bytes = 0;

    // Returns the number of its accessor.
    std::size_t add(std::string_view kind, std::size_t size, int target) {
        add_item(accessors, fmt::format(R"({{"bufferView": {}, {}}})", count, kind));
        add_item(views, fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}, "target": {}}})", bytes, size,
                                    target));
        bytes += size;
        return count++;
    }

    // Returns its primitive. The bounds are doubles, since they must equal the floats exactly.
    std::string add(const Part& part) {
        const auto as_list = [](Vec3 v) { return fmt::format("[{}, {}, {}]", double{v.x}, double{v.y}, double{v.z}); };
        const Geometry& shape = part.shape;
        const Bounds bounds = shape.bounds();
        const std::size_t vertices =
            add(fmt::format(R"("componentType": 5126, "type": "VEC3", "count": {}, "min": {}, "max": {})",
                            shape.vertices.size(), as_list(bounds.min), as_list(bounds.max)),
                12 * shape.vertices.size(), 34962);
        const std::size_t indices =
            add(fmt::format(R"("componentType": 5125, "type": "SCALAR", "count": {})", shape.indices.size()),
                4 * shape.indices.size(), 34963);
        return fmt::format(R"({{"attributes": {{"POSITION": {}}}, "indices": {}, "material": {}, "mode": {}}})",
                           vertices, indices, part.area, part.is_lines ? 1 : 4);
    }
};

// `source` is what else the buffer's entry holds.
std::string gltf_document(const Model& model, std::string_view source) {
    GltfArrays arrays;
    std::string ground;
    std::string links;
    for (const Part& part : model.parts) add_item(part.is_lines ? links : ground, arrays.add(part));
    const bool has_links = !links.empty();
    std::string roots = has_links ? ", 1" : "";
    std::string nodes = has_links ? R"(, {"name": "links", "mesh": 1})" : "";
    for (std::size_t i = 0; i < model.markers.size(); ++i) {
        const auto& [name, place, facing] = model.markers[i];
        // The turn from +Z about the upright axis, as a quaternion of half its angle.
        const Vec2 half = normalized(normalized(flat(facing), Vec2{0, 1}) + Vec2{0, 1}, Vec2{1, 0});
        roots += fmt::format(", {}", i + (has_links ? 2 : 1));
        nodes += fmt::format(R"(, {{"name": "{}", "translation": [{}, {}, {}], "rotation": [0, {}, 0, {}]}})",
                             plain_name(name), place.x, place.y, place.z, half.x, half.z);
    }
    return fmt::format(R"({{
  "asset": {{"version": "2.0", "generator": "Troupe"}},
  "scene": 0,
  "scenes": [{{"nodes": [0{}]}}],
  "nodes": [{{"name": "{}", "mesh": 0}}{}],
  "meshes": [{{"name": "{}", "primitives": [{}]}}{}],
  "materials": [{}],
  "accessors": [{}],
  "bufferViews": [{}],
  "buffers": [{{"byteLength": {}{}}}]
}}
)",
                       roots, model.name, nodes, model.name, ground,
                       has_links ? fmt::format(R"(, {{"name": "links", "primitives": [{}]}})", links) : "",
                       gltf_materials(model), arrays.accessors, arrays.views, arrays.bytes, source);
}

std::string as_gltf(const Model& model) {
    return gltf_document(
        model, fmt::format(R"(, "uri": "data:application/octet-stream;base64,{}")", base64(buffer_of(model))));
}

std::string as_glb(const Model& model) {
    constexpr std::size_t headers = 12 + 8 + 8;
    std::string document = gltf_document(model, {});
    document.resize((document.size() + 3) / 4 * 4, ' ');
    const std::string buffer = buffer_of(model);
    std::string bytes = "glTF";
    append_word(bytes, 2);
    append_word(bytes, headers + document.size() + buffer.size());
    append_word(bytes, document.size());
    bytes.append("JSON").append(document);
    append_word(bytes, buffer.size());
    return bytes.append("BIN").append(1, '\0').append(buffer);
}

Bytes bytes_of(const Model& model, ModelFormat format) {
    const std::string content =
        format == ModelFormat::obj ? as_obj(model) : (format == ModelFormat::gltf ? as_gltf(model) : as_glb(model));
    const ByteView bytes = as_bytes(content);
    return {bytes.begin(), bytes.end()};
}

} // namespace

Result<Bytes> write_model(const NavMesh& mesh, ModelFormat format) {
    const Model model = model_of(mesh);
    if (model.parts.empty() || model.parts.front().is_lines) return Error{"the navmesh has no ground to write"};
    return bytes_of(model, format);
}

Result<Bytes> write_level(const Level& level, ModelFormat format) {
    if (const auto valid = level.geometry.check(); !valid) return valid.error();
    Model model{.name = "level", .materials = level.materials, .markers = level.markers};
    model.materials.emplace_back("plain");
    for (std::size_t material = 0; material < model.materials.size(); ++material) model.parts.push_back({material});
    for (std::size_t corner = 0; corner < level.geometry.indices.size(); ++corner) {
        const std::size_t material =
            corner / 3 < level.material_of.size() ? level.material_of[corner / 3] : level.materials.size();
        Geometry& shape = model.parts[std::min(material, level.materials.size())].shape;
        shape.indices.push_back(static_cast<std::uint32_t>(shape.vertices.size()));
        shape.vertices.push_back(level.geometry.vertices[level.geometry.indices[corner]]);
    }
    std::erase_if(model.parts, [](const Part& part) { return part.shape.indices.empty(); });
    if (model.parts.empty()) return Error{"the level has no triangles to write"};
    return bytes_of(model, format);
}

} // namespace troupe::exchange
