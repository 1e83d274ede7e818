// The shape in which walkers follow a leader.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/core/result.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace troupe::motion {

enum class Shape : std::uint8_t {
    column, ///< One behind the other.
    line,   ///< Abreast of the leader, on both sides.
    wedge,  ///< A V with the leader at its tip.
    heel,   ///< Close beside the leader and a little behind.
    custom,
};

constexpr std::array<std::string_view, 5> enum_names(Shape /*unused*/) {
    return {"column", "line", "wedge", "heel", "custom"};
}

/// Metres from the leader, as it sees them while it walks.
struct FormationPlace {
    float right = 0;
    float back = 0;

    bool operator==(const FormationPlace&) const = default;
    void fields(auto& f) {
        f("right", right, Range{-100.0f, 100.0f}, Help{"Metres; negative to the left"});
        f("back", back, Range{-10.0f, 100.0f}, Help{"Metres; negative ahead"});
    }
};

struct FormationDef {
    static constexpr std::size_t max_followers = 256;
    static constexpr Range any_spacing{0.1f, 20.0f};
    static constexpr Range any_patience{0.0f, 600.0f};

    Shape shape = Shape::column;
    float spacing = 1.5f;
    float patience = 4;
    /// Of a custom shape, filled from the first. Further followers make a column behind them.
    std::vector<FormationPlace> places{};

    bool operator==(const FormationDef&) const = default;
    void fields(auto& f) {
        f("shape", shape);
        f("spacing", spacing, any_spacing, Help{"Metres between neighbours' centres; more if their bodies need it"});
        f("patience", patience, any_patience, Help{"Seconds for which the leader slows for one who is stuck"});
        f("places", places);
    }
};

Result<void> check(const FormationDef& def);

} // namespace troupe::motion
