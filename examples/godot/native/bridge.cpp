// The C API as the methods of a script class. A method that fails returns null or false, and error() tells why.
#include "engine.h"

#include <array>
#include <map>
#include <memory>

namespace bridge {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

struct Instance {
    Owned<TroupeWorld> world{nullptr, troupe_world_destroy};
    std::map<std::string, Owned<TroupeTree>> trees;
};

Instance* create_instance() { return new Instance; }
void destroy_instance(Instance* instance) { delete instance; }

namespace {

const char* text(const Any& value) { return std::get<std::string>(value).c_str(); }
std::int64_t integer(const Any& value) { return std::get<std::int64_t>(value); }
TroupeId id(const Any& value) { return static_cast<TroupeId>(integer(value)); }
TroupeVec3 point(const Any& value) { return std::get<TroupeVec3>(value); }
float number(const Any& value) {
    const auto* const real = std::get_if<double>(&value);
    return real != nullptr ? static_cast<float>(*real) : static_cast<float>(integer(value));
}
Any from_id(TroupeId agent) { return static_cast<std::int64_t>(agent); }

TroupeValue to_value(const Any& any) {
    TroupeValue value{};
    if (const auto* const flag = std::get_if<bool>(&any)) {
        value.type = TROUPE_BOOL;
        value.integer = *flag ? 1 : 0;
    } else if (std::holds_alternative<std::int64_t>(any)) {
        value.type = TROUPE_INTEGER;
        value.integer = integer(any);
    } else if (std::holds_alternative<double>(any)) {
        value.type = TROUPE_NUMBER;
        value.number = number(any);
    } else if (std::holds_alternative<TroupeVec3>(any)) {
        value.type = TROUPE_VECTOR;
        value.vector = point(any);
    } else if (const auto* const wrapped = std::get_if<List>(&any)) { // An agent's id comes as a list of one.
        value.type = TROUPE_AGENT;
        value.agent = id(wrapped->at(0));
    } else if (!std::holds_alternative<std::monostate>(any)) {
        value.type = TROUPE_NAME;
        value.name = text(any);
    }
    return value;
}

Any from_value(const TroupeValue& value) {
    switch (value.type) {
    case TROUPE_BOOL: return value.integer != 0;
    case TROUPE_INTEGER: return value.integer;
    case TROUPE_NUMBER: return double{value.number};
    case TROUPE_VECTOR: return value.vector;
    case TROUPE_AGENT: return List{from_id(value.agent)};
    case TROUPE_NAME: return std::string{value.name};
    default: return {};
    }
}

/// Takes the triangles, the bake's settings, the tick rate and the world's settings.
Any create(Instance& self, const List& given) {
    const auto& corners = std::get<Points>(given.at(0));
    const Owned<TroupeNavMesh> mesh{troupe_navmesh_bake(corners.data(), corners.size(), nullptr, 0, text(given.at(1))),
                                    troupe_navmesh_destroy};
    if (!mesh) return false;
    TroupeWorldDef def = troupe_default_world_def();
    def.navmesh = mesh.get();
    def.tick_rate = static_cast<std::int32_t>(integer(given.at(2)));
    def.settings = text(given.at(3));
    self.world.reset(troupe_world_create(&def));
    return self.world != nullptr;
}

/// Takes a name, a faction, a behaviour's file and its XML, a position, a facing, a route and settings.
Any spawn(Instance& self, const List& given) {
    TroupeAgentDef def = troupe_default_agent_def();
    def.name = text(given.at(0));
    def.faction = text(given.at(1));
    if (const char* const file = text(given.at(2)); *file != 0) {
        auto& tree = self.trees.try_emplace(file, nullptr, troupe_tree_destroy).first->second;
        if (!tree) tree.reset(troupe_tree_compile(text(given.at(3)), file, nullptr));
        if (!tree) return {};
        def.behavior = tree.get();
    }
    def.position = point(given.at(4));
    def.facing = point(given.at(5));
    const auto& route = std::get<Points>(given.at(6));
    def.route = route.data();
    def.route_length = route.size();
    def.settings = text(given.at(7));
    def.flags = TROUPE_HOST_DRIVEN;
    const TroupeId agent = troupe_agent_spawn(self.world.get(), &def);
    return agent != 0 ? from_id(agent) : Any{};
}

/// Takes the answers to open_rays(). Returns each event as its type's name and its other members.
Any step(Instance& self, const List& given) {
    std::vector<float> fractions;
    for (const Any& fraction : std::get<List>(given.at(0))) fractions.push_back(number(fraction));
    TroupeWorld* const world = self.world.get();
    if (troupe_world_answer_rays(world, fractions.data(), fractions.size()) == 0 || troupe_world_step(world) == 0)
        return {};
    const TroupeEvent* events = nullptr;
    const std::size_t count = troupe_world_events(world, &events);
    List list;
    for (const TroupeEvent& event : std::span{events, count}) {
        list.emplace_back(List{std::string{troupe_event_name(event.type)}, from_id(event.agent), from_id(event.other),
                               std::string{event.name}, std::string{event.text}, event.position});
    }
    return list;
}

/// The two ends of each.
Any open_rays(Instance& self, const List& /*given*/) {
    const TroupeRay* rays = nullptr;
    const std::size_t count = troupe_world_open_rays(self.world.get(), &rays);
    Points ends;
    for (const TroupeRay& ray : std::span{rays, count}) ends.insert(ends.end(), {ray.from, ray.to});
    return ends;
}

/// The two ends of each, and their colours.
Any lines(Instance& self, const List& given) {
    const TroupeLine* drawn = nullptr;
    const std::size_t count =
        troupe_world_draw(self.world.get(), static_cast<std::uint32_t>(integer(given.at(0))), &drawn);
    Points ends;
    List colours;
    for (const TroupeLine& line : std::span{drawn, count}) {
        ends.insert(ends.end(), {line.from, line.to});
        colours.emplace_back(std::int64_t{line.colour});
    }
    return List{ends, colours};
}

/// The velocity that an agent wants, and its facing.
Any steering(Instance& self, const List& given) {
    TroupeAgentView view;
    if (troupe_agent_view(self.world.get(), id(given.at(0)), &view) == 0) return {};
    return List{view.desired_velocity, view.facing};
}

/// A list of the one value, which can be null.
Any get_key(Instance& self, const List& given) {
    TroupeValue value;
    if (troupe_agent_get_key(self.world.get(), id(given.at(0)), text(given.at(1)), &value) == 0) return {};
    return List{from_value(value)};
}

Any has_agent(Instance& self, const List& given) { return troupe_agent_find(self.world.get(), text(given.at(0))) != 0; }

template <auto Function>
Any pass_value(Instance& self, const List& given) {
    const TroupeValue value = to_value(given.at(2));
    return Function(self.world.get(), id(given.at(0)), text(given.at(1)), &value) != 0;
}

Any put_obstacle(Instance& self, const List& given) {
    const auto& corners = std::get<Points>(given.at(1));
    return troupe_world_put_obstacle(self.world.get(), text(given.at(0)), corners.data(), corners.size()) != 0;
}

Any error(Instance& /*self*/, const List& /*given*/) { return std::string{troupe_error()}; }

Any despawn(Instance& self, const List& given) { return troupe_agent_despawn(self.world.get(), id(given.at(0))) != 0; }

Any report(Instance& self, const List& given) {
    return troupe_agent_report(self.world.get(), id(given.at(0)), point(given.at(1)), point(given.at(2))) != 0;
}

Any move_to(Instance& self, const List& given) {
    return troupe_agent_move_to(self.world.get(), id(given.at(0)), point(given.at(1))) != 0;
}

Any make_noise(Instance& self, const List& given) {
    return troupe_world_make_noise(self.world.get(), point(given.at(1)), number(given.at(2)), id(given.at(0))) != 0;
}

} // namespace

std::span<const Method> methods() {
    static constexpr std::array all{Method{"error", error},
                                    Method{"create", create},
                                    Method{"step", step},
                                    Method{"open_rays", open_rays},
                                    Method{"lines", lines},
                                    Method{"put_obstacle", put_obstacle},
                                    Method{"spawn", spawn},
                                    Method{"despawn", despawn},
                                    Method{"has_agent", has_agent},
                                    Method{"steering", steering},
                                    Method{"report", report},
                                    Method{"move_to", move_to},
                                    Method{"make_noise", make_noise},
                                    Method{"get_key", get_key},
                                    Method{"set_key", pass_value<troupe_agent_set_key>},
                                    Method{"send", pass_value<troupe_agent_send_message>}};
    return all;
}

} // namespace bridge
