// The state of one traveller, and where that puts it.
#pragma once

#include <troupe/motion/crowd.h>

#include <memory>
#include <vector>

namespace troupe::motion {

struct Milepost {
    Vec3 point{};
    float metres = 0; ///< From the start of the path.
    bool ends_link = false;

    void fields(auto& f) {
        f("point", point);
        f("metres", metres, Range{0.0f, 1e9f});
        f("ends_link", ends_link);
    }
};

/// A place on a path.
struct Progress {
    const Milepost* ahead; ///< The one behind lies before it.
    float share;

    const Milepost& behind() const { return ahead[-1]; }
    Vec3 point() const { return behind().point + (ahead->point - behind().point) * share; }
    Vec2 heading(Vec2 otherwise) const { return normalized(flat(ahead->point - behind().point), otherwise); }
};

/// What orders have asked for. Others look at a traveller while it is given those, so they wait for the next plan.
struct Wishes {
    bool halts = false;
    Stance stance = Stance::stand;
    ProfileId profile = ProfileId::standard;
    Vec2 facing{}; ///< Zero: as it is.

    void fields(auto& f) {
        f("halts", halts);
        f("stance", stance);
        f("profile", profile);
        f("facing", facing);
    }
};

struct Traveller {
    explicit Traveller(std::pmr::memory_resource* memory) : path(memory) {}

    bool walks() const { return !path.empty(); }
    float speed_for(const MoveOrder& wish) const {
        return std::min(wish.speed, def->max_speed) * (stance == Stance::crouch ? def->crouch.speed : 1);
    }

    // These need a path.
    float metres_at(const Clock& clock) const {
        return std::min(metres + speed * static_cast<float>(clock.seconds(std::max(clock.now - since, Tick{0}))), end);
    }
    Progress progress_at(float along) const;
    /// The tick in which it gets so far.
    Tick tick_at(float along, const Clock& clock) const {
        return speed > 0 ? since + clock.ticks((along - metres) / speed) : never;
    }

    Vec3 rough_position(const Clock& clock) const { return walks() ? progress_at(metres_at(clock)).point() : position; }
    Vec3 exact_position(const Clock& clock, const NavMesh& mesh) const;
    /// Ends its walk where it is, or at the nearer end of a link.
    void halt(const Clock& clock, const NavMesh& mesh);
    bool is_sound() const;

    void tell(auto& f) const {
        f("def", *def);
        read_fields(*this, f);
    }
    void fields(auto& f) {
        f("position", position);
        f("facing", facing);
        f("stance", stance);
        f("order", order);
        f("status", status);
        f("outcome", outcome);
        f("is_hopeless", is_hopeless);
        f("has_news", has_news);
        f("wishes", wishes);
        f("asked_at", asked_at, Range{Tick{0}, Tick{1} << 60});
        f("since", since, Range{Tick{0}, Tick{1} << 60});
        f("metres", metres, Range{0.0f, 1e9f});
        f("end", end, Range{0.0f, 1e9f});
        f("speed", speed, Range{0.0f, 100.0f});
        f("path", path);
        f("leader", leader);
    }

    Vec3 position; ///< While it stands.
    Vec2 facing{0, 1};
    Stance stance = Stance::stand;
    MoveStatus status = MoveStatus::idle;
    MoveStatus outcome = MoveStatus::arrived; ///< At the end of its path.
    bool is_hopeless = false;                 ///< Its order fell short, and it has not moved since.
    bool has_news = false;                    ///< An order has changed it since the last plan.
    Wishes wishes;
    Tick asked_at = 0; ///< For a path.
    Tick since = 0;    ///< When it was `metres` along its path.
    float metres = 0;
    float end = 0; ///< How far along it stops.
    float speed = 0;
    std::pmr::vector<Milepost> path; ///< Empty, or two at least.
    EntityId leader;
    MoveOrder order;
    std::shared_ptr<const WalkerDef> def; ///< Saved apart.
};

} // namespace troupe::motion
