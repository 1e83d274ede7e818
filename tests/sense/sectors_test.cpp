// Sound that floods through sectors.
#include "stage.h"

namespace troupe::sense {
namespace {

/// Five rooms of 100 m in a row along z, with walls between that sound does not mind.
struct Rooms : Stage {
    Rooms() {
        std::vector<SectorDef> rooms;
        for (float z = 0; z < 500; z += 100) {
            rooms.push_back({.corners = {{-5, 0, z}, {5, 3, z + 100}}, .barrier = z == 300});
            collision.walls.push_back({z});
        }
        perception.sectors() = Sectors{rooms};
    }
    bool hears(Vec3 listener, Vec3 noise, float range, float floods_from = 20) {
        const AgentId agent = add("", "monsters", listener, {.sight_range = 0, .floods_from = floods_from});
        perception.make_noise({noise, range});
        step();
        const bool has_heard = perception.last_noise(agent) != nullptr;
        remove(agent);
        return has_heard;
    }
};

TEST(Sectors, ALoudNoiseFloodsAnyDistanceUntilABarrier) {
    Rooms rooms;
    EXPECT_TRUE(rooms.hears({0, 0, 290}, {0, 0, 5}, 30));
    EXPECT_TRUE(rooms.hears({0, 0, 390}, {0, 0, 5}, 30)) << "in the barrier";
    EXPECT_FALSE(rooms.hears({0, 0, 401}, {0, 0, 299}, 3000)) << "beyond it, though in range";
    EXPECT_TRUE(rooms.hears({0, 0, 490}, {0, 0, 350}, 30)) << "from within it";
    rooms.perception.sectors().set_barrier(1, true);
    EXPECT_FALSE(rooms.hears({0, 0, 290}, {0, 0, 5}, 30));
}

TEST(Sectors, OtherNoisesAndListenersGoByDistance) {
    Rooms rooms;
    EXPECT_FALSE(rooms.hears({0, 0, 50}, {0, 0, 5}, 10)) << "too quiet";
    EXPECT_TRUE(rooms.hears({0, 0, 10}, {0, 0, 5}, 10));
    EXPECT_FALSE(rooms.hears({0, 0, 50}, {0, 0, 5}, 30, 0)) << "a usual listener";
    EXPECT_TRUE(rooms.hears({9, 0, 10}, {0, 0, 5}, 30)) << "outside all sectors";
    EXPECT_FALSE(rooms.hears({0, 0, 90}, {9, 0, 5}, 30));
    EXPECT_TRUE(test::fails_with(Sectors::check({.corners = {{}}}), "two opposite corners"));
}

} // namespace
} // namespace troupe::sense
