// Spawning, reading and commanding agents.
#include "handles.h"
#include "settings.h"

using namespace troupe;
using namespace troupe::capi;

namespace {

/// For the functions of a world that only say no.
void require(bool is_done, const World& world, TroupeId agent, const char* other_cause) {
    if (!is_done) refuse(world.agent(from_c(agent)) ? other_cause : "the agent's id is stale");
}

brain::Value value_of(const TroupeValue* value) {
    return value != nullptr ? brain::to_value(from_c(*value)) : brain::Value{};
}

/// The fields of a def that are not in its list.
struct Membership {
    AgentDef& agent;

    void fields(auto& f) {
        f("squad", agent.squad);
        f("leads", agent.leads);
    }
};

} // namespace

TroupeAgentDef troupe_default_agent_def() {
    const AgentDef usual;
    TroupeAgentDef def{};
    def.facing = to_c(usual.facing);
    def.max_speed = usual.max_speed;
    def.radius = usual.radius;
    def.height = usual.height;
    return def;
}

TroupeId troupe_agent_spawn(TroupeWorld* world, const TroupeAgentDef* def) {
    return guarded([&] {
        const auto has = [&](std::uint32_t flag) { return (def->flags & flag) != 0; };
        AgentDef agent{.name = optional_text(given(def, "the def").name),
                       .position = from_c(def->position),
                       .facing = from_c(def->facing),
                       .max_speed = def->max_speed,
                       .radius = def->radius,
                       .height = def->height,
                       .profile = optional_text(def->profile),
                       .faction = optional_text(def->faction),
                       .behavior = def->behavior != nullptr ? def->behavior->tree : brain::Tree{},
                       .route = from_c(given(def->route, def->route_length, "the route")),
                       .host_driven = has(TROUPE_HOST_DRIVEN),
                       .animates_links = has(TROUPE_ANIMATES_LINKS),
                       .performs_tasks = has(TROUPE_PERFORMS_TASKS)};
        Membership membership{agent};
        apply_settings(def->settings, agent, membership);
        return to_c(must(world_of(world).spawn(agent)));
    });
}

TroupeId troupe_agent_spawn_from(TroupeWorld* world, const char* template_name, const TroupeVec3* position,
                                 const char* name) {
    return guarded([&] {
        const auto place = position != nullptr ? std::optional{from_c(*position)} : std::nullopt;
        return to_c(must(world_of(world).spawn_from(required_text(template_name, "the template's name"), place,
                                                    optional_text(name))));
    });
}

int32_t troupe_agent_despawn(TroupeWorld* world, TroupeId agent) {
    return guarded([&] { must(Busy { world } -> despawn(from_c(agent))); });
}

TroupeId troupe_agent_find(const TroupeWorld* world, const char* name) {
    return guarded([&] {
        const AgentId agent = world_of(world).find(required_text(name, "the name"));
        if (!agent) refuse("there is no agent '" + std::string{name} + "'");
        return to_c(agent);
    });
}

size_t troupe_world_agents(const TroupeWorld* world, TroupeId* agents, size_t capacity) {
    return guarded([&] {
        const std::span<const AgentId> all = world_of(world).agents();
        const std::span<TroupeId> room = given(agents, std::min(capacity, all.size()), "the result");
        std::ranges::transform(all.first(room.size()), room.begin(), [](AgentId agent) { return to_c(agent); });
        return all.size();
    });
}

