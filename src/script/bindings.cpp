#include "bindings.h"

#include "machine.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace troupe::script {
namespace {

using brain::Cell;
using brain::Name;
using brain::to_cell;
using brain::Type;
using Kind = Deed::Kind;

constexpr std::size_t longest_name = 1024;

Call& call_of(lua_State* state) { return Machine::of(state).call(); }

// An agent is a light userdata that holds its id, so that it compares by value and is no number.
static_assert(sizeof(void*) == sizeof(EntityId));

EntityId agent_at(lua_State* state, int index) {
    luaL_argexpected(state, lua_islightuserdata(state, index) || lua_isnoneornil(state, index), index, "agent");
    return std::bit_cast<EntityId>(lua_touserdata(state, index));
}

Name name_at(lua_State* state, int index) {
    std::size_t size = 0;
    const char* const text = luaL_checklstring(state, index, &size);
    if (size > longest_name)
        raise(state, fmt::format("a text that leaves a script can be at most {} bytes long", longest_name));
    Machine::of(state).spend(20);
    return call_of(state).context.keep({text, size});
}

float float_of(double number) {
    return std::abs(number) <= std::numeric_limits<float>::max() ? static_cast<float>(number) : infinity;
}

float amount_at(lua_State* state, int index, float fallback) {
    const double amount = luaL_optnumber(state, index, fallback);
    luaL_argcheck(state, amount >= 0, index, "must be 0 or more");
    return float_of(amount);
}

int push(lua_State* state, const Cell& cell) {
    switch (cell.type) {
    case Type::unset: lua_pushnil(state); break;
    case Type::boolean: lua_pushboolean(state, cell.as<bool>() ? 1 : 0); break;
    case Type::integer: lua_pushinteger(state, cell.as<std::int64_t>()); break;
    case Type::number: lua_pushnumber(state, cell.as<float>()); break;
    case Type::name: lua_pushstring(state, cell.as<Name>().c_str()); break;
    case Type::agent: lua_pushlightuserdata(state, cell.as<void*>()); break;
    case Type::vector:
        lua_getfield(state, LUA_REGISTRYINDEX, vector_maker);
        for (const float part : cell.as<std::array<float, 3>>()) lua_pushnumber(state, part);
        lua_call(state, 3, 1);
        break;
    }
    return 1;
}

int push_numbers(lua_State* state, std::initializer_list<double> numbers) {
    for (const double number : numbers) lua_pushnumber(state, number);
    return static_cast<int>(numbers.size());
}

int queue(lua_State* state, const Deed& deed) {
    if (!call_of(state).add(deed))
        raise(state, fmt::format("a script can do at most {} things in one call", max_deeds));
    return 0;
}

const Slot& slot_named(lua_State* state, std::string_view name) {
    const Call& call = call_of(state);
    if (const Slot* slot = call.find(name)) return *slot;
    std::vector<std::string_view> known;
    known.reserve(call.surface.slots.size());
    for (const Slot& slot : call.surface.slots) known.emplace_back(slot.name);
    raise(state,
          fmt::format("this node has no port, state or key '{}'{}", name.substr(0, 60), did_you_mean(name, known)));
}

/// The value, and whether the name is instead the start of others.
int read(lua_State* state) {
    const Call& call = call_of(state);
    const std::string_view name = luaL_checkstring(state, 1);
    const auto is_its_field = [&](const Slot& slot) {
        return slot.name.starts_with(name) && slot.name[name.size()] == '.';
    };
    if (call.find(name) == nullptr && std::ranges::any_of(call.surface.slots, is_its_field))
        return push(state, {}) + push(state, to_cell(true));
    const Slot& slot = slot_named(state, name);
    Cell cell = call.read(slot);
    // So that a time or a speed computes alike whether the tree spelt it 2 or 2.5.
    if (cell.type == Type::integer && slot.is_number) cell = to_cell(static_cast<float>(cell.as<std::int64_t>()));
    return push(state, cell);
}

int write(lua_State* state) {
    const Slot& slot = slot_named(state, luaL_checkstring(state, 1));
    if (!slot.is_writable) raise(state, fmt::format("the port '{}' is an input, and cannot be set", slot.name));
    const Cell value = cell_at(state, 2);
    const std::optional<Cell> fitted = call_of(state).context.fit(slot.port, value);
    if (!fitted) raise(state, fmt::format("the key for '{}' cannot hold '{}'", slot.name, to_value(value).text()));
    return queue(state, {.slot = &slot, .value = *fitted});
}

/// Nil with no world.
template <class Read>
int ask_actor(lua_State* state, Read read_from) {
    const nodes::Actor* const actor = nodes::Actor::of(call_of(state).context);
    return push(state, actor != nullptr ? read_from(*actor) : Cell{});
}

int where(lua_State* state) {
    const brain::Place place =
        lua_istable(state, 1) ? brain::Place{.point = vector_at(state, 1)} : brain::Place{.agent = agent_at(state, 1)};
    return ask_actor(state, [&](const nodes::Actor& actor) {
        const std::optional<Vec3> point = lua_isnoneornil(state, 1) ? std::nullopt : actor.whereabouts(place);
        return point ? to_cell(*point) : Cell{};
    });
}

int can_see(lua_State* state) {
    return ask_actor(state, [&](const nodes::Actor& actor) {
        const sense::Contact* const contact = actor.contact(agent_at(state, 1));
        return to_cell(contact != nullptr && contact->visible);
    });
}

int move_result(lua_State* state) {
    const Call& call = call_of(state);
    const nodes::Actor* const actor = nodes::Actor::of(call.context);
    if (actor == nullptr) return push(state, to_cell(Name{"failure"}));
    const bool is_under_way = call.has_set_off() || (has_goal(actor->move_status()) && !actor->is_stuck());
    const bool has_arrived = actor->move_status() == motion::MoveStatus::arrived;
    return push(state, to_cell(is_under_way ? Name{"running"} : has_arrived ? Name{"success"} : Name{"failure"}));
}

int broadcast(lua_State* state) {
    const auto names = enum_names(nodes::Audience{});
    const auto* const audience = std::ranges::find(names, std::string_view{luaL_checkstring(state, 1)});
    luaL_argcheck(state, audience != names.end(), 1, "must be friends, faction, enemies, all or level");
    return queue(state, {.kind = Kind::broadcast,
                         .text = name_at(state, 2),
                         .value = cell_at(state, 3),
                         .amount = amount_at(state, 4, infinity),
                         .audience = static_cast<nodes::Audience>(audience - names.begin())});
}

int tell_host(lua_State* state) {
    return queue(state, {.kind = Kind::tell_host,
                         .text = name_at(state, 1),
                         .value = to_cell(lua_isnoneornil(state, 2) ? Name{} : name_at(state, 2))});
}

int unit_vector_of(lua_State* state) {
    const double angle = std::fmod(luaL_checknumber(state, 1), 2 * std::numbers::pi);
    if (std::isnan(angle)) return push_numbers(state, {angle, angle});
    const Vec2 unit = unit_vector(static_cast<float>(angle));
    return push_numbers(state, {unit.x, unit.z});
}

int since(lua_State* state) {
    const Clock& clock = call_of(state).context.clock();
    return push_numbers(state, {(static_cast<double>(clock.now) - luaL_checknumber(state, 1)) / clock.tick_rate});
}

using L = lua_State;
using nodes::Actor;

// clang-format off
constexpr auto agent_functions = std::to_array<luaL_Reg>({
    {"id", [](L* s) { return push(s, to_cell(call_of(s).context.self())); }},
    {"position", [](L* s) { return ask_actor(s, [](const Actor& a) { return to_cell(a.pose().position); }); }},
    {"facing", [](L* s) { return ask_actor(s, [](const Actor& a) { return to_cell(a.pose().facing); }); }},
    {"velocity", [](L* s) { return ask_actor(s, [](const Actor& a) { return to_cell(a.pose().velocity); }); }},
    {"target", [](L* s) {
        return ask_actor(s, [](const Actor& a) { return a.attended() != nullptr ? to_cell(a.attended()->target) : Cell{}; }); }},
    {"where", where},
    {"can_see", can_see},
    {"move_to", [](L* s) {
        return queue(s, {.kind = Kind::move, .value = to_cell(vector_at(s, 1)), .amount = amount_at(s, 2, infinity)}); }},
    {"move_result", move_result},
    {"stop", [](L* s) { return queue(s, {.kind = Kind::stop}); }},
    {"face", [](L* s) { return queue(s, {.kind = Kind::face, .value = to_cell(lua_isnoneornil(s, 1) ? Vec3{} : vector_at(s, 1))}); }},
    {"make_noise", [](L* s) { return queue(s, {.kind = Kind::noise, .amount = std::min(amount_at(s, 1, 10), 1e4f)}); }},
    {"set_state", [](L* s) { return queue(s, {.kind = Kind::state, .text = name_at(s, 1)}); }},
    {"send", [](L* s) {
        return queue(s, {.kind = Kind::send, .text = name_at(s, 2), .value = cell_at(s, 3), .other = agent_at(s, 1)}); }},
    {"broadcast", broadcast},
    {"tell_host", tell_host},
    {nullptr, nullptr},
});

constexpr auto prelude_functions = std::to_array<luaL_Reg>({
    {"read", read},
    {"write", write},
    {"log", [](L* s) { return queue(s, {.kind = Kind::log, .text = name_at(s, 1)}); }},
    {"is_for_host", [](L* s) {
        return push(s, to_cell(std::ranges::count(call_of(s).surface.host_methods, std::string_view{luaL_checkstring(s, 1)}) > 0)); }},
    {"now", [](L* s) { return push_numbers(s, {call_of(s).context.clock().seconds(call_of(s).context.now())}); }},
    {"dt", [](L* s) { return push_numbers(s, {call_of(s).context.clock().seconds(1)}); }},
    {"stamp", [](L* s) { return push(s, to_cell(call_of(s).context.now())); }},
    {"since", since},
    {"random", [](L* s) { return push_numbers(s, {static_cast<double>(call_of(s).random.next() >> 11U) * 0x1p-53}); }},
    {"unit_vector", unit_vector_of},
    {"agent_number", [](L* s) { return push(s, to_cell(std::uint64_t{agent_at(s, 1).index} << 32U | agent_at(s, 1).generation)); }},
    {"spend", [](L* s) { Machine::of(s).spend(luaL_checknumber(s, 1)); return 0; }},
    {"unmetered", [](L* s) { Machine::of(s).call_unmetered(); return 0; }},
    {nullptr, nullptr},
});
// clang-format on

} // namespace

