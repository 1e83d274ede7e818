// Smart objects: their kinds, their coming and going, and saves.
#include "names.h"

#include <troupe/core/archive.h>
#include <troupe/core/describe.h>
#include <troupe/core/detail/growth.h>
#include <troupe/core/validate.h>
#include <troupe/society/objects.h>

namespace troupe::society {
namespace {

struct SavedDoor {
    std::string link;
    EntityId object;

    void fields(auto& f) {
        f("link", link);
        f("object", object);
    }
};

Result<void> check_kind(const KindDef& kind) {
    if (kind.behaviors.size() > max_behaviors || kind.places.size() > max_places)
        return Error{"it can have at most " + std::to_string(max_behaviors) + " behaviours and " +
                     std::to_string(max_places) + " places"};
    for (const BehaviorDef& behavior : kind.behaviors) {
        if (behavior.tree.empty() || behavior.tree.is_flow_graph() || behavior.capacity < 0)
            return Error{"its behaviour '" + behavior.name + "' needs a tree, and a capacity of 0 or more"};
    }
    for (const PlaceDef& place : kind.places) {
        if (auto valid = validate(place); !valid) return valid;
    }
    return check_names(std::span{kind.behaviors}, "behaviour");
}

} // namespace

Objects::Objects(std::vector<KindDef> kinds, const Relations& relations, std::pmr::memory_resource* memory)
    : kinds_(std::move(kinds)),
      relations_(&relations),
      slots_(memory),
      objects_(memory),
      areas_(memory),
      doors_(memory) {
    for (const KindDef& kind : kinds_) {
        Symbols& symbols = symbols_.emplace_back(Symbols{symbol_of(kind.name)});
        std::ranges::transform(kind.behaviors, symbols.behaviors.begin(), symbol_of, &BehaviorDef::name);
    }
    lanes_.reserve(max_claims);
    while (lanes_.size() < max_claims) lanes_.emplace_back(memory);
}

Objects::~Objects() = default;

Result<void> Objects::check(std::span<const KindDef> kinds) {
    for (const KindDef& kind : kinds) {
        if (const auto sound = check_kind(kind); !sound)
            return Error{"the kind '" + kind.name + "': " + sound.error().cause()};
    }
    return check_names(kinds, "kind");
}

Result<void> Objects::check(const ObjectDef& def) const {
    if (auto valid = validate(def); !valid) return valid;
    const KindDef* const kind = find_kind(symbol_of(def.kind));
    if (kind == nullptr) return unknown(def.kind, std::span{kinds_}, "kind");
    if (def.link.empty()) return {};
    if (door_on(def.link)) return Error{"the link '" + def.link + "' has a door already"};
    if (std::ranges::count(kind->behaviors, crossing, &BehaviorDef::name) == 0)
        return Error{"the kind of a door needs the behaviour 'cross'"};
    return {};
}

void Objects::replace_behavior(const brain::Tree& old, const brain::Tree& edited) {
    for (KindDef& kind : kinds_) {
        for (BehaviorDef& behavior : kind.behaviors) {
            if (behavior.tree.program() == old.program()) behavior.tree = edited;
        }
    }
}

void Objects::add(EntityId id, const ObjectDef& def) {
    slots_.add(id);
    make_room_sparingly(objects_);
    objects_.push_back({symbol_of(def.kind), def.position, normalized(flat(def.facing), {0, 1}), def.radius});
    if (!def.link.empty()) doors_.emplace(def.link, id);
    note_area(id);
}

bool Objects::is_door(const Object& object) const { return behavior(object, symbol_of(crossing)) != nullptr; }

void Objects::note_area(EntityId id) {
    // A door's radius is its width.
    if (const Object& object = *find(id); object.radius > 0 && !is_door(object))
        areas_.insert(std::ranges::lower_bound(areas_, id), id);
}

void Objects::remove(EntityId id) {
    if (!slots_.contains(id)) return;
    const Object& object = *find(id);
    if (object.radius > 0) std::erase(areas_, id);
    if (is_door(object)) std::erase_if(doors_, [&](const auto& door) { return door.second == id; });
    remove_slot(slots_.remove(id), objects_);
}

const Object* Objects::find(EntityId id) const {
    const std::uint32_t slot = slots_.find(id);
    return slot != SlotMap::none ? &objects_[slot] : nullptr;
}

const KindDef* Objects::find_kind(Symbol name) const {
    const auto found = std::ranges::find(symbols_, name, &Symbols::kind);
    return found != symbols_.end() ? &kinds_[found - symbols_.begin()] : nullptr;
}

const KindDef& Objects::kind_of(const Object& object) const { return *find_kind(object.kind); }

const BehaviorDef* Objects::behavior(const Object& object, Symbol name) const {
    const KindDef& kind = kind_of(object);
    const auto& names = symbols_[&kind - kinds_.data()].behaviors;
    const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    return place < kind.behaviors.size() ? &kind.behaviors[place] : nullptr;
}

EntityId Objects::door_on(std::string_view link) const {
    const auto found = doors_.find(link);
    return found != doors_.end() ? found->second : EntityId{};
}

void Objects::describe(EntityId id, Describer& describer) const {
    const Object* const object = find(id);
    if (object == nullptr) return;
    const KindDef& kind = kind_of(*object);
    describer("kind", kind.name);
    describer("position", object->position);
    describer("radius", object->radius);
    describer("free_places", kind.places.size() - static_cast<std::size_t>(std::popcount(object->taken_places)));
    if (is_door(*object)) describer("is_open", object->openers > 0);
    describer.group("users", [&] {
        for (std::size_t i = 0; i < kind.behaviors.size(); ++i) describer.add(kind.behaviors[i].name, object->users[i]);
    });
}

void Objects::save(Writer& writer) const {
    slots_.save(writer);
    writer("objects", objects_);
    auto door = doors_.begin();
    writer.groups("doors", doors_.size(), [&](std::size_t) {
        writer("link", door->first);
        writer("object", door++->second);
    });
    writer.groups("lanes", lanes_.size(), [&](std::size_t number) { lanes_[number].save(writer); });
}

std::vector<brain::Restart> Objects::load(Reader& reader, const Entities& entities,
                                          std::span<const brain::Tree> known) {
    std::vector<SavedDoor> doors;
    slots_.load(reader, entities);
    reader("objects", objects_);
    reader("doors", doors);
    const auto is_sound = [](const Object& object) { return validate(object) && length(object.facing) < 2; };
    reader.require(objects_.size() == slots_.size() && std::ranges::all_of(objects_, is_sound),
                   "its smart objects are damaged");
    for (std::size_t slot = 0; slot < objects_.size() && !reader.failed(); ++slot) {
        if (find_kind(objects_[slot].kind) == nullptr)
            reader.require(false, "the kind of the object '" + std::string{entities.name(ids()[slot])} + "' is gone");
        else
            note_area(ids()[slot]);
    }
    for (const auto& [link, object] : doors) {
        if (reader.failed() || !reader.require(slots_.contains(object), "a door is no object")) break;
        // Its kind may have been edited into something else.
        if (is_door(*find(object))) doors_.emplace(link, object);
    }
    std::vector<brain::Restart> restarts;
    reader.groups("lanes", [&](std::size_t number) {
        if (reader.require(number < lanes_.size(), "its behaviours nest too deeply"))
            std::ranges::move(lanes_[number].load(reader, entities, known), std::back_inserter(restarts));
    });
    return restarts;
}

} // namespace troupe::society
