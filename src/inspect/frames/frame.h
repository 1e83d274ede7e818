// One tick of a world as plain data, in the level's coordinates. Live pages and recordings are both made of these.
#pragma once

#include "bouts.h"
#include "census.h"
#include "fixtures.h"
#include "mind.h"

#include <troupe/world/probe.h>

namespace troupe::inspect {

/// What stays the same while an agent lives.
struct Member {
    std::string name{};
    std::string team{};
    float radius = 0;
    float height = 0;
    float sight_range = 0;
    float field_of_view = 0;
    bool flies = false;
    std::vector<Row> traits{}; ///< What was rolled for one of a wave.

    bool operator==(const Member&) const = default;
    void fields(auto& f) {
        f("name", name);
        f("team", team);
        f("radius", radius);
        f("height", height);
        f("sight_range", sight_range);
        f("field_of_view", field_of_view);
        f("flies", flies);
        f("traits", traits);
    }
};

/// Where an agent is. web/src/link/poses.ts reads the same numbers.
struct Pose {
    static constexpr std::size_t size = 12;

    Vec3 position{};
    Vec2 velocity{};
    Vec2 facing{};
    float stature = 1;
    float jump = 0;
    float health = -1; ///< As a share; -1 for one that does not fight.
    float weapon = -1; ///< A place among the stage's.
    float state = 0;   ///< A place among the frame's.
};

/// An event. Each type uses the fields that it needs.
struct Happening {
    std::string type{};
    std::string agent{};
    std::string other{};
    std::string text{};
    Vec3 position{};
    Vec3 end{};
    float amount = 0;
    std::string detail{}; ///< A hit's zone, or a move's name.

    void fields(auto& f) {
        f("type", type);
        f("agent", agent);
        f("other", other);
        f("text", text);
        f("position", position);
        f("end", end);
        f("amount", amount);
        f("detail", detail);
    }
};

/// A pickup that is there, a prop or a projectile.
struct Thing {
    std::string kind{};
    std::string name{};   ///< Of a projectile, the effect that it carries.
    std::string detail{}; ///< A weapon, or a prop's carrier.
    Vec3 position{};
    Vec3 velocity{};

    bool operator==(const Thing&) const = default;
    void fields(auto& f) {
        f("kind", kind);
        f("name", name);
        f("detail", detail);
        f("position", position);
        f("velocity", velocity);
    }
};

/// A trigger, an occluder, a sector, an obstacle or a link.
struct Shape {
    std::string kind{};
    std::string name{};
    std::vector<Vec3> points{};
    float radius = 0;
    float height = 0;

    bool operator==(const Shape&) const = default;
    void fields(auto& f) {
        f("kind", kind);
        f("name", name);
        f("points", points);
        f("radius", radius);
        f("height", height);
    }
};

struct Rank {
    std::string name{};
    std::string team{};
    std::uint32_t kills = 0;
    std::uint32_t deaths = 0;
    std::uint32_t streak = 0;
    std::uint32_t best_streak = 0;

    bool operator==(const Rank&) const = default;
    void fields(auto& f) {
        f("name", name);
        f("team", team);
        f("kills", kills);
        f("deaths", deaths);
        f("streak", streak);
        f("best_streak", best_streak);
    }
};

/// How the game stands.
struct Standing {
    std::vector<Rank> ranks{}; ///< The best, and the player.
    std::vector<Row> figures{};
    std::string notice{}; ///< The last from a flow graph.
    bool is_over = false;

    bool operator==(const Standing&) const = default;
    void fields(auto& f) {
        f("ranks", ranks);
        f("figures", figures);
        f("notice", notice);
        f("is_over", is_over);
    }
};

struct PlayerSheet {
    int loaded = 0;
    std::optional<int> spare{};
    bool is_reloading = false;
    std::optional<Tick> respawn_tick{};

    bool operator==(const PlayerSheet&) const = default;
    void fields(auto& f) {
        f("loaded", loaded);
        f("spare", spare);
        f("is_reloading", is_reloading);
        f("respawn_tick", respawn_tick);
    }
};

/// By the calendar.
struct Date {
    std::uint32_t day = 0; ///< From 0.
    float hour = 12;
    float daylight = 1;

    void fields(auto& f) {
        f("day", day);
        f("hour", hour);
        f("daylight", daylight);
    }
};

struct Frame {
    Tick tick = 0;
    Date date{};
    std::uint64_t mesh_version = 0;
    std::optional<NavMesh> mesh{};      ///< Only live.
    Shared<std::vector<Member>> cast{}; ///< Those whom the Viewfinder chose.
    std::uint32_t left_out = 0;         ///< How many agents are not of the cast.
    std::vector<float> poses{};         ///< A Pose for each of the cast.
    Shared<std::vector<std::string>> states{};
    Shared<std::vector<Thing>> things{};
    Shared<std::vector<Blade>> blades{};
    Shared<std::vector<Affliction>> afflictions{};
    Shared<std::vector<Shape>> shapes{};
    Shared<std::vector<std::string>> flows{};
    Shared<Standing> standing{};
    Shared<PlayerSheet> player{};
    Shared<Census> census{};
    Shared<std::vector<Fixture>> fixtures{};
    Shared<std::vector<Usage>> usage{};
    Shared<std::vector<std::uint32_t>> open_doors{}; ///< Places among the fixtures.
    std::vector<Happening> happenings{};
    PhaseTimes phase_times{};
    std::vector<Mind> minds{}; ///< Of some, in the order of their names.

    /// Null if its mind was not kept.
    const Mind* find_mind(std::string_view name) const {
        const auto found = std::ranges::lower_bound(minds, name, {}, &Mind::name);
        return found != minds.end() && found->name == name ? &*found : nullptr;
    }
    /// Bytes, roughly, with a share of the parts that last for some frames.
    std::size_t weight() const {
        return poses.size() * sizeof(float) + happenings.size() * sizeof(Happening) + 1024 * (minds.size() + 1) +
               census->dots.size() / 4 + 16 * (fixtures->size() + usage->size()) + sizeof(Thing) * things->size() +
               2 * sizeof(Blade) * blades->size();
    }

    static void for_each_part(const auto& visit) {
        visit(FieldName{"cast"}, &Frame::cast);
        visit(FieldName{"states"}, &Frame::states);
        visit(FieldName{"things"}, &Frame::things);
        visit(FieldName{"blades"}, &Frame::blades);
        visit(FieldName{"afflictions"}, &Frame::afflictions);
        visit(FieldName{"shapes"}, &Frame::shapes);
        visit(FieldName{"flows"}, &Frame::flows);
        visit(FieldName{"standing"}, &Frame::standing);
        visit(FieldName{"player"}, &Frame::player);
        visit(FieldName{"census"}, &Frame::census);
        visit(FieldName{"fixtures"}, &Frame::fixtures);
        visit(FieldName{"usage"}, &Frame::usage);
        visit(FieldName{"open_doors"}, &Frame::open_doors);
    }
};

/// Frames in a row, which a page can move through.
class Tape {
public:
    virtual ~Tape() = default;

    virtual Shared<Stage> stage() const = 0;
    virtual std::size_t begin() const = 0;
    virtual std::size_t end() const = 0;
    /// Null if it is not there, or cannot be read.
    virtual Shared<Frame> frame(std::size_t index) = 0;
    virtual NavMesh mesh_of(const Frame& frame) = 0;
};

} // namespace troupe::inspect
