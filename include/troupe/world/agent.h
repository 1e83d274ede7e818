// What an agent is made from, and how it looks from outside.
#pragma once

#include <troupe/brain/tree.h>
#include <troupe/brain/value.h>
#include <troupe/combat/defs.h>
#include <troupe/motion/flyer_def.h>
#include <troupe/motion/move_status.h>
#include <troupe/motion/walker_def.h>
#include <troupe/sense/senses_def.h>
#include <troupe/world/detail.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {

/// Everything is copied. fields() has the units and the ranges.
struct AgentDef {
    std::string name{}; ///< Unique. It picks the agent's random stream. Empty: one is made up.
    Vec3 position{};    ///< Snaps to the navmesh or, for a flyer, to free air.
    Vec3 facing{0, 0, 1};
    float max_speed = 1.4f; ///< Metres a second.
    float acceleration = 8; ///< Metres a second squared. Of a walker, like its turn rate.
    float turn_rate = 540;  ///< Degrees a second.
    float radius = 0.3f;    ///< Metres, like the height.
    float height = 1.8f;
    std::string profile{}; ///< One of the navmesh's. Empty: "standard".
    std::string faction{}; ///< Empty: none, which is neutral to all.
    motion::Manners manners{};
    sense::SensesDef senses{};
    brain::Tree behavior{};    ///< Empty: the agent does only what the host tells it.
    std::vector<Vec3> route{}; ///< The waypoints that the FollowRoute node walks.
    motion::Gaits gaits{};
    motion::Crouch crouch{};
    bool host_driven = false;    ///< The host moves its body, also over links, and calls report().
    bool animates_links = false; ///< The host takes it over links, and calls finish_link().
    bool performs_tasks = false; ///< The host plays its animations and sounds, and calls finish_task().
    /// Makes it a flyer: a ball of its radius, with no profile, links, stance or formation.
    std::optional<motion::Flying> flying{};
    std::optional<combat::FighterDef> fighter{}; ///< Without it, it has no health, and shots pass through it.
    std::string template_name{};                 ///< From which it respawns.
    std::string routine{};                       ///< One of the customs'. Empty: none.
    Prominence prominence{};
    std::string squad{}; ///< Any name. Empty: none.
    bool leads = false;  ///< That squad.

    void fields(auto& f) {
        f("position", position);
        f("facing", facing);
        f("max_speed", max_speed, Range{0.0f, 100.0f}, Help{"Metres a second"});
        f("radius", radius, Range{0.01f, 50.0f}, Help{"Metres"});
        f("height", height, Range{0.05f, 100.0f}, Help{"Metres"});
        f("manners", manners);
        f("senses", senses);
        f("route", route);
        f("gaits", gaits);
        f("crouch", crouch);
        f("flying", flying);
        f("fighter", fighter);
        prominence.fields(f);
        f("acceleration", acceleration, Range{0.1f, 1000.0f}, Help{"Metres a second squared; dodging can exceed it"});
        f("turn_rate", turn_rate, Range{1.0f, 36'000.0f}, Help{"Degrees a second at which the facing turns"});
    }
};

/// The first value of a blackboard key.
struct TemplateKey {
    std::string key{};
    brain::Value value{};
    std::string agent{}; ///< If not empty, the value is the agent of this name.
};

/// A relation from an agent to the entity of a name.
struct TemplateRelation {
    std::string name{};
    std::string to{};
    float value = 0;
};

/// A kind of agent that can be spawned by the def's name. Its points are the level's.
struct AgentTemplate {
    AgentDef def{};
    std::vector<TemplateKey> keys{};
    std::optional<Vec3> goal{}; ///< Where each is sent.
    std::string leader{};       ///< The name of an agent whose formation each joins, if that one is alive.
    std::vector<TemplateRelation> relations{};
};

/// What the host has a fighter do, for the next step.
struct CombatOrder {
    std::optional<Vec3> fire{}; ///< A direction.
    bool reload = false;
    bool jump = false;
    bool draw_next = false;
    std::string_view draw{};                ///< The name of a weapon.
    std::string_view perform{};             ///< A kind of move,
    Vec3 way{};                             ///< and the direction of one that is steered.
    std::optional<std::string_view> cast{}; ///< The name of a skill; empty for the first.
    AgentId target{};                       ///< Of that, unless it is an aura.
};

/// An agent as it stands after the last step. Its texts are valid until the world next changes.
struct AgentView {
    std::string_view name{};
    Vec3 position{};
    Vec3 velocity{};
    Vec3 facing{}; ///< A horizontal unit vector.
    motion::MoveStatus move_status = motion::MoveStatus::idle;
    bool is_blocked = false; ///< Others keep it from getting on with its order.
    std::string_view link{}; ///< The name of the link that it is on; empty on the ground.
    std::string_view profile{};
    std::string_view faction{};
    std::string_view state{}; ///< The last that its behaviour named; empty before that.
    Vec3 desired_velocity{};  ///< What the host should apply, if it drives the agent.
    Vec3 link_end{};          ///< Where its link leads; zero on the ground.
    motion::Stance stance = motion::Stance::stand;
    bool is_off_mesh = false;
    AgentId leader{};           ///< In whose formation it is; null if in none.
    bool is_straggling = false; ///< That leader has stopped waiting for it, and it is not back yet.
    bool flies = false;         ///< Then its position is its centre, and it has no profile.
    float max_speed = 0;        ///< In its stance.
    Detail detail = Detail::full;
    bool is_corpse = false;
};

/// A place that a smart object has given an agent.
struct ClaimView {
    EntityId object{};
    std::string_view behavior{};
    Vec3 spot{};
    bool is_occupying = false; ///< It has got there, and has yet to leave.
};

} // namespace troupe
