// Smart objects: handing out places, and taking them back.
#include <troupe/society/objects.h>

#include <bit>

namespace troupe::society {
namespace {

constexpr int deepest_nesting = 16;
constexpr std::array inwards{Way{symbol_of(inside), true}};

Spot spot_at(const Object& object, const PlaceDef& place) {
    const Vec2 offset = right_of(object.facing) * place.offset.x + object.facing * place.offset.z;
    return {object.position + lift(offset, place.offset.y),
            lift(rotated(object.facing, unit_vector(radians(place.turn))))};
}

} // namespace

bool Objects::is_free(EntityId id, Symbol behavior) const {
    const Object* const object = find(id);
    const BehaviorDef* const def = object != nullptr ? this->behavior(*object, behavior) : nullptr;
    if (def == nullptr) return false;
    const KindDef& kind = kind_of(*object);
    return (def->capacity == 0 || std::cmp_less(object->users[def - kind.behaviors.data()], def->capacity)) &&
           (kind.places.empty() || std::cmp_less(std::popcount(object->taken_places), kind.places.size()));
}

EntityId Objects::choose(EntityId asked, Symbol behavior, Vec3 user) const {
    EntityId best;
    float least = infinity;
    bool is_offered = false;
    const auto consider = [&](EntityId id) {
        const Object* const object = find(id);
        if (object == nullptr || this->behavior(*object, behavior) == nullptr) return false;
        is_offered = true;
        if (const float metres = distance(object->position, user); metres < least && is_free(id, behavior)) {
            least = metres;
            best = id;
        }
        return static_cast<bool>(best);
    };
    for (int level = 0; asked && !is_offered && level < deepest_nesting; ++level) {
        consider(asked);
        if (!is_offered)
            relations_->search(asked, inwards, deepest_nesting,
                               [&](EntityId id, const Relation&) { return consider(id); });
        asked = relations_->target(asked, symbol_of(inside));
    }
    return best;
}

EntityId Objects::area_at(Vec3 point) const {
    EntityId smallest;
    float least = infinity;
    for (const EntityId id : areas_) {
        const Object& area = *find(id);
        if (area.radius >= least || distance(area.position, point) >= area.radius) continue;
        least = area.radius;
        smallest = id;
    }
    return smallest;
}

void Objects::count(const Claim& claim, bool is_in) {
    if (!slots_.contains(claim.object)) return;
    Object& object = objects_[slots_.find(claim.object)];
    const std::uint32_t change = is_in ? 1 : ~0U;
    object.users[behavior(object, claim.behavior) - kind_of(object).behaviors.data()] += change;
    if (claim.is_opening) object.openers += change;
    if (claim.place != Claim::no_place) object.taken_places ^= 1U << claim.place;
}

void Objects::grant(Claim& claim, std::size_t lane, EntityId user, Vec3 from, const brain::Value& value) {
    const Object& object = *find(claim.object);
    const std::vector<PlaceDef>& places = kind_of(object).places;
    float least = infinity;
    for (std::size_t place = 0; place < places.size(); ++place) {
        const float metres = distance(spot_at(object, places[place]).position, from);
        if ((object.taken_places >> place & 1U) != 0 || metres >= least) continue;
        least = metres;
        claim.place = static_cast<std::uint8_t>(place);
    }
    claim.phase = Claim::Phase::granted;
    claim.is_counted = true;
    count(claim, true);

    const brain::Tree& tree = behavior(object, claim.behavior)->tree;
    lanes_[lane].add(user, tree);
    // A key of another type is the tree's own.
    const auto give = [&](std::string_view key, const brain::Value& given) {
        if (tree.find_key(key) != nullptr) static_cast<void>(lanes_[lane].set(user, key, given));
    };
    const Spot spot = spot_of(claim);
    give("object", claim.object);
    give("spot", spot.position);
    give("facing", spot.facing);
    give("radius", object.radius);
    if (value.is_set()) give("value", value);
}

void Objects::open(Claim& claim) {
    if (claim.is_counted && slots_.contains(claim.object) && !std::exchange(claim.is_opening, true))
        ++objects_[slots_.find(claim.object)].openers;
}

void Objects::release(Claim& claim) {
    if (claim.is_counted) count(claim, false);
    claim = {};
}

Spot Objects::spot_of(const Claim& claim) const {
    const Object& object = *find(claim.object);
    return spot_at(object, claim.place != Claim::no_place ? kind_of(object).places[claim.place] : PlaceDef{});
}

void Objects::count_again(Claim& claim) {
    const Object* const object = find(claim.object);
    if (!claim.is_counted || object == nullptr) return;
    const bool has_place = claim.place == Claim::no_place || (claim.place < kind_of(*object).places.size() &&
                                                              (object->taken_places >> claim.place & 1U) == 0);
    claim.is_counted = has_place && behavior(*object, claim.behavior) != nullptr;
    claim.is_counted ? count(claim, true) : static_cast<void>(claim.phase = Claim::Phase::revoked);
}

} // namespace troupe::society
