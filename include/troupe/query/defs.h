// Spatial queries as data. docs/queries.md is the manual.
#pragma once

#include <troupe/core/fields.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace troupe::query {

inline constexpr std::size_t max_points = 4096; ///< Of one option.
inline constexpr std::size_t max_tests = 16;    ///< Of one option.
inline constexpr std::size_t max_spots = 32;    ///< Of one context.

enum class Pick : std::uint8_t { best, all, best_5, best_25 };
enum class Curve : std::uint8_t { linear, square, inverse, root, constant };
enum class Normalize : std::uint8_t { zero, lowest, clamp };
enum class Combine : std::uint8_t { min, max, mean };

constexpr auto enum_names(Pick /*pick*/) { return std::array<std::string_view, 4>{"best", "all", "best_5", "best_25"}; }
constexpr auto enum_names(Curve /*curve*/) {
    return std::array<std::string_view, 5>{"linear", "square", "inverse", "root", "constant"};
}
constexpr auto enum_names(Normalize /*how*/) { return std::array<std::string_view, 3>{"zero", "lowest", "clamp"}; }
constexpr auto enum_names(Combine /*how*/) { return std::array<std::string_view, 3>{"min", "max", "mean"}; }

struct GeneratorDef {
    std::string type{};
    std::string around = "self";
    float radius = 10;
    float inner = 0;
    float spacing = 2;
    int count = 8;
    int rings = 3;
    float angle = 90;
    std::string towards{};
    std::string of{};
    std::string tag{};
    int line = 0; ///< In its file, for messages.

    void fields(auto& f) {
        f("type", type);
        f("around", around, Help{"A context"});
        f("radius", radius, Range{0.0f, 10'000.0f}, Help{"Metres"});
        f("inner", inner, Range{0.0f, 10'000.0f}, Help{"Metres from the middle at which a ring or a cone begins"});
        f("spacing", spacing, Range{0.05f, 10'000.0f}, Help{"Metres between the points of a grid or a cone"});
        f("count", count, Range{1, 4096}, Help{"Points on a circle, or rays of a cone"});
        f("rings", rings, Range{1, 4096});
        f("angle", angle, Range{0.0f, 360.0f}, Help{"Degrees that a cone spans"});
        f("towards", towards, Help{"The context that a cone or a circle faces, or that cover must hide from"});
        f("of", of, Help{"The context whose agents are the points"});
        f("tag", tag, Help{"Which objects"});
    }
};

struct TestDef {
    std::string type{};
    std::string to = "self";
    std::string from{};
    std::string tag{};
    float radius = 0.5f;
    float height = 1.5f;
    bool absolute = false;
    Combine combine = Combine::min;
    // As a filter:
    std::optional<float> min{};
    std::optional<float> max{};
    std::optional<bool> is{};
    // As a score:
    float weight = 0;
    std::optional<float> clamp_min{};
    std::optional<float> clamp_max{};
    Normalize normalize = Normalize::zero;
    Curve curve = Curve::linear;
    bool only_prefers = false;
    int line = 0;

    void fields(auto& f) {
        f("type", type);
        f("to", to, Help{"A context"});
        f("from", from, Help{"For dot: the context from which the lines to the point and to 'to' run"});
        f("tag", tag);
        f("radius", radius, Range{0.0f, 1000.0f}, Help{"Metres, for overlap"});
        f("height", height, Range{0.0f, 1000.0f}, Help{"Metres above the point, for sight"});
        f("absolute", absolute, Help{"Drops the sign"});
        f("combine", combine, Help{"How the values for several spots of a context become one"});
        f("min", min);
        f("max", max);
        f("is", is);
        f("weight", weight, Range{-1e6f, 1e6f});
        f("clamp_min", clamp_min);
        f("clamp_max", clamp_max);
        f("normalize", normalize);
        f("curve", curve);
        f("only_prefers", only_prefers, Help{"min, max and is drop no point: those that pass score the weight"});
    }
};

struct OptionDef {
    std::vector<GeneratorDef> generate{};
    std::vector<TestDef> tests{};

    void fields(auto& f) {
        f("generate", generate);
        f("tests", tests);
    }
};

struct QueryDef {
    std::string name{};
    Pick pick = Pick::best;
    std::vector<OptionDef> options{}; ///< Tried in order, until one has a point.
    std::string file{};
    int line = 0;

    void fields(auto& f) {
        f("name", name);
        f("pick", pick);
        f("options", options);
    }
};

} // namespace troupe::query
