// A crowd, travellers and a flock behind one set of orders, for code that does not care how an agent gets about.
#pragma once

#include <troupe/motion/crowd.h>
#include <troupe/motion/detail/travellers.h>
#include <troupe/motion/flock.h>

#include <vector>

namespace troupe::motion {

/// Each function does what its namesake in Crowd and Flock does, under the same rules for ids and threads. Walkers and
/// flyers can focus on each other, but do not avoid each other. A walker is in the crowd or else a traveller, which has
/// no focus.
class Movers {
public:
    /// The volume may be empty, if nobody is to fly.
    Movers(const NavMesh& mesh, const FlightVolume& volume, Scheduler* scheduler = nullptr,
           std::pmr::memory_resource* memory = std::pmr::get_default_resource());

    // For what only one kind can do. Add, remove and focus through the movers.
    Crowd& crowd() { return crowd_; }
    const Crowd& crowd() const { return crowd_; }
    const Flock& flock() const { return flock_; }
    Travellers& travellers() { return travellers_; }
    const Travellers& travellers() const { return travellers_; }

    void set_mesh(const NavMesh& mesh);

    Result<void> add(EntityId id, Vec3 position, Vec3 facing, const WalkerDef& def);
    Result<void> add(EntityId id, Vec3 position, Vec3 facing, const FlyerDef& def);
    Result<void> admit(EntityId id, const Portable& walker);
    void remove(EntityId id);
    /// False for a stranger.
    bool flies(EntityId id) const { return has_air_ && flock_.contains(id); }
    bool travels(EntityId id) const { return travellers_.contains(id); }
    bool walks(EntityId id) const { return crowd_.contains(id) || travels(id); }
    bool contains(EntityId id) const { return walks(id) || flies(id); }
    std::size_t size() const {
        return crowd_.members().size() + travellers_.members().size() + flock_.members().size();
    }
    /// From the crowd to the travellers, or back. False, and nothing changes, if it has no ground.
    bool transfer(EntityId walker);

    bool move_to(EntityId id, const MoveOrder& order);
    bool would_fail_again(EntityId id, const MoveOrder& order) const;
    void set_speed(EntityId id, float speed, Gait gait = Gait::sprint);
    /// Not for a traveller.
    void set_top_speed(EntityId id, float speed) {
        flies(id) ? flock_.set_top_speed(id, speed) : crowd_.set_top_speed(id, speed);
    }
    void stop(EntityId id);
    void face(EntityId id, Vec3 direction);
    bool set_focus(EntityId id, const Focus& focus);
    Result<void> teleport(EntityId id, Vec3 position, Vec3 facing = {});

    // These need a walker.
    void set_stance(EntityId id, Stance stance) {
        travels(id) ? travellers_.set_stance(id, stance) : crowd_.set_stance(id, stance);
    }
    bool set_profile(EntityId id, ProfileId profile) {
        return travels(id) ? travellers_.set_profile(id, profile) : crowd_.set_profile(id, profile);
    }
    const WalkerDef& walker(EntityId id) const { return travels(id) ? travellers_.def(id) : crowd_.def(id); }

    /// For any but a walker, as the standard profile sees it.
    const NavMesh& mesh_of(EntityId id) const;
    /// None for a flyer.
    std::optional<Location> location(EntityId id) const;
    Pose pose(EntityId id) const {
        return travels(id) ? travellers_.pose(id) : flies(id) ? flock_.pose(id) : crowd_.pose(id);
    }
    MoveStatus status(EntityId id) const {
        return travels(id) ? travellers_.status(id) : flies(id) ? flock_.status(id) : crowd_.status(id);
    }
    bool is_stuck(EntityId id) const { return !travels(id) && (flies(id) ? flock_.is_stuck(id) : crowd_.is_stuck(id)); }
    bool is_blocked(EntityId id) const {
        return !travels(id) && (flies(id) ? flock_.is_blocked(id) : crowd_.is_blocked(id));
    }
    float radius(EntityId id) const { return flies(id) ? flock_.def(id).radius : walker(id).radius; }
    float top_speed(EntityId id) const { return flies(id) ? flock_.def(id).max_speed : walker(id).max_speed; }
    /// What the agent's position would be at a goal: for a flyer as Flock::place_for() says, or else the goal.
    Vec3 place_for(EntityId id, Vec3 goal) const;
    /// Whether it can go there in a straight line.
    bool is_in_plain_reach(EntityId id, Vec3 goal) const;

    /// The three each have the whole budget, unless the travellers are given one of their own.
    void plan(const SearchBudget& budget = {}, const std::optional<SearchBudget>& for_travellers = {});
    void move(const Clock& clock);
    SearchStats search_stats() const;

    void describe(EntityId id, Describer& describer) const;
    void save(Writer& writer) const;
    void save_member(EntityId id, Writer& writer) const;
    /// On another mesh than the saved one, leave the crowd out, and add its walkers afterwards.
    void load(Reader& reader, const Entities& entities, bool with_crowd = true);

private:
    /// The focus of a walker on a flyer, or the reverse, which its own kind knows only as a point.
    struct Watch {
        EntityId watcher{};
        EntityId target{};

        void fields(auto& f) {
            f("watcher", watcher);
            f("target", target);
        }
    };

    /// Calls `use` with whichever of the three holds the id; the crowd for a stranger.
    static auto with_holder(auto& self, EntityId id, const auto& use) {
        return self.travels(id) ? use(self.travellers_) : self.flies(id) ? use(self.flock_) : use(self.crowd_);
    }
    void make_room_for(EntityId id);
    void follow_watches();

    Crowd crowd_;
    Travellers travellers_;
    Flock flock_;
    bool has_air_;
    std::pmr::vector<Watch> watches_; // By the index of an id. Empty if there is no air.
};

} // namespace troupe::motion