int32_t troupe_agent_view(TroupeWorld* world, TroupeId agent, TroupeAgentView* view) {
    static_assert(static_cast<int>(motion::MoveStatus::planning) == TROUPE_MOVE_PLANNING);
    static_assert(static_cast<int>(motion::MoveStatus::moving) == TROUPE_MOVE_MOVING);
    static_assert(static_cast<int>(motion::MoveStatus::arrived) == TROUPE_MOVE_ARRIVED);
    static_assert(static_cast<int>(motion::MoveStatus::dead_end) == TROUPE_MOVE_DEAD_END);
    static_assert(static_cast<int>(motion::MoveStatus::out_of_budget) == TROUPE_MOVE_OUT_OF_BUDGET);
    static_assert(static_cast<int>(motion::MoveStatus::not_loaded) == TROUPE_MOVE_NOT_LOADED);
    return guarded([&] {
        const World& home = world_of(world);
        const std::optional<AgentView> seen = home.agent(from_c(agent));
        if (!seen) refuse("the agent's id is stale");
        const sense::Contact* const target = home.perception().attended(from_c(agent));
        given(view, "the result") = {.name = world->keep(seen->name),
                                     .state = world->keep(seen->state),
                                     .link = world->keep(seen->link),
                                     .target = target != nullptr ? to_c(target->target) : 0,
                                     .position = to_c(seen->position),
                                     .velocity = to_c(seen->velocity),
                                     .facing = to_c(seen->facing),
                                     .desired_velocity = to_c(seen->desired_velocity),
                                     .move_status = static_cast<int32_t>(seen->move_status),
                                     .sees_target = target != nullptr && target->visible ? 1 : 0,
                                     .health_share = home.combat().health_share(from_c(agent)),
                                     .is_off_mesh = seen->is_off_mesh ? 1 : 0};
    });
}

int32_t troupe_agent_move_to(TroupeWorld* world, TroupeId agent, TroupeVec3 goal) {
    return guarded([&] {
        World& home = world_of(world);
        require(home.move_to(from_c(agent), from_c(goal)), home, agent, "the goal is not finite");
    });
}

int32_t troupe_agent_stop(TroupeWorld* world, TroupeId agent) {
    return guarded([&] {
        World& home = world_of(world);
        require(home.stop(from_c(agent)), home, agent, "the agent cannot be stopped");
    });
}

int32_t troupe_agent_report(TroupeWorld* world, TroupeId agent, TroupeVec3 position, TroupeVec3 facing) {
    return guarded([&] { must(world_of(world).report(from_c(agent), from_c(position), from_c(facing))); });
}

int32_t troupe_agent_teleport(TroupeWorld* world, TroupeId agent, TroupeVec3 position, TroupeVec3 facing) {
    return guarded([&] { must(Busy { world } -> teleport(from_c(agent), from_c(position), from_c(facing))); });
}

int32_t troupe_agent_finish_link(TroupeWorld* world, TroupeId agent) {
    return guarded([&] { must(world_of(world).finish_link(from_c(agent))); });
}

int32_t troupe_agent_finish_task(TroupeWorld* world, TroupeId agent, uint32_t task, int32_t succeeded) {
    return guarded([&] {
        World& home = world_of(world);
        require(home.finish_task(from_c(agent), task, succeeded != 0), home, agent,
                "the task has ended or been aborted");
    });
}

int32_t troupe_agent_set_paused(TroupeWorld* world, TroupeId agent, int32_t paused) {
    return guarded([&] {
        const Busy home{world};
        must(paused != 0 ? home->pause(from_c(agent)) : home->resume(from_c(agent)));
    });
}

int32_t troupe_agent_hurt(TroupeWorld* world, TroupeId agent, float damage, TroupeId by) {
    return guarded([&] {
        World& home = world_of(world);
        require(home.hurt(from_c(agent), damage, from_c(by)), home, agent,
                "only a living fighter can be hurt, and by a finite amount");
    });
}

int32_t troupe_agent_set_key(TroupeWorld* world, TroupeId agent, const char* key, const TroupeValue* value) {
    return guarded(
        [&] { must(world_of(world).set_key(from_c(agent), required_text(key, "the key"), value_of(value))); });
}

int32_t troupe_agent_get_key(TroupeWorld* world, TroupeId agent, const char* key, TroupeValue* value) {
    return guarded([&] {
        const brain::Value held = must(world_of(world).key(from_c(agent), required_text(key, "the key")));
        given(value, "the result") = to_c(brain::borrow(held));
        value->name = world->keep(value->name);
    });
}

int32_t troupe_agent_send_message(TroupeWorld* world, TroupeId agent, const char* topic, const TroupeValue* value) {
    return guarded([&] {
        const bool is_heard = Busy {
            world
        } -> send_message(from_c(agent), required_text(topic, "the topic"), value_of(value));
        require(is_heard, world_of(world), agent, "the agent's behaviour does not listen for that topic");
    });
}