void raise(lua_State* state, const std::string& cause) {
    lua_pushlstring(state, cause.data(), cause.size());
    lua_error(state);
    std::abort(); // Lua does not declare that lua_error() never returns.
}

Vec3 vector_at(lua_State* state, int index) {
    index = lua_absindex(state, index);
    const auto part = [&](const char* axis) {
        if (!lua_istable(state, index) || lua_getfield(state, index, axis) != LUA_TNUMBER)
            raise(state,
                  fmt::format("a vector with x, y and z is needed here, not this {}", luaL_typename(state, index)));
        const float value = float_of(lua_tonumber(state, -1));
        lua_pop(state, 1);
        if (!std::isfinite(value)) raise(state, "a vector that leaves a script must be finite");
        return value;
    };
    return {part("x"), part("y"), part("z")};
}

Cell cell_at(lua_State* state, int index) {
    switch (lua_type(state, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return {};
    case LUA_TBOOLEAN: return to_cell(lua_toboolean(state, index) != 0);
    case LUA_TSTRING: return to_cell(name_at(state, index));
    case LUA_TLIGHTUSERDATA: return to_cell(agent_at(state, index));
    case LUA_TNUMBER: break;
    default: return to_cell(vector_at(state, index));
    }
    if (lua_isinteger(state, index) != 0) return to_cell(lua_tointeger(state, index));
    const Cell number = to_cell(float_of(lua_tonumber(state, index)));
    if (number.type == Type::unset) raise(state, "a number that leaves a script must be finite");
    return number;
}

void push_bindings(lua_State* state) {
    lua_newtable(state);
    luaL_setfuncs(state, prelude_functions.data(), 0);
    lua_newtable(state);
    luaL_setfuncs(state, agent_functions.data(), 0);
    lua_setfield(state, -2, "agent");
}

} // namespace troupe::script
