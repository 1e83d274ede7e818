#include "living.h"

#include "casting.h"

#include <troupe/brain/compile.h>
#include <troupe/core/text.h>

#include <fmt/core.h>

#include <map>

namespace troupe::scenario {
namespace {

struct StatedBehavior {
    Stated<std::string> file{};
    int capacity = 0;

    void fields(auto& f) {
        f("file", file, Required{});
        f("capacity", capacity, Range{0, 1'000'000});
    }
};

struct StatedTarget {
    TemplateRelation& relation;

    void fields(auto& f) {
        f("to", relation.to, Required{});
        f("value", relation.value, Range{-1e30f, 1e30f});
    }
};

/// Each file is compiled once.
class Shelf {
public:
    Shelf(const brain::Registry& nodes, Problems& problems) : nodes_(&nodes), problems_(&problems) {}

    brain::Tree tree(const Stated<std::string>& file) {
        const auto [entry, is_new] = trees_.try_emplace(file.value);
        const auto path = is_new ? find_file(file, *problems_) : std::nullopt;
        if (!path) return entry->second;
        const auto tree = brain::compile_file(*path, *nodes_, &problems_->report());
        tree ? static_cast<void>(entry->second = *tree) : problems_->report().add(tree.error());
        return entry->second;
    }

private:
    const brain::Registry* nodes_;
    Problems* problems_;
    std::map<std::string, brain::Tree> trees_;
};

society::KindDef kind_of(const StatedKind& stated, Shelf& shelf, Problems& problems) {
    society::KindDef kind{.name = stated.name, .places = stated.places};
    for (const Node& node : stated.behaviors.children) {
        StatedBehavior behavior;
        const ValueReader reader{node, node.key, problems};
        const bool is_read = node.kind == Node::Kind::table ? reader.read(behavior) : reader.read(behavior.file);
        const brain::Tree tree = is_read && !behavior.file.value.empty() ? shelf.tree(behavior.file) : brain::Tree{};
        if (tree) kind.behaviors.push_back({node.key, tree, behavior.capacity});
    }
    return kind;
}

void check_activities(const Stated<society::RoutineDef>& routine, std::span<const Stated<StatedKind>> kinds,
                      Problems& problems) {
    std::vector<std::string_view> offered;
    for (const auto& kind : kinds)
        std::ranges::transform(kind.value.behaviors.children, std::back_inserter(offered), &Node::key);
    // Without smart objects, the agents' own trees must be what tells activities apart.
    for (const society::Appointment& one :
         kinds.empty() ? std::span<const society::Appointment>{} : routine.value.day) {
        if (one.place.empty() || std::ranges::count(offered, one.activity) > 0) continue;
        problems.warning(routine.origin, fmt::format("no kind has the behaviour '{}'{}", one.activity,
                                                     did_you_mean(one.activity, offered)));
    }
}

} // namespace

society::Customs Living::customs(const brain::Registry& nodes, Problems& problems) const {
    society::Customs all{.calendar = calendar};
    // One at a time, so that each mistake has its line.
    const auto add = [&](auto& list, auto def, const Origin& origin) {
        list.push_back(std::move(def));
        if (const Result<void> sound = society::check(all); !sound) {
            problems.error(origin, sound.error().cause());
            list.pop_back();
        }
    };
    Shelf shelf{nodes, problems};
    for (const auto& [kind, origin] : kinds) add(all.kinds, kind_of(kind, shelf, problems), origin);
    for (const auto& [deed, origin] : deeds) add(all.deeds, deed, origin);
    for (const auto& routine : routines) {
        add(all.routines, routine.value, routine.origin);
        check_activities(routine, kinds, problems);
    }
    return all;
}

void Living::place(const NavMesh& mesh, Problems& problems) {
    for (auto& [object, origin] : objects) {
        if (object.position.has_value() != object.def.link.empty())
            problems.error(origin, "an object has either a 'position' or, as a door, a 'link'");
        if (!object.position) continue;
        const std::optional<Vec3> point = object.position->point;
        const Marker* const marker = point ? nullptr : find_marker(mesh.markers(), *object.position, problems);
        object.def.position = marker != nullptr ? marker->position : point.value_or(Vec3{});
        if (marker != nullptr) object.def.facing = marker->facing;
        if (object.facing) object.def.facing = object.facing->vector;
        if ((point || marker != nullptr) && object.def.radius == 0 && !mesh.locate(object.def.position))
            problems.warning(origin, fmt::format("the object '{}' is out of reach from any ground", object.def.name));
    }
}

// Areas may come after what they hold, so those ties are made afterwards.
void Living::add_objects(World& world, Problems& problems) const {
    for (const auto& [object, origin] : objects) {
        society::ObjectDef def = object.def;
        def.inside.clear();
        if (const auto added = world.add_object(def); !added) problems.error(origin, added.error().cause());
    }
}

void Living::relate_objects(World& world, Problems& problems) const {
    for (const auto& [object, origin] : objects) {
        std::vector<Stated<TemplateRelation>> relations = read_relations(object.relations, problems);
        if (!object.def.inside.empty())
            relations.push_back({{std::string{society::inside}, object.def.inside}, origin});
        relate(world, world.find_entity(object.def.name), relations, problems);
    }
}

std::vector<Stated<TemplateRelation>> read_relations(const Node& table, Problems& problems) {
    std::vector<Stated<TemplateRelation>> all;
    for (const Node& node : table.children) {
        for (const Node& item : node.kind == Node::Kind::list ? std::span{node.children} : std::span{&node, 1}) {
            TemplateRelation relation{node.key};
            StatedTarget target{relation};
            const ValueReader reader{item, node.key, problems};
            if (item.kind == Node::Kind::table ? reader.read(target) : reader.read(relation.to))
                all.push_back({relation, item.origin});
        }
    }
    return all;
}

bool relate(World& world, EntityId from, std::span<const Stated<TemplateRelation>> relations, Problems& problems) {
    bool are_sound = true;
    for (const auto& [relation, origin] : relations) {
        if (world.relate(from, relation.name, world.find_entity(relation.to), relation.value)) continue;
        std::vector<std::string_view> known;
        for (const std::span<const EntityId> ids : {world.objects(), world.agents()})
            std::ranges::transform(ids, std::back_inserter(known), [&](EntityId id) { return world.name(id); });
        problems.error(origin, fmt::format("nothing is named '{}'{}", relation.to, did_you_mean(relation.to, known)));
        are_sound = false;
    }
    return are_sound;
}

} // namespace troupe::scenario
