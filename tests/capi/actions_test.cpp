// Actions that are written against the C API.
#include "yard.h"

namespace {

using testing::ElementsAre;

class CActions : public CApi {
protected:
    void add(int32_t (*tick)(TroupeCall*, void*), std::span<const TroupePort> ports = {}) {
        TroupeActionDef def{};
        def.name = "Own";
        def.ports = ports.data();
        def.port_count = ports.size();
        def.tick = tick;
        def.halt = [](TroupeCall* call, void*) { troupe_call_log(call, "halted"); };
        def.user = static_cast<void*>(&world);
        ASSERT_TRUE(troupe_nodes_add_action(nodes, &def)) << troupe_error();
    }
};

// Walks as far east as its first port says, and writes where it has got to, by chance a little off.
int32_t go_east(TroupeCall* call, void* /*user*/) {
    TroupeValue value{};
    troupe_call_position(call, &value.vector);
    if (std::exchange(*static_cast<int*>(troupe_call_state(call)), 1) == 0) {
        TroupeValue metres{};
        troupe_call_get(call, 0, &metres);
        troupe_call_move_to(call, {value.vector.x + metres.number, 0, value.vector.z}, 1 + troupe_call_random(call));
    }
    value.type = TROUPE_VECTOR;
    troupe_call_set(call, 1, &value);
    return troupe_call_follow_move(call);
}

constexpr std::array<TroupePort, 2> east_ports{{{"metres", TROUPE_NUMBER, 0, 1}, {"reached", TROUPE_VECTOR, 1, 0}}};
const char* const eastward =
    "<Sequence><Own metres='3' reached='{spot}'/><Log message='there'/><Wait seconds='99'/></Sequence>";

TEST_F(CActions, PortsAreCheckedReadAndWritten) {
    add(go_east, east_ports);
    EXPECT_TRUE(is_refused(spawn(nullptr, {}, "<Own/>"), "metres"));
    EXPECT_TRUE(is_refused(spawn(nullptr, {}, "<Own metres='far'/>"), "far"));
    const TroupeId walker = spawn(nullptr, {}, eastward);
    EXPECT_THAT(run(150), ElementsAre("arrived", "log there"));
    TroupeValue spot{};
    ASSERT_TRUE(troupe_agent_get_key(world, walker, "spot", &spot));
    EXPECT_NEAR(spot.vector.x, 3, 0.15f);
}

TEST_F(CActions, ASaveGoesOnAlikeOnAnyThreads) {
    add(go_east, east_ports);
    std::vector<std::uint64_t> hashes;
    TroupeBytes* save = nullptr;
    for (const int threads : {1, 3}) {
        TroupeWorldDef def = troupe_default_world_def();
        def.threads = threads;
        create(def);
        for (int i = 0; i < 150; ++i)
            spawn(nullptr, {static_cast<float>(i % 10) - 8, 0, static_cast<float>(i % 17) - 8}, eastward);
        if (save == nullptr) {
            run(20);
            save = troupe_world_save(world);
        } else {
            ASSERT_TRUE(troupe_world_load(world, troupe_bytes_data(save), troupe_bytes_size(save))) << troupe_error();
        }
        run(40);
        hashes.push_back(troupe_world_hash(world));
    }
    troupe_bytes_destroy(save);
    EXPECT_EQ(hashes[0], hashes[1]);
}

TEST_F(CActions, AnAbortHaltsAndANonsenseResultIsAFault) {
    add([](TroupeCall*, void*) -> int32_t { return TROUPE_RUNNING; });
    const TroupeId waiter = spawn(nullptr, {},
                                  "<Sequence><ForceSuccess><Timeout msec='100'><Own/></Timeout></ForceSuccess>"
                                  "<Wait seconds='99'/></Sequence>");
    EXPECT_THAT(run(10), ElementsAre("log halted"));
    troupe_agent_despawn(world, waiter);
    run(1);
    add([](TroupeCall*, void*) { return 42; });
    spawn(nullptr, {}, "<Own/>");
    EXPECT_THAT(run(1), ElementsAre("fault the action Own returned 42, which is no status"));
}

TEST_F(CActions, TheWorldRefusesEveryCallFromInsideItsStep) {
    add([](TroupeCall* call, void* user) -> int32_t {
        TroupeWorld* const own = *static_cast<TroupeWorld**>(user);
        EXPECT_TRUE(is_refused(troupe_agent_despawn(own, troupe_call_agent(call)), "inside one of its own callbacks"));
        EXPECT_TRUE(is_refused(troupe_world_step(own), "inside one of its own callbacks"));
        troupe_world_destroy(own);
        TroupeValue value{};
        EXPECT_TRUE(is_refused(troupe_call_get(call, 5, &value), "no port 5"));
        troupe_call_log(call, "tried");
        return TROUPE_RUNNING;
    });
    spawn(nullptr, {}, "<Own/>");
    EXPECT_THAT(run(2), ElementsAre("log tried", "log tried"));
}

TEST_F(CActions, AnExceptionStopsAtTheBoundaryAndEndsThatWorld) {
    add([](TroupeCall*, void*) -> int32_t { throw std::logic_error{"from the game"}; });
    spawn(nullptr, {}, "<Own/>");
    EXPECT_TRUE(is_refused(troupe_world_step(world), "from the game"));
    EXPECT_TRUE(is_refused(troupe_world_save(world), "unusable"));
}

} // namespace
