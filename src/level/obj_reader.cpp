// Reads Wavefront OBJ. Assimp's reader trips on a BOM and on `.4`, accepts NaN and cut files, and names no lines.
#include "faces.h"
#include "materials.h"
#include "readers.h"
#include "roles.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <array>
#include <charconv>

namespace troupe::level {
namespace {

constexpr int max_problems = 20;
constexpr std::uint32_t solid = ~0U; ///< In place of the index of a shape.

/// Statements that say nothing about solid shape.
constexpr std::array<std::string_view, 16> ignored{"vt",       "vn",       "vp",         "vc",       "l",   "s",
                                                   "mg",       "mtllib",   "usemap",     "maplib",   "lod", "bevel",
                                                   "c_interp", "d_interp", "shadow_obj", "trace_obj"};

/// The length of the space or no-break space with which a text begins, or 0.
std::size_t space_length(std::string_view text) {
    return static_cast<unsigned char>(text.front()) <= ' ' ? 1 : text.starts_with("\xC2\xA0") ? 2 : 0;
}

/// Takes the first word off a text. It is empty at the end, and at a comment.
std::string_view take_word(std::string_view& text) {
    while (!text.empty() && space_length(text) > 0) text.remove_prefix(space_length(text));
    std::size_t size = 0;
    while (size < text.size() && text[size] != '#' && space_length(text.substr(size)) == 0) ++size;
    const std::string_view word = text.substr(0, size);
    text.remove_prefix(size);
    return word;
}

/// Short enough for a message, and still whole UTF-8.
std::string_view excerpt(std::string_view word) {
    std::size_t size = std::min<std::size_t>(word.size(), 40);
    while (size < word.size() && (static_cast<unsigned char>(word[size]) & 0xc0) == 0x80) ++size;
    return word.substr(0, size);
}

/// A comment or a name may well end in the backslash of a Windows path.
bool can_continue(std::string_view line) {
    return std::string_view{"vflp"}.find(line.front()) != std::string_view::npos;
}

class ObjReader {
public:
    ObjReader(std::string_view path, Report& report) : path_(path), report_(report) {}

    Level read(std::string_view text) {
        std::string continued;
        while (!text.empty() && errors_ < max_problems) {
            const std::size_t end = std::min(text.find('\n'), text.size());
            const std::string_view line = trim(text.substr(0, end));
            unfinished_ = end == text.size();
            text.remove_prefix(std::min(end + 1, text.size()));
            ++line_;
            if (line.ends_with('\\') && !text.empty() && (!continued.empty() || can_continue(line))) {
                continued.append(line.substr(0, line.size() - 1)).push_back(' ');
                continue;
            }
            read_statement(continued.empty() ? line : continued.append(line));
            continued.clear();
        }
        if (!text.empty()) {
            report_.error(path_, line_, "there are too many errors to go on");
            return {};
        }
        end_object();
        return assemble();
    }

private:
    /// Kept until all vertices are known.
    struct PendingFace {
        int line = 0;
        std::uint32_t count = 0; ///< Of its corners.
        std::uint32_t shape = solid;
        std::uint16_t material = Materials::none;
    };
    /// An object or group that is not solid.
    struct Shape {
        std::string name{};
        std::vector<Vec3> vertices{};
    };
    struct Object {
        std::string name;
        int points = 0;
        bool has_faces = false;
        std::uint32_t vertex = 0; ///< Of its point.
        int line = 0;
    };

    void fail(int line, const std::string& cause) {
        if (errors_++ >= max_problems) return;
        report_.error(path_, line, unfinished_ && line == line_ ? cause + "; the file seems to be cut short" : cause);
    }

    void read_statement(std::string_view rest) {
        const std::string keyword = to_lower(take_word(rest));
        if (keyword == "v") {
            read_vertex(rest);
        } else if (keyword == "f" || keyword == "fo") {
            read_face(rest);
        } else if (keyword == "o") {
            end_object();
            object_.name = trim(rest.substr(0, rest.find(" #")));
            shape_ = shape_named(object_.name);
        } else if (keyword == "g") {
            read_group(rest);
        } else if (keyword == "usemtl") {
            material_ = materials_.number(trim(rest.substr(0, rest.find(" #"))), level_);
        } else if (keyword == "p") {
            read_points(rest);
        } else if (!keyword.empty() && std::ranges::find(ignored, keyword) == ignored.end() &&
                   warnings_++ < max_problems) {
            report_.warning(path_, line_,
                            fmt::format("the statement '{}' is not known, and is skipped", excerpt(keyword)));
        }
    }

    std::uint32_t shape_named(std::string_view name) {
        check_spelling(name, path_, line_, report_);
        if (role_of(name) == Role::solid) return solid;
        shapes_.push_back({.name = std::string{name}});
        return static_cast<std::uint32_t>(shapes_.size() - 1);
    }

