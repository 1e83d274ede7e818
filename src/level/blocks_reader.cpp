// Levels that are blocked out in text. docs/baking.md describes the format.
#include "materials.h"
#include "readers.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace troupe::level {
namespace {

using Words = std::span<const std::string_view>;

std::vector<std::string_view> words_of(std::string_view line) {
    constexpr std::string_view gaps = " \t,";
    std::vector<std::string_view> words;
    for (line = trim(line.substr(0, line.find('#'))); !line.empty();) {
        words.push_back(line.substr(0, line.find_first_of(gaps)));
        line.remove_prefix(std::min(line.find_first_not_of(gaps, words.back().size()), line.size()));
    }
    return words;
}

class BlocksReader {
public:
    BlocksReader(std::string_view path, Report& report) : path_(path), report_(report) {}

    void read(Words words, int line) {
        line_ = line;
        const std::string keyword = to_lower(words.front());
        words = words.subspan(1);
        if (keyword == "box") return read_solid(words, {});
        if (keyword == "ramp") return read_ramp(words);
        if (keyword == "marker") return read_marker(words);
        if (keyword == "mirror") return read_mirror(words);
        if (keyword == "material") {
            material_ = materials_.number(words.empty() ? "" : words.front(), level);
            return;
        }
        constexpr std::array<std::string_view, 5> known{"box", "ramp", "marker", "mirror", "material"};
        error(fmt::format("a line begins with box, ramp, marker, mirror or material, not '{}'{}", keyword.substr(0, 40),
                          did_you_mean(keyword, known)));
    }

    Level level;

private:
    void error(std::string cause) { report_.error(path_, line_, std::move(cause)); }

    std::optional<Vec3> point_in(Words words) {
        std::array<float, 3> parts{};
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const std::optional<double> number = parse_number(words[i]);
            if (!number || std::abs(*number) > 1e7) {
                error(fmt::format("'{}' is not a coordinate", words[i].substr(0, 40)));
                return std::nullopt;
            }
            parts[i] = static_cast<float>(*number);
        }
        return Vec3{parts[0], parts[1], parts[2]};
    }

    static Vec3 reflected(Vec3 point, Vec2 signs) { return {point.x * signs.x, point.y, point.z * signs.z}; }

    void read_mirror(Words words) {
        const std::string how = words.size() == 1 ? to_lower(words.front()) : "";
        images_ = {{1, 1}};
        if (how == "x" || how == "both") images_.push_back({-1, 1});
        if (how == "z" || how == "both") images_.push_back({1, -1});
        if (how == "turn" || how == "both") images_.push_back({-1, -1});
        if (images_.size() == 1 && how != "off") error("mirror takes x, z, both, turn or off");
    }

    void read_ramp(Words words) {
        const std::string axis = words.empty() ? "" : to_lower(words.front());
        if (axis != "x" && axis != "z") return error("a ramp begins with the axis along which it rises, x or z");
        read_solid(words.subspan(1), axis == "x" ? &Vec3::x : &Vec3::z);
    }

    /// A ramp rises along its axis from the first corner to the second.
    void read_solid(Words words, float Vec3::* axis) {
        if (words.size() != 6) return error(fmt::format("two opposite corners are six numbers, not {}", words.size()));
        const std::optional<Vec3> first = point_in(words);
        const std::optional<Vec3> second = first ? point_in(words.subspan(3)) : std::nullopt;
        if (!second) return;
        if (first->x == second->x || first->y == second->y || first->z == second->z)
            return error("the two corners must differ in x, y and z");
        Geometry& geometry = level.geometry;
        const std::size_t triangles = geometry.triangle_count();
        for (const Vec2 signs : images_) {
            Bounds box;
            for (const Vec3 corner : {*first, *second}) box.include(reflected(corner, signs));
            const std::size_t vertices = geometry.vertices.size();
            geometry.add_box(box.min, box.max);
            const Vec3 foot = reflected(first->y < second->y ? *first : *second, signs);
            for (Vec3& vertex : std::span{geometry.vertices}.subspan(vertices)) {
                // A centimetre is left, so that no triangle loses its area.
                if (axis != nullptr && vertex.*axis == foot.*axis && vertex.y == box.max.y)
                    vertex.y = std::min(box.min.y + 0.01f, box.max.y);
            }
        }
        Materials::apply(material_, triangles, level);
    }

    void read_marker(Words words) {
        if (words.size() != 4 && words.size() != 7)
            return error("a marker is a name, a point, and perhaps the direction that it faces");
        const std::optional<Vec3> position = point_in(words.subspan(1));
        const std::optional<Vec3> facing = words.size() == 7 ? point_in(words.subspan(4)) : Marker{}.facing;
        if (!position || !facing) return;
        std::string_view names = words.front();
        const auto count = static_cast<std::size_t>(std::ranges::count(names, '|')) + 1;
        if (count != 1 && count != images_.size())
            return error(fmt::format("this marker has {} names, and the mirror makes {} of it", count, images_.size()));
        for (std::size_t image = 0; image < images_.size(); ++image) {
            std::string name{names.substr(0, names.find('|'))};
            if (count > 1) names.remove_prefix(std::min(name.size() + 1, names.size()));
            if (count < images_.size()) name += fmt::format("_{}", image + 1);
            if (!marker_names_.insert(name).second) return error(fmt::format("there is already a marker '{}'", name));
            level.markers.push_back(
                {std::move(name), reflected(*position, images_[image]), reflected(*facing, images_[image])});
        }
    }

    std::string_view path_;
    Report& report_;
    int line_ = 0;
    Materials materials_;
    std::set<std::string> marker_names_;
    std::uint16_t material_ = Materials::none;
    std::vector<Vec2> images_{{1, 1}};
};

} // namespace

Level read_blocks(std::string_view text, std::string_view path, Report& report) {
    constexpr std::size_t max_errors = 100;
    BlocksReader reader{path, report};
    for (int line = 1; !text.empty() && report.diagnostics().size() < max_errors; ++line) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        if (const std::vector<std::string_view> words = words_of(text.substr(0, end)); !words.empty())
            reader.read(words, line);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return std::move(reader.level);
}

} // namespace troupe::level
