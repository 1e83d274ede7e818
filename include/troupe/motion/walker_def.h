// What a walker is made from.
#pragma once

#include <troupe/core/fields.h>
#include <troupe/motion/manners.h>
#include <troupe/motion/orders.h>
#include <troupe/nav/areas.h>

namespace troupe::motion {

struct WalkerDef {
    float radius = 0.3f;
    float height = 1.8f;
    float max_speed = 1.4f;
    float acceleration = 8;
    float turn_rate = 540;
    ProfileId profile = ProfileId::standard;
    Manners manners{};
    Gaits gaits{};
    Crouch crouch{};
    bool host_driven = false;
    bool animates_links = false;

    bool operator==(const WalkerDef&) const = default;
    void fields(auto& f) {
        f("radius", radius, Range{0.01f, 50.0f}, Help{"Metres"});
        f("height", height, Range{0.05f, 100.0f}, Help{"Metres"});
        f("max_speed", max_speed, Range{0.0f, 100.0f}, Help{"Metres a second"});
        f("acceleration", acceleration, Range{0.1f, 1000.0f}, Help{"Metres a second squared; dodging can exceed it"});
        f("turn_rate", turn_rate, Range{1.0f, 36'000.0f}, Help{"Degrees a second at which the facing turns"});
        f("profile", profile);
        f("manners", manners);
        f("gaits", gaits);
        f("crouch", crouch);
        f("host_driven", host_driven, Help{"The host moves its body, also over links, and reports where it is"});
        f("animates_links", animates_links, Help{"The host takes it over links, and reports the end of each"});
    }
};

} // namespace troupe::motion
