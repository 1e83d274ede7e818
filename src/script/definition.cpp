#include "definition.h"

#include "bindings.h"
#include "tactical_points.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::script {
namespace {

using namespace brain;
using Names = std::vector<std::string_view>;

constexpr std::size_t max_fields = 64;

Names functions_of(std::string_view kind) {
    if (kind == "condition") return {"check"};
    if (kind == "service") return {"update", "start", "halt", "pause", "resume"};
    return {"tick", "start", "halt", "leave", "pause", "resume"};
}

class DefinitionReader {
public:
    DefinitionReader(lua_State* state, Definition& into, Report& report)
        : state_(state), into_(into), report_(report) {}

    /// From the table on top of the stack.
    void read_body() {
        Names known = functions_of(into_.kind);
        const std::string_view main = known.front();
        const std::size_t function_count = known.size();
        known.insert(known.end(), {"ports", "help"});
        if (into_.kind != "condition")
            known.insert(known.end(), {"state", into_.kind == "action" ? "exit_timeout" : "interval"});
        for_each_field([&](const std::string& name) {
            const auto place = static_cast<std::size_t>(std::ranges::find(known, name) - known.begin());
            if (place == known.size())
                return error(fmt::format("there is no field '{}'{}", name, did_you_mean(name, known)));
            if (place >= function_count) return read_setting(name);
            if (!lua_isfunction(state_, -1)) error(fmt::format("'{}' must be a function", name));
            into_.functions.insert(name);
        });
        if (!into_.functions.contains(main)) error(fmt::format("the function '{}' is missing", main));
        for (const StateField& field : into_.state) {
            if (std::ranges::count(into_.ports, field.name, &PortInfo::name) > 0)
                error(fmt::format("'{}' is both a port and a part of the state", field.name));
        }
    }

private:
    void error(const std::string& cause) const {
        report_.error(into_.place.file, into_.place.line,
                      fmt::format("in the {} '{}': {}", into_.kind, into_.name, cause));
    }

    /// Of the table on top, in the order of their names, with each value on top. A text in a list is a field that is
    /// nil.
    void for_each_field(FunctionRef<void(const std::string&)> visit) {
        std::set<std::string> names;
        for (lua_pushnil(state_); lua_next(state_, -2) != 0; lua_pop(state_, 1)) {
            const int named = lua_type(state_, -2) == LUA_TSTRING ? -2 : -1;
            if (lua_type(state_, named) == LUA_TSTRING) {
                names.insert(lua_tostring(state_, named));
            } else {
                error("every field needs a name");
            }
        }
        if (names.size() > max_fields) return error(fmt::format("a table can have at most {} fields", max_fields));
        for (const std::string& name : names) {
            lua_getfield(state_, -1, name.c_str());
            visit(name);
            lua_pop(state_, 1);
        }
    }

    Value top_value() const {
        switch (lua_type(state_, -1)) {
        case LUA_TNIL: return {};
        case LUA_TSTRING: return lua_tostring(state_, -1);
        default: return to_value(cell_at(state_, -1));
        }
    }

    Value field(const char* name) const {
        lua_getfield(state_, -1, name);
        Value value = top_value();
        lua_pop(state_, 1);
        return value;
    }

    void read_setting(const std::string& name) {
        if (name == "help") {
            into_.help = top_value().text();
        } else if (name == "interval" || name == "exit_timeout") {
            const double seconds = lua_type(state_, -1) == LUA_TNUMBER ? lua_tonumber(state_, -1) : -1;
            if (!(seconds >= 0 && seconds <= 1e9))
                return error(fmt::format("'{}' is a number of seconds, from 0", name));
            (name == "interval" ? into_.interval : into_.exit_timeout) = static_cast<float>(seconds);
        } else if (!lua_istable(state_, -1)) {
            error(fmt::format("'{}' must be a table", name));
        } else if (name == "state") {
            for_each_field([&](const std::string& part) { into_.state.push_back({part, top_value()}); });
        } else {
            for_each_field([&](const std::string& port) { read_port(port); });
        }
    }

    TypeSet types_named(const std::string& name, bool is_output) const {
        const Names known{"any", "bool", "integer", "number", "vector", "agent", "name", "place"};
        const auto place = std::ranges::find(known, name) - known.begin();
        if (name == "place") return {Type::vector, Type::agent};
        if (name == (is_output ? "integer" : "number")) return {Type::integer, Type::number};
        if (place == std::ssize(known))
            error(fmt::format("no port can be of the type '{}'{}", name, did_you_mean(name, known)));
        return place == 0 || place == std::ssize(known) ? TypeSet::any() : TypeSet{static_cast<Type>(place)};
    }

    void read_port(const std::string& name) {
        PortInfo& port = into_.ports.emplace_back(PortInfo{.name = name, .direction = Direction::in});
        if (name == "name" || name == "ID")
            error(fmt::format("no port can be called '{}', which every node has", name));
        const Value direction = lua_istable(state_, -1) ? field("direction") : Value{};
        port.default_value = direction.is_set() ? field("default") : top_value();
        const Type given = port.default_value.type() == Type::integer ? Type::number : port.default_value.type();
        const std::string kind = direction.is_set()     ? field("kind").text()
                                 : given == Type::unset ? "any"
                                                        : std::string{name_of(given)};
        if (direction == Value{"out"}) port.direction = Direction::out;
        port.types = types_named(kind, port.direction == Direction::out);
        port.required = port.direction == Direction::in && !port.default_value.is_set() &&
                        !(direction.is_set() && field("is_optional").is_set());
        if (port.default_value.is_set() && !port.types.has(port.default_value.type()))
            error(fmt::format("the default of the port '{}' is not of the type {}", name, kind));
    }

    lua_State* state_;
    Definition& into_;
    Report& report_;
};

} // namespace

std::vector<Definition> read_definitions(lua_State* state, int known, const std::string& file, Report& report) {
    std::vector<Definition> definitions;
    const int list = lua_gettop(state);
    for (int number = known + 1; lua_geti(state, list, number) == LUA_TTABLE; ++number) {
        for (const char* field : {"kind", "name", "line", "body"}) lua_getfield(state, list + 1, field);
        Definition& definition =
            definitions.emplace_back(Definition{.number = number,
                                                .kind = lua_tostring(state, -4),
                                                .name = lua_tostring(state, -3),
                                                .place = {file, static_cast<int>(lua_tointeger(state, -2))}});
        if (definition.kind == "query") {
            definition.query = read_tactical_query(state, definition.place, report);
        } else {
            DefinitionReader{state, definition, report}.read_body();
        }
        lua_settop(state, list);
    }
    return definitions;
}

} // namespace troupe::script
