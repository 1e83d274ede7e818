// How well an agent sees, hears and remembers.
#pragma once

#include <troupe/core/fields.h>

#include <array>
#include <cstdint>
#include <string_view>

namespace troupe::sense {

/// Whom an agent's senses attend to. The rest cost it no rays and no memory.
enum class Notices : std::uint8_t {
    hostiles,
    strangers, ///< The hostile and the neutral.
    everyone,
};

constexpr auto enum_names(Notices /*tag*/) {
    return std::array<std::string_view, 3>{"hostiles", "strangers", "everyone"};
}

struct SensesDef {
    float sight_range = 20;
    float lose_range = 0;
    float field_of_view = 120;
    float near_range = 1.5f;
    float eye_height = 0;
    float look_rate = 5;
    float hearing = 1;
    float memory = 5;
    Notices notices = Notices::hostiles;
    int sight_points = 2;
    float awareness_time = 0;
    float awareness_decay = 4;
    float notice_time = 0;
    float touch_range = 0;
    float smell_range = 0;
    float scent = 0;
    float report_range = 0;
    float grudge_time = 0;
    float floods_from = 0;

    bool operator==(const SensesDef&) const = default;
    void fields(auto& f) {
        f("sight_range", sight_range, Range{0.0f, 10'000.0f}, Help{"Metres at which a target is seen; 0 is blind"});
        f("lose_range", lose_range, Range{0.0f, 12'000.0f},
          Help{"Metres at which a seen target is lost, at least sight_range; 0 is 1.2 times that"});
        f("field_of_view", field_of_view, Range{0.0f, 360.0f}, Help{"Degrees, from the left edge to the right"});
        f("near_range", near_range, Range{0.0f, 10'000.0f}, Help{"Metres within which it sees all around"});
        f("eye_height", eye_height, Range{0.0f, 100.0f}, Help{"Metres above the feet; 0 is 90% of its height"});
        f("look_rate", look_rate, Range{0.01f, 1000.0f}, Help{"Looks a second"});
        f("hearing", hearing, Range{0.0f, 100.0f}, Help{"Multiplies the range of every noise; 0 is deaf"});
        f("memory", memory, Range{0.0f, 1e6f}, Help{"Seconds from losing a target to forgetting it"});
        f("notices", notices, Help{"Whom it sees and hears: hostiles, strangers (neutrals too) or everyone"});
        f("sight_points", sight_points, Range{1, 4},
          Help{"How many of a target's head, chest and two shoulders it tries"});
        f("awareness_time", awareness_time, Range{0.0f, 1e4f},
          Help{"Seconds to make out a target that is near, ahead, lit and upright; 0 is at once"});
        f("awareness_decay", awareness_decay, Range{0.01f, 1e4f}, Help{"Seconds for awareness to fall from 1 to 0"});
        f("notice_time", notice_time, Range{0.0f, 1e4f}, Help{"Seconds from a new noise to noticing it"});
        f("touch_range", touch_range, Range{0.0f, 100.0f}, Help{"Metres within which it feels another"});
        f("smell_range", smell_range, Range{0.0f, 1000.0f}, Help{"Metres within which it smells another, or a trail"});
        f("scent", scent, Range{0.0f, 1e4f}, Help{"Seconds for which its own trail lasts"});
        f("report_range", report_range, Range{0.0f, 10'000.0f},
          Help{"Metres within which friends learn of the target that it sees"});
        f("grudge_time", grudge_time, Range{0.0f, 1e9f}, Help{"Seconds for which anyone who hurts it is its enemy"});
        f("floods_from", floods_from, Range{0.0f, 1e9f},
          Help{"Noises of this range or more reach it through sectors, and only so; 0 for none"});
    }
};

} // namespace troupe::sense
