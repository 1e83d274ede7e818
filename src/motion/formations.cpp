// Who leads and who follows.
#include "marshal.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/detail/growth.h>
#include <troupe/core/entities.h>
#include <troupe/core/validate.h>
#include <troupe/motion/formations.h>

namespace troupe::motion {
namespace {

constexpr std::uint32_t no_formation = ~0U;

Error stranger() { return Error{"there is no such agent: the id is null, or the agent was removed"}; }

} // namespace

Result<void> check(const FormationDef& def) {
    if (def.shape > Shape::custom) return Error{"there is no such shape"};
    if (def.shape == Shape::custom && def.places.empty()) return Error{"a custom formation needs places"};
    return validate(def);
}

struct Formations::State {
    /// What the formations say of one walker.
    struct Ties {
        EntityId id;
        EntityId leader;
        std::uint32_t formation = no_formation;
    };

    State(Crowd& walkers, std::pmr::memory_resource* resource)
        : crowd(walkers),
          memory(resource),
          formations(memory),
          ties(1, memory),
          places(memory),
          marshal(memory),
          stragglers(memory) {}

    Ties ties_of(EntityId id) const {
        const bool is_known = id.index < places.size() && ties[places[id.index]].id == id;
        return is_known ? ties[places[id.index]] : Ties{};
    }
    /// Of one that has been enrolled.
    Ties& own_ties(EntityId id) { return ties[places[id.index]]; }
    Ties& enrol(EntityId id) {
        extend_to(places, id.index);
        if (places[id.index] == 0) {
            places[id.index] = static_cast<std::uint32_t>(ties.size());
            ties.emplace_back();
        }
        if (own_ties(id).id != id) {
            remove(own_ties(id).id);
            own_ties(id) = {.id = id, .leader = {}};
        }
        return own_ties(id);
    }
    Formation* led_by(EntityId id) {
        const std::uint32_t index = ties_of(id).formation;
        return index == no_formation ? nullptr : &formations[index];
    }
    bool is_obeying(EntityId id) const { return crowd.contains(id) && crowd.is_keeping_up(id); }
    EntityId leader_of(EntityId id) const {
        const EntityId leader = ties_of(id).leader;
        return leader && is_obeying(id) ? leader : EntityId{};
    }

    Formation& found(EntityId leader);
    void attach(EntityId follower, Formation& formation);
    void detach(EntityId follower);
    void dismiss(EntityId follower);
    void drop_deserters(Formation& formation);
    void dissolve(EntityId leader);
    void hand_over(EntityId leader, EntityId superior);
    void remove(EntityId walker);
    bool adopt_loaded(std::uint32_t index);

    Crowd& crowd;
    std::pmr::memory_resource* memory;
    std::pmr::vector<Formation> formations;
    std::pmr::vector<Ties> ties;            ///< The first is nobody's.
    std::pmr::vector<std::uint32_t> places; ///< In those, by the index of an id.

