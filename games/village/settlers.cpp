#include "settlers.h"

#include "land/blueprints.h"
#include "land/relief.h"

#include <map>

namespace troupe::games::village {
namespace {

/// How many of a village follow a trade, and the kind of object at which they work.
struct Quota {
    std::string_view trade;
    std::string_view workplace;
    std::uint32_t least = 1;
    std::uint32_t most = least;
    std::uint32_t one_in = 1; ///< Between those.
};

// Neighbours in this list share a house. The rest are farmers.
constexpr std::array quotas{Quota{"captain", "post"},
                            Quota{"guard", "post", 3},
                            Quota{"sentry", "sentry_post"},
                            Quota{"nightwatch", "sentry_post"},
                            Quota{"smith", "anvil", 1, 2, 40},
                            Quota{"baker", "oven", 1, 2, 40},
                            Quota{"innkeeper", "counter"},
                            Quota{"priest", "altar"},
                            Quota{"courier", "stable"},
                            Quota{"hunter", "green"},
                            Quota{"pedlar", "signpost", 1, 3, 50},
                            Quota{"merchant", "booth", 1, 6, 16},
                            Quota{"drunk", "yard", 2, 3, 20},
                            Quota{"woodcutter", "woodpile", 1, 8, 16},
                            Quota{"regular", "field", 2, 10, 12}};

struct Post {
    std::string_view trade;
    std::string_view workplace;
};

std::vector<Post> posts_in(const Village& village) {
    std::vector<Post> posts;
    for (const Quota& quota : quotas) {
        const std::uint32_t count =
            quota.most > quota.least ? std::clamp(village.people / quota.one_in, quota.least, quota.most) : quota.least;
        posts.insert(posts.end(), count, {quota.trade, quota.workplace});
    }
    while (posts.size() < village.people) {
        const bool keeps_house = posts.size() % (2 * village.household) == 0;
        posts.push_back(keeps_house ? Post{"housekeeper", "house"} : Post{"farmer", "field"});
    }
    return posts;
}

class Settler {
public:
    Settler(World& world, const Plan& plan)
        : world_(&world), relief_(plan), random_(Random::stream(plan.def().seed, "settlers")) {}

    /// For all villages before any is settled. The world's tables of agents go by ids, and furniture would spread
    /// those.
    Result<void> people(const Village& village) {
        for (const Post& post : posts_in(village)) {
            if (outcome_) newcomers_.push_back(spawn(post.trade, village.frame.origin));
            if (post.trade == "hunter") newcomers_.push_back(spawn("dog", village.frame.origin));
            if (post.trade == "courier") newcomers_.push_back(spawn("horse", village.frame.origin));
        }
        return outcome_;
    }

    Result<void> settle(const Village& village) {
        village_ = &village;
        by_kind_.clear();
        people_ = 0;
        community_ = add({"village", village.frame, 1.5f * (village.half_width + fields_depth)}, village.name, "");
        for (std::size_t plot = 0; plot < village.plots.size(); ++plot) furnish(plot);
        furnish_outskirts();
        for (const auto& [trade, workplace] : posts_in(village)) employ(trade, workplace);
        return outcome_;
    }

private:
    /// Keeps the first failure.
    template <class T>
    T checked(Result<T> result) {
        if (!result && outcome_) outcome_ = result.error();
        return result ? *result : T{};
    }
    void relate(EntityId from, std::string_view name, EntityId to) {
        if (const Result<void> related = world_->relate(from, name, to); outcome_) outcome_ = related;
    }

    /// A fixture with no name is numbered within its village.
    EntityId add(const Fixture& fixture, std::string name, const std::string& inside, std::string link = {}) {
        std::vector<EntityId>& alike = by_kind_[fixture.kind].ids;
        if (name.empty()) name = village_->name + '_' + std::string{fixture.kind} + std::to_string(alike.size() + 1);
        return alike.emplace_back(
            checked(world_->add_object({std::move(name), std::string{fixture.kind}, fixture.frame.origin,
                                        lift(fixture.frame.ahead), fixture.radius, inside, std::move(link)})));
    }

    void furnish(std::size_t plot) {
        const auto& [purpose, frame] = village_->plots[plot];
        const Blueprint& print = blueprint_of(purpose);
        const std::string name = name_of_plot(*village_, plot);
        const std::string& area = print.kind.empty() ? village_->name : name;
        if (!print.kind.empty()) add({print.kind, frame, print.radius}, name, village_->name);
        if (print.door) add(*print.door, name + "_door", area, name + "_door");
        for (const Fixture& fixture : print.fixtures)
            add({fixture.kind, frame * fixture.frame, fixture.radius}, "", area);
    }

