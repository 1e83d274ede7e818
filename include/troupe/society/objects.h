// Smart objects and areas: things that hold the behaviour for using them, and hand out places.
#pragma once

#include <troupe/brain/brains.h>
#include <troupe/core/entities.h>
#include <troupe/society/relations.h>

#include <array>

namespace troupe::society {

inline constexpr std::size_t max_behaviors = 8; ///< Of one kind.
inline constexpr std::size_t max_places = 32;   ///< Of one kind.
inline constexpr std::size_t max_claims = 6;    ///< Of one agent: how deep behaviours can nest.
/// The behaviour that a door runs for whoever comes to its link.
inline constexpr std::string_view crossing = "cross";

/// Its tree runs as the user. Of the keys `object`, `spot`, `facing`, `radius` and `value`, it is given those it has.
struct BehaviorDef {
    std::string name{};
    brain::Tree tree{};
    int capacity = 0; ///< Users at once; 0 for as many as there are places, or with none any number.
};

struct PlaceDef {
    Vec3 offset{};
    float turn = 0;

    void fields(auto& f) {
        f("offset", offset, Help{"Metres to the right of, above and ahead of the object"});
        f("turn", turn, Range{-360.0f, 360.0f}, Help{"Degrees to the right of the object's facing"});
    }
};

struct KindDef {
    std::string name{};
    std::vector<BehaviorDef> behaviors{};
    std::vector<PlaceDef> places{}; ///< Each for one user, whatever the behaviour.
};

struct ObjectDef {
    std::string name{};
    std::string kind{};
    Vec3 position{};
    Vec3 facing{0, 0, 1};
    float radius = 0;
    std::string inside{};
    std::string link{};

    void fields(auto& f) {
        f("name", name);
        f("kind", kind);
        f("position", position);
        f("facing", facing);
        f("radius", radius, Range{0.0f, 1e6f}, Help{"Metres: of an area, or half the width of a door"});
        f("inside", inside, Help{"The name of the area that holds it"});
        f("link", link, Help{"Makes it a door on this link of the navmesh"});
    }
};

struct Object {
    Symbol kind{};
    Vec3 position{};
    Vec2 facing{0, 1};
    float radius = 0;

    // These follow from the claims on it.
    std::uint32_t taken_places = 0;
    std::array<std::uint32_t, max_behaviors> users{};
    std::uint32_t openers = 0; ///< A door is open while it has any.

    void fields(auto& f) {
        f("kind", kind);
        f("position", position);
        f("facing", facing);
        f("radius", radius, Range{0.0f, 1e6f});
    }
};

/// One agent's use of one object. Only the agent changes its flags, so it may do that while others think.
struct Claim {
    enum class Phase : std::uint8_t { none, asked, granted, refused, revoked, ended };
    static constexpr std::uint8_t no_place = 255;

    EntityId object{};
    Tick since = 0;
    Symbol behavior{};
    std::uint16_t ticket = 0; ///< Tells it from earlier ones in its lane.
    Phase phase = Phase::none;
    std::uint8_t place = no_place;
    bool is_counted = false;   ///< Among its object's users.
    bool is_occupying = false; ///< The object's tree waits in an Occupy,
    bool is_done = false;      ///< and the user has finished.
    bool is_opening = false;
    bool is_paused = false;

    void fields(auto& f) {
        f("object", object);
        f("since", since, Range{Tick{0}, Tick{1} << 60});
        f("behavior", behavior);
        f("ticket", ticket);
        f("phase", phase);
        f("place", place);
        f("is_counted", is_counted);
        f("is_occupying", is_occupying);
        f("is_done", is_done);
        f("is_opening", is_opening);
        f("is_paused", is_paused);
    }
};

constexpr auto enum_names(Claim::Phase /*phase*/) {
    return std::array<std::string_view, 6>{"none", "asked", "granted", "refused", "revoked", "ended"};
}

/// Where a user goes.
struct Spot {
    Vec3 position{};
    Vec3 facing{};
};

/// The const functions may be called from any number of threads at once, between changes. So may a lane, by each agent
/// for its own tree.
class Objects {
public:
    /// The kinds must pass check(), and the relations outlive this.
    Objects(std::vector<KindDef> kinds, const Relations& relations, std::pmr::memory_resource* memory);
    Objects(const Objects&) = delete;
    Objects& operator=(const Objects&) = delete;
    ~Objects();

    static Result<void> check(std::span<const KindDef> kinds);
    Result<void> check(const ObjectDef& def) const;
    std::span<const KindDef> kinds() const { return kinds_; }
    /// For claims from now on.
    void replace_behavior(const brain::Tree& old, const brain::Tree& edited);

    /// The def must pass check(). Its `inside` is left to the caller.
    void add(EntityId id, const ObjectDef& def);
    /// Does nothing to a stranger. The claims on it stop counting.
    void remove(EntityId id);
    std::span<const EntityId> ids() const { return slots_.ids(); }
    /// Null for a stranger.
    const Object* find(EntityId id) const;
    const KindDef& kind_of(const Object& object) const;
    /// Null if it has none of that name.
    const BehaviorDef* behavior(const Object& object, Symbol name) const;
    /// Null if the link has none.
    EntityId door_on(std::string_view link) const;
    const std::pmr::map<std::pmr::string, EntityId, std::less<>>& doors() const { return doors_; }

    /// Whether it has the behaviour, and room for one more.
    bool is_free(EntityId id, Symbol behavior) const;
    /// The object that would serve a user at a place: the one that is asked or, if that lacks the behaviour, the
    /// nearest free one inside it. If nothing there has it, the area around is asked. Null if all are taken.
    EntityId choose(EntityId asked, Symbol behavior, Vec3 user) const;
    /// The innermost, or null. It looks at every area.
    EntityId area_at(Vec3 point) const;

    /// Gives a claim the nearest free place of its object, which must be free, and the user a tree in a lane.
    void grant(Claim& claim, std::size_t lane, EntityId user, Vec3 from, const brain::Value& value);
    void open(Claim& claim);
    /// Empties a claim whose tree has been removed from its lane.
    void release(Claim& claim);
    /// Of a claim whose object is there.
    Spot spot_of(const Claim& claim) const;
    /// The trees of each agent's first claims, or second, and so on.
    brain::Brains& lane(std::size_t number) { return lanes_[number]; }
    const brain::Brains& lane(std::size_t number) const { return lanes_[number]; }

    void describe(EntityId id, Describer& describer) const;
    void save(Writer& writer) const;
    /// Fills an empty one. Then every claim must be counted again.
    std::vector<brain::Restart> load(Reader& reader, const Entities& entities, std::span<const brain::Tree> known);
    /// Makes a loaded claim `revoked` if its kind has changed so that it cannot hold.
    void count_again(Claim& claim);

private:
    const KindDef* find_kind(Symbol name) const;
    void count(const Claim& claim, bool is_in);
    bool is_door(const Object& object) const;
    void note_area(EntityId id);

    std::vector<KindDef> kinds_;
    struct Symbols {
        Symbol kind{};
        std::array<Symbol, max_behaviors> behaviors{};
    };
    std::vector<Symbols> symbols_; // For each kind.
    const Relations* relations_;
    SlotMap slots_;
    std::pmr::vector<Object> objects_;
    std::pmr::vector<EntityId> areas_; // In order.
    std::pmr::map<std::pmr::string, EntityId, std::less<>> doors_;
    std::vector<brain::Brains> lanes_;
};

} // namespace troupe::society