    /// Some exporters write objects as groups, and a face can be in several. An object's own role comes first.
    void read_group(std::string_view rest) {
        if (role_of(object_.name) != Role::solid) return;
        shape_ = solid;
        for (auto name = take_word(rest); !name.empty() && shape_ == solid; name = take_word(rest)) {
            shape_ = shape_named(name);
        }
    }

    void read_vertex(std::string_view rest) {
        Vec3& vertex = level_.geometry.vertices.emplace_back();
        for (float* coordinate : {&vertex.x, &vertex.y, &vertex.z}) {
            const std::string_view word = take_word(rest);
            const auto number = parse_number(word);
            if (number && std::abs(*number) <= std::numeric_limits<float>::max()) {
                *coordinate = static_cast<float>(*number);
                continue;
            }
            const bool comma = word.find(',') != std::string_view::npos;
            fail(line_, word.empty() ? "a vertex needs three numbers"
                                     : fmt::format("'{}' is not a finite number{}", excerpt(word),
                                                   comma ? "; use a decimal point, and spaces between numbers" : ""));
            return;
        }
    }

    /// The vertex of a word such as `7`, `-1` or `7/2/5`, counted from 0. It may be one that is still to come.
    std::optional<std::uint32_t> read_index(std::string_view word) {
        const std::string_view digits = word.substr(0, word.find('/')).substr(word.starts_with('+') ? 1 : 0);
        const char* const end = std::to_address(digits.end());
        std::int32_t number = 0;
        const auto [stop, problem] = std::from_chars(std::to_address(digits.begin()), end, number);
        const auto known = static_cast<std::int64_t>(level_.geometry.vertices.size());
        if (problem != std::errc{} || stop != end) {
            fail(line_, fmt::format("'{}' is not a vertex number", excerpt(word)));
        } else if (number == 0) {
            fail(line_, "there is no vertex 0: vertices count from 1");
        } else if (number < -known) {
            fail(line_, fmt::format("there is no vertex {}: only {} come before this line", number, known));
        } else {
            return static_cast<std::uint32_t>(number > 0 ? number - 1 : known + number);
        }
        return std::nullopt;
    }

    void read_face(std::string_view rest) {
        object_.has_faces = true;
        PendingFace& face = faces_.emplace_back(PendingFace{.line = line_, .shape = shape_, .material = material_});
        for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest), ++face.count) {
            const auto vertex = read_index(word);
            if (!vertex) return;
            corners_.push_back(*vertex);
        }
        if (face.count < 3) fail(line_, "a face needs at least three vertices");
    }

    void read_points(std::string_view rest) {
        for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
            const auto vertex = read_index(word);
            if (!vertex) return;
            object_.vertex = *vertex;
            object_.line = line_;
            ++object_.points;
        }
    }

    void end_object() {
        if (!object_.name.empty() && object_.points == 1 && !object_.has_faces) markers_.push_back(object_);
        object_ = {};
    }

    bool exists(std::uint32_t vertex, int line) {
        const std::size_t count = level_.geometry.vertices.size();
        if (vertex >= count) fail(line, fmt::format("there is no vertex {}: the file has {}", vertex + 1, count));
        return vertex < count;
    }

    Level assemble() {
        std::span<const std::uint32_t> rest = corners_;
        for (const PendingFace& face : faces_) {
            const auto corners = rest.first(face.count);
            rest = rest.subspan(face.count);
            if (face.count < 3 || !exists(std::ranges::max(corners), face.line)) continue;
            if (face.shape == solid) {
                const std::size_t first = level_.geometry.triangle_count();
                add_face(level_.geometry, corners);
                Materials::apply(face.material, first, level_);
                continue;
            }
            for (const std::uint32_t corner : corners)
                shapes_[face.shape].vertices.push_back(level_.geometry.vertices[corner]);
        }
        Shapes shapes;
        for (Shape& shape : shapes_) shapes.add(std::move(shape.name), std::move(shape.vertices), level_.markers);
        for (const Object& marker : markers_) {
            if (!exists(marker.vertex, marker.line)) continue;
            // No facing: load() gives the usual one, whichever axis is up.
            level_.markers.push_back({marker.name, level_.geometry.vertices[marker.vertex], {}});
        }
        return std::move(level_);
    }

    std::string_view path_;
    Report& report_;
    int line_ = 0;
    bool unfinished_ = false; ///< The line is the last, and has no ending.
    int errors_ = 0;
    int warnings_ = 0;
    Level level_;
    Object object_;
    std::uint32_t shape_ = solid; ///< That the next face belongs to.
    Materials materials_;
    std::uint16_t material_ = Materials::none;
    std::vector<Shape> shapes_;
    std::vector<PendingFace> faces_;
    std::vector<std::uint32_t> corners_;
    std::vector<Object> markers_;
};

} // namespace

Level read_obj(std::string_view text, std::string_view path, Report& report) {
    return ObjReader{path, report}.read(text);
}

} // namespace troupe::level
