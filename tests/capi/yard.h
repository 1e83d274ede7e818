// A world on a bare floor, made through the C API alone.
#pragma once

#include <troupe/capi/troupe.h>

#include <gmock/gmock.h>

#include <array>
#include <span>
#include <string>
#include <vector>

/// For EXPECT_TRUE: the call has failed, with these words in its reason.
template <class T>
testing::AssertionResult is_refused(T returned, std::string_view words) {
    if (returned != T{}) return testing::AssertionFailure() << "it succeeded";
    if (std::string_view{troupe_error()}.find(words) != std::string_view::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the reason is: " << troupe_error();
}

class CApi : public testing::Test {
protected:
    static constexpr std::array<TroupeVec3, 4> corners{{{-10, 0, -10}, {-10, 0, 10}, {10, 0, 10}, {10, 0, -10}}};
    static constexpr std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 2, 3};

    CApi() { create(troupe_default_world_def()); }
    ~CApi() override {
        troupe_world_destroy(world);
        troupe_nodes_destroy(nodes);
        troupe_navmesh_destroy(mesh);
    }

    void create(TroupeWorldDef def) {
        troupe_world_destroy(world);
        def.navmesh = mesh;
        world = troupe_world_create(&def);
    }
    TroupeId spawn(const char* faction, TroupeVec3 position, const std::string& behavior = {},
                   const char* settings = nullptr) const {
        const std::string xml = "<root BTCPP_format='4'><BehaviorTree ID='Main'>" + behavior + "</BehaviorTree></root>";
        TroupeTree* const tree = behavior.empty() ? nullptr : troupe_tree_compile(xml.c_str(), "main.xml", nodes);
        if (!behavior.empty() && tree == nullptr) return 0;
        TroupeAgentDef def = troupe_default_agent_def();
        def.faction = faction;
        def.position = position;
        def.behavior = tree;
        def.settings = settings;
        def.flags = TROUPE_PERFORMS_TASKS;
        const TroupeId agent = troupe_agent_spawn(world, &def);
        troupe_tree_destroy(tree);
        return agent;
    }
    TroupeAgentView view(TroupeId agent) const {
        TroupeAgentView seen{};
        EXPECT_TRUE(troupe_agent_view(world, agent, &seen)) << troupe_error();
        return seen;
    }
    std::span<const TroupeEvent> events() const {
        const TroupeEvent* first = nullptr;
        const std::size_t count = troupe_world_events(world, &first);
        return {first, count};
    }
    /// Each event but the spawns, as its type and its texts.
    std::vector<std::string> run(int ticks) const {
        std::vector<std::string> story;
        for (int tick = 0; tick < ticks; ++tick) {
            EXPECT_TRUE(troupe_world_step(world)) << troupe_error();
            for (const TroupeEvent& event : events()) {
                if (event.type == TROUPE_EVENT_SPAWNED) continue;
                std::string& line = story.emplace_back(troupe_event_name(event.type));
                for (const std::string_view text : {event.name, event.text})
                    line.append(text.empty() ? "" : " ").append(text);
            }
        }
        return story;
    }

    TroupeNavMesh* mesh = troupe_navmesh_bake(corners.data(), corners.size(), indices.data(), indices.size(), nullptr);
    TroupeNodes* nodes = troupe_nodes_create();
    TroupeWorld* world = nullptr;
};
