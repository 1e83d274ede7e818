#include "machine.h"

#include "bindings.h"
#include "prelude.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <cstring>

namespace troupe::script {
namespace {

constexpr int steps_per_hook = 100;
constexpr std::size_t string_header = 2 * sizeof(void*) + 9; // With the zero at its end.
constexpr std::string_view snippet_name = "snippet";

void count_steps(lua_State* state, lua_Debug* /*where*/) { Machine::of(state).spend(steps_per_hook); }

/// Lua begins a message with `chunk:line: `. Takes that off, and returns the line, or 0.
int take_line(std::string& message) {
    const std::size_t colon = message.find(':');
    const std::size_t end = message.find(": ");
    if (end == std::string::npos || colon >= end || message.find(' ') < colon) return 0;
    const auto line = parse_number(std::string_view{message}.substr(colon + 1, end - colon - 1));
    if (line) message.erase(0, end + 2);
    return static_cast<int>(std::clamp(line.value_or(0), 0.0, 1e9));
}

} // namespace

Machine::Machine(std::span<const SharedSource> files, const LuaLimits& limits) : files_(files), limits_(limits) {
    // Not among the initialisers, for the allocator reads the members that follow.
    state_ = lua_newstate(allocate, this);
    deeds_.reserve(max_deeds + 1);
}

Machine::~Machine() {
    if (state_ != nullptr) lua_close(state_);
}

Machine& Machine::of(lua_State* state) {
    void* machine = nullptr;
    lua_getallocf(state, &machine);
    return *static_cast<Machine*>(machine);
}

// What a call allocates is counted, and not what the state holds, which depends on the calls that it has served.
void* Machine::allocate(void* machine, void* block, std::size_t old_size, std::size_t size) {
    Machine& self = *static_cast<Machine*>(machine);
    const bool is_string = block == nullptr && old_size == LUA_TSTRING;
    if (block == nullptr) old_size = 0;
    if (self.is_metered_ && size > old_size) {
        self.allocated_ += std::min(size - old_size, self.limits_.memory + 1);
        const bool is_long = is_string && size > max_lua_text + string_header;
        if (is_long || self.allocated_ > self.limits_.memory) {
            if (self.excess_.empty()) {
                self.excess_ =
                    is_long ? fmt::format("the script made a string of over {} bytes", max_lua_text)
                            : fmt::format("the script took over {} bytes of memory in one call", self.limits_.memory);
            }
            return nullptr;
        }
    }
    // libstdc++'s pool misaligns its blocks of 24 bytes.
    const auto rounded = [](std::size_t bytes) { return (bytes + 15) / 16 * 16; };
    void* const moved = size > 0 ? self.memory_.allocate(rounded(size)) : nullptr;
    if (block == nullptr) return moved;
    if (moved != nullptr) std::memcpy(moved, block, std::min(size, old_size));
    self.memory_.deallocate(block, rounded(old_size));
    return moved;
}

void Machine::meter(bool is_on) {
    is_metered_ = is_on;
    lua_sethook(state_, is_on ? count_steps : nullptr, LUA_MASKCOUNT, steps_per_hook);
}

void Machine::spend(double steps) {
    if (!is_metered_) return;
    if (steps > 0) steps_ += steps;
    if (excess_.empty() && steps_ > limits_.steps)
        excess_ = fmt::format("the script took over {} steps in one call", limits_.steps);
    if (!excess_.empty()) raise(state_, excess_);
}

// Setting the hook again forgets the steps since its last call, so they are paid for here.
void Machine::call_unmetered() {
    spend(steps_per_hook);
    const bool was_metered = is_metered_;
    meter(false);
    const int status = lua_pcall(state_, lua_gettop(state_) - 1, 0, 0);
    meter(was_metered);
    if (status != LUA_OK) lua_error(state_);
}

Call& Machine::call() {
    if (call_ == nullptr) raise(state_, "there is no agent while a file loads; do this in a node's function");
    return *call_;
}

// The message handler: notes the innermost line that is not the prelude's.
int Machine::explain(lua_State* state) {
    Machine& self = of(state);
    lua_Debug frame{};
    for (int level = 1; lua_getstack(state, level, &frame) != 0; ++level) {
        lua_getinfo(state, "Sl", &frame);
        const std::string_view name = std::string_view{frame.source}.substr(1);
        const std::optional<double> number = parse_number(name);
        const Source* const source = number ? self.files_[static_cast<std::size_t>(*number)].get() : self.snippet_;
        if (frame.currentline <= 0 || source == nullptr || (!number && name != snippet_name)) continue;
        self.place_ = {.file = source->file, .line = source->line + frame.currentline - 1};
        break;
    }
    return 1;
}

Result<void> Machine::protect(const Source* snippet, FunctionRef<void()> work) {
    snippet_ = snippet;
    steps_ = 0;
    allocated_ = 0;
    excess_.clear();
    place_.line = 0;
    lua_pushcfunction(state_, explain);
    lua_pushcfunction(state_, [](lua_State* state) {
        const auto& body = *static_cast<FunctionRef<void()>*>(lua_touserdata(state, 1));
        lua_settop(state, 0);
        body();
        return 0;
    });
    lua_pushlightuserdata(state_, &work);
    const int status = lua_pcall(state_, 1, 0, 1);
    meter(false);
    call_ = nullptr;
    if (status == LUA_OK) {
        lua_settop(state_, 0);
        return {};
    }
    std::string cause =
        lua_type(state_, -1) == LUA_TSTRING ? lua_tostring(state_, -1) : "the script raised an error that is no text";
    lua_settop(state_, 0);
    const int line = take_line(cause);
    if (place_.line == 0 && snippet != nullptr)
        place_ = {.file = snippet->file, .line = snippet->line + std::max(line, 1) - 1};
    return Error{place_.line > 0 ? place_.file : "", place_.line, excess_.empty() ? cause : excess_};
}

void Machine::compile(std::string_view text, const std::string& name) {
    if (luaL_loadbufferx(state_, text.data(), text.size(), ("=" + name).c_str(), "t") != LUA_OK) lua_error(state_);
}

void Machine::push_native(const char* name) {
    lua_rawgeti(state_, LUA_REGISTRYINDEX, native_);
    lua_getfield(state_, -1, name);
    lua_remove(state_, -2);
}

void Machine::open_prelude() {
    for (const luaL_Reg library : {luaL_Reg{LUA_GNAME, luaopen_base},
                                   {LUA_STRLIBNAME, luaopen_string},
                                   {LUA_TABLIBNAME, luaopen_table},
                                   {LUA_MATHLIBNAME, luaopen_math},
                                   {LUA_DBLIBNAME, luaopen_debug}})
        luaL_requiref(state_, library.name, library.func, 1);
    lua_settop(state_, 0);
    push_bindings(state_);
    lua_newtable(state_);
    for (const std::string_view part : prelude) {
        compile(part, "troupe");
        lua_pushvalue(state_, 1);
        lua_pushvalue(state_, 2);
        lua_call(state_, 2, 0);
    }
    lua_setfield(state_, 1, "globals");
    lua_getfield(state_, 1, "vec");
    lua_setfield(state_, LUA_REGISTRYINDEX, vector_maker);
    native_ = luaL_ref(state_, LUA_REGISTRYINDEX);
}

Result<void> Machine::load(FunctionRef<void(lua_State*)> inspect) {
    if (auto opened = protect(nullptr, [&] { open_prelude(); }); !opened) return opened;
    for (std::size_t index = 0; index < files_.size(); ++index) {
        auto ran = protect(files_[index].get(), [&] {
            compile(files_[index]->text, std::to_string(index));
            push_native("globals");
            lua_setupvalue(state_, -2, 1);
            meter(true);
            lua_call(state_, 0, 0);
        });
        if (!ran) return ran;
    }
    return protect(files_.empty() ? nullptr : files_.back().get(), [&] {
        push_native("definitions");
        meter(true);
        inspect(state_);
        meter(false);
        push_native("freeze");
        push_native("definitions");
        lua_call(state_, 1, 0);
    });
}

void Machine::push_snippet(const SharedSource& snippet) {
    if (const auto known = snippets_.find(snippet.get()); known != snippets_.end() && !known->second.source.expired()) {
        lua_rawgeti(state_, LUA_REGISTRYINDEX, known->second.reference);
        return;
    }
    std::erase_if(snippets_, [&](const auto& entry) {
        if (entry.second.source.expired()) luaL_unref(state_, LUA_REGISTRYINDEX, entry.second.reference);
        return entry.second.source.expired();
    });
    // An expression stands for returning it, as at Lua's prompt.
    const std::string start = "local _ENV, bb, entity = ...; ";
    const std::string returning = start + "return " + snippet->text;
    const std::string name{snippet_name};
    if (luaL_loadbufferx(state_, returning.data(), returning.size(), ("=" + name).c_str(), "t") != LUA_OK) {
        lua_pop(state_, 1);
        compile(start + snippet->text, name);
    }
    lua_pushvalue(state_, -1);
    snippets_[snippet.get()] = {snippet, luaL_ref(state_, LUA_REGISTRYINDEX)};
}

Result<void> Machine::check(const SharedSource& snippet) {
    return protect(snippet.get(), [&] { push_snippet(snippet); });
}

bool Machine::has_function(const char* table, const std::string& name) {
    bool is_there = false;
    const auto looked = protect(nullptr, [&] {
        meter(true);
        push_native("globals");
        lua_getfield(state_, -1, table);
        is_there = lua_getfield(state_, -1, name.c_str()) != LUA_TNIL;
    });
    return looked && is_there;
}

Result<brain::Cell> Machine::run(const Entry& entry, brain::Context& context, const Surface& surface) {
    Call call{context, surface, deeds_};
    brain::Cell result;
    const auto ran = protect(entry.snippet.get(), [&] {
        if (entry.snippet) {
            push_snippet(entry.snippet);
            push_native("snippet_scope");
            lua_call(state_, 0, 3);
        } else {
            push_native("definitions");
            lua_geti(state_, 1, entry.definition);
            lua_getfield(state_, 2, "body");
            lua_getfield(state_, 3, entry.function);
            push_native("keys");
        }
        call_ = &call;
        meter(true);
        lua_call(state_, entry.snippet ? 3 : 1, 1);
        result = lua_istable(state_, -1) || lua_isfunction(state_, -1) ? brain::to_cell(true) : cell_at(state_, -1);
    });
    std::string changed;
    if (!files_.empty()) {
        static_cast<void>(protect(nullptr, [&] {
            push_native("restore");
            lua_call(state_, 0, 1);
            if (lua_isstring(state_, -1) != 0) changed = lua_tostring(state_, -1);
        }));
    }
    if (!ran) return ran.error();
    if (!changed.empty()) {
        return Error{fmt::format("the local '{}' belongs to its file, and cannot be set once that has loaded; keep "
                                 "what must last in `state` or in a key",
                                 changed)};
    }
    call.commit();
    return result;
}

} // namespace troupe::script