    // Scratch and results of one update.
    Marshal marshal;
    std::pmr::vector<EntityId> stragglers;
};

Formation& Formations::State::found(EntityId leader) {
    Ties& own = enrol(leader);
    if (own.formation == no_formation) {
        own.formation = static_cast<std::uint32_t>(formations.size());
        formations.emplace_back(memory).leader = leader;
    }
    return formations[own.formation];
}

void Formations::State::attach(EntityId follower, Formation& formation) {
    own_ties(follower).leader = formation.leader;
    formation.followers.push_back({.id = follower});
    formation.posts.clear();
    crowd.stand_by(follower, {});
}

void Formations::State::detach(EntityId follower) {
    Formation* formation = led_by(ties_of(follower).leader);
    if (formation == nullptr) return;
    std::erase_if(formation->followers, [&](const Follower& one) { return one.id == follower; });
    formation->posts.clear();
    own_ties(follower).leader = {};
}

void Formations::State::dismiss(EntityId follower) {
    detach(follower);
    if (!is_obeying(follower)) return;
    crowd.stop(follower);
    crowd.face(follower, {});
}

void Formations::State::drop_deserters(Formation& formation) {
    for (std::size_t i = formation.followers.size(); i-- > 0;) {
        if (!is_obeying(formation.followers[i].id)) detach(formation.followers[i].id);
    }
}

void Formations::State::dissolve(EntityId leader) {
    Formation& formation = *led_by(leader);
    while (!formation.followers.empty()) dismiss(formation.followers.back().id);
    if (crowd.contains(leader)) crowd.set_pace(leader, 1);
    const std::uint32_t index = own_ties(leader).formation;
    own_ties(formations.back().leader).formation = index;
    own_ties(leader).formation = no_formation;
    if (index + 1 < formations.size()) formation = std::move(formations.back());
    formations.pop_back();
}

// The heir's own followers, if it has any, fall in with the rest.
void Formations::State::hand_over(EntityId leader, EntityId superior) {
    const EntityId heir = led_by(leader)->followers.front().id;
    dismiss(heir);
    Formation& next = found(heir);
    Formation& old = *led_by(leader);
    next.def = old.def;
    next.posts.clear();
    while (!old.followers.empty() && next.followers.size() < FormationDef::max_followers) {
        const Follower follower = old.followers.front();
        detach(follower.id);
        attach(follower.id, next);
        next.followers.back().is_straggling = follower.is_straggling;
    }
    if (superior) {
        attach(heir, *led_by(superior));
    } else if (crowd.contains(leader) && has_goal(crowd.status(leader))) {
        crowd.move_to(heir, crowd.order(leader));
    }
}

void Formations::State::remove(EntityId walker) {
    const EntityId superior = leader_of(walker);
    detach(walker);
    Formation* formation = led_by(walker);
    if (formation == nullptr) return;
    drop_deserters(*formation);
    if (!formation->followers.empty()) hand_over(walker, superior);
    dissolve(walker);
}

// False if the formation cannot be, beside those before it.
bool Formations::State::adopt_loaded(std::uint32_t index) {
    const Formation& formation = formations[index];
    const std::size_t count = formation.followers.size();
    const bool is_sound = crowd.contains(formation.leader) && led_by(formation.leader) == nullptr &&
                          check(formation.def) && count <= FormationDef::max_followers &&
                          (formation.posts.empty() || formation.posts.size() == count) &&
                          length(formation.trail.heading) < 2;
    if (!is_sound) return false;
    enrol(formation.leader).formation = index;
    return std::ranges::all_of(formation.followers, [&](const Follower& follower) {
        EntityId above = formation.leader;
        while (above && above != follower.id) above = ties_of(above).leader;
        if (above || !crowd.contains(follower.id) || ties_of(follower.id).leader) return false;
        if (length(follower.course) > 1e4f) return false;
        enrol(follower.id).leader = formation.leader;
        return true;
    });
}

Formations::Formations(Crowd& crowd, std::pmr::memory_resource* memory)
    : state_(std::make_unique<State>(crowd, memory)) {}
Formations::Formations(Formations&&) noexcept = default;
Formations& Formations::operator=(Formations&&) noexcept = default;
Formations::~Formations() = default;

Result<void> Formations::lead(EntityId leader, const FormationDef& def) {
    if (!state_->crowd.contains(leader)) return stranger();
    if (auto valid = check(def); !valid) return valid;
    Formation& formation = state_->found(leader);
    if (formation.def == def) return {};
    formation.def = def;
    formation.posts.clear();
    return {};
}

Result<void> Formations::join(EntityId follower, EntityId leader) {
    State& state = *state_;
    if (!state.crowd.contains(follower) || !state.crowd.contains(leader)) return stranger();
    if (leader_of(follower) == leader) return {};
    EntityId top = leader;
    while (top != follower && leader_of(top)) top = leader_of(top);
    if (top == follower) return Error{"an agent cannot follow itself, or one who follows it"};
    if (Formation* led = state.led_by(leader)) {
        state.drop_deserters(*led);
        if (led->followers.size() >= FormationDef::max_followers)
            return Error{"a formation has at most " + std::to_string(FormationDef::max_followers) + " followers"};
    }
    state.detach(top); // It may have deserted since the last update, and that tie could close a circle.
    state.enrol(follower);
    state.detach(follower);
    state.attach(follower, state.found(leader));
    return {};
}

Result<void> Formations::leave(EntityId follower) {
    if (!state_->crowd.contains(follower)) return stranger();
    if (!leader_of(follower)) return Error{"the agent follows nobody"};
    state_->dismiss(follower);
    return {};
}

Result<void> Formations::disband(EntityId leader) {
    if (!state_->crowd.contains(leader)) return stranger();
    if (formation(leader) == nullptr) return Error{"the agent has no formation"};
    state_->dissolve(leader);
    return {};
}

void Formations::remove(EntityId walker) { state_->remove(walker); }
EntityId Formations::leader_of(EntityId follower) const { return state_->leader_of(follower); }

const FormationDef* Formations::formation(EntityId leader) const {
    const Formation* formation = state_->led_by(leader);
    return formation != nullptr ? &formation->def : nullptr;
}

void Formations::for_each_follower(EntityId leader, FunctionRef<void(EntityId)> visit) const {
    if (formation(leader) == nullptr) return;
    for (const Follower& follower : state_->led_by(leader)->followers) {
        if (leader_of(follower.id) == leader) visit(follower.id);
    }
}

bool Formations::is_straggling(EntityId follower) const {
    const Formation* formation = state_->led_by(leader_of(follower));
    return formation != nullptr && std::ranges::find(formation->followers, follower, &Follower::id)->is_straggling;
}

void Formations::update(const Clock& clock) {
    State& state = *state_;
    state.stragglers.clear();
    state.stragglers.reserve(state.ties.size());
    for (std::size_t i = state.formations.size(); i-- > 0;) {
        if (!state.crowd.contains(state.formations[i].leader)) state.remove(state.formations[i].leader);
    }
    for (Formation& formation : state.formations) {
        state.drop_deserters(formation);
        state.marshal.march(formation, state.crowd, clock, state.stragglers);
    }
    // Last, because steering a follower can reset the pace at which it leads.
    for (const Formation& formation : state.formations) state.crowd.set_pace(formation.leader, formation.pace);
}

std::span<const EntityId> Formations::stragglers() const { return state_->stragglers; }

void Formations::describe(EntityId walker, Describer& describer) const {
    if (const Formation* formation = state_->led_by(leader_of(walker))) {
        const auto follower = std::ranges::find(formation->followers, walker, &Follower::id);
        const auto place = static_cast<std::size_t>(follower - formation->followers.begin());
        describer.group("follows", [&] {
            describer("leader", formation->leader);
            describer("place", place);
            if (!formation->posts.empty()) read_fields(formation->posts[place], describer);
            read_fields(*follower, describer);
        });
    }
    if (const Formation* formation = state_->led_by(walker)) describer("formation", *formation);
}

void Formations::save(Writer& writer) const {
    const auto& all = state_->formations;
    writer.groups("formations", all.size(), [&](std::size_t index) { read_fields(all[index], writer); });
}

void Formations::load(Reader& reader) {
    State& state = *state_;
    reader.groups("formations", [&](std::size_t index) {
        state.formations.emplace_back(state.memory).fields(reader);
        if (!reader.failed())
            reader.require(state.adopt_loaded(static_cast<std::uint32_t>(index)), "a formation is inconsistent");
    });
}

} // namespace troupe::motion