    void furnish_outskirts() {
        const float half = village_->half_width;
        const auto add_outside = [&](std::string_view kind, const Frame& frame, float radius = 0) {
            return add({kind, {relief_.ground(flat(frame.origin)), frame.ahead}, radius}, "", village_->name);
        };
        for (const Vec2 side : {forwards, rightwards, backwards, leftwards}) {
            const Frame frame = village_->frame * Frame{{}, side};
            for (const float share : {-0.75f, -0.35f, 0.35f, 0.75f})
                add_outside("field", frame * Frame{{share * half, 0, half + 14}}, 8);
            add_outside("post", frame * Frame{{0, 0, half - 6}});
            add_outside("post", frame * Frame{{half - 5, 0, half - 5}});
        }
        const std::vector<EntityId>& posts = by_kind_["post"].ids;
        for (std::size_t i = 0; i < posts.size(); ++i) relate(posts[i], "next", posts[(i + 1) % posts.size()]);
        add_outside("sentry_post", village_->frame * Frame{{4, 0, 4}, normalized(Vec2{-1, -1})});
        for (const Frame& pile : woodpiles(*village_)) add_outside("woodpile", pile);
        add_outside("signpost", {lift(village_->far_end)}, 3);
    }

    /// Each in turn.
    EntityId next(std::string_view kind) {
        auto& [ids, taken] = by_kind_[kind];
        return ids[taken++ % ids.size()];
    }

    Vec3 place_near(EntityId object) {
        const society::Object* const found = world_->society().objects.find(object);
        const NavMesh& mesh = world_->navmesh();
        const std::optional<Location> ground =
            found != nullptr ? mesh.locate(found->position + lift(found->facing * 0.2f)) : std::nullopt;
        return ground ? mesh.position(mesh.random_location_near(*ground, found->radius > 6.6f ? 5 : 1, random_))
                      : village_->frame.origin;
    }

    AgentId spawn(std::string_view kind, Vec3 position) {
        const std::string_view name = kind == "regular" ? "farmer" : kind == "nightwatch" ? "sentry" : kind;
        return checked(world_->spawn_from(kind, position, std::string{name} + '-' + std::to_string(++counts_[name])));
    }

    AgentId next_newcomer(Vec3 position) {
        const AgentId agent = newcomers_[placed_++];
        if (const Result<void> put = world_->teleport(agent, position); outcome_) outcome_ = put;
        return agent;
    }

    void employ(std::string_view trade, std::string_view workplace) {
        const EntityId home = by_kind_["house"].ids[people_++ / village_->household];
        const EntityId work = workplace == "house" ? home : next(workplace);
        const AgentId person = next_newcomer(place_near(home));
        if (!outcome_) return;
        relate(person, "village", community_);
        relate(person, "home", home);
        relate(person, "works_at", work);
        if (trade == "captain") captain_ = person;
        if (trade == "guard") relate(person, "captain", captain_);
        if (world_->agent(person).value_or(AgentView{}).faction == "watch") relate(person, society::guards, community_);
        const society::Appointment* const now = world_->appointment(person);
        const Vec3 place = place_near(trade == "guard" && now != nullptr && now->place != "home"
                                          ? world_->related(captain_, "works_at")
                                      : now != nullptr ? world_->related(person, now->place)
                                                       : home);
        static_cast<void>(world_->teleport(person, place));
        if (trade == "hunter") relate(next_newcomer(place), "owner", person);
        if (trade != "courier") return;
        const AgentId horse = next_newcomer(place_near(next("stall")));
        relate(horse, "owner", person);
        relate(horse, "home", work);
        relate(work, "destination", next("signpost"));
    }

    struct Alike {
        std::vector<EntityId> ids;
        std::size_t taken = 0;
    };

    World* world_;
    Relief relief_;
    Random random_;
    Result<void> outcome_;
    std::map<std::string_view, std::uint32_t> counts_;
    std::vector<AgentId> newcomers_;
    std::size_t placed_ = 0;

    // Of the village at hand.
    const Village* village_ = nullptr;
    EntityId community_;
    AgentId captain_;
    std::uint32_t people_ = 0;
    std::map<std::string_view, Alike> by_kind_;
};

} // namespace

Result<void> settle(World& world, const Plan& plan) {
    Settler settler{world, plan};
    for (const Village& village : plan.villages()) {
        if (auto peopled = settler.people(village); !peopled) return peopled;
    }
    for (const Village& village : plan.villages()) {
        if (auto settled = settler.settle(village); !settled) return settled;
    }
    return {};
}

} // namespace troupe::games::village
