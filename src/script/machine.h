// One Lua state, with its own memory, its limits, and a set of files loaded and frozen.
#pragma once

#include "call.h"

#include <troupe/core/function_ref.h>
#include <troupe/core/result.h>
#include <troupe/script/lua.h>

#include <map>
#include <memory>
#include <memory_resource>

struct lua_State; // NOLINT(readability-identifier-naming)

namespace troupe::script {

struct Source {
    std::string file{};
    int line = 1; ///< Where the text begins.
    std::string text{};
};

using SharedSource = std::shared_ptr<const Source>;

/// What is asked of a machine: a snippet, or else one function of a node's definition.
struct Entry {
    SharedSource snippet{};
    int definition = 0; ///< From 1, through all the files.
    const char* function = nullptr;
};

class Machine {
public:
    Machine(std::span<const SharedSource> files, const LuaLimits& limits);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine();

    static Machine& of(lua_State* state);

    /// Runs the files, lets `inspect` look at the list of definitions on the stack, and freezes everything.
    Result<void> load(FunctionRef<void(lua_State*)> inspect);
    Result<void> check(const SharedSource& snippet);
    /// Whether a global table has this field.
    bool has_function(const char* table, const std::string& name);
    /// Texts in the result last as a key's do. A failure has changed nothing.
    Result<brain::Cell> run(const Entry& entry, brain::Context& context, const Surface& surface);

    // For the functions that Lua calls. They raise its errors.
    Call& call();
    void spend(double steps);
    /// Calls the function at the bottom of the stack with the rest of it.
    void call_unmetered();

private:
    struct Compiled {
        std::weak_ptr<const Source> source;
        int reference = 0;
    };

    static void* allocate(void* machine, void* block, std::size_t old_size, std::size_t size);
    static int explain(lua_State* state);
    /// Runs `work` so that no error of Lua's can leave it.
    Result<void> protect(const Source* snippet, FunctionRef<void()> work);
    void meter(bool is_on);
    void open_prelude();
    void compile(std::string_view text, const std::string& name);
    void push_snippet(const SharedSource& snippet);
    void push_native(const char* name);

    std::span<const SharedSource> files_;
    LuaLimits limits_;
    std::pmr::unsynchronized_pool_resource memory_;
    lua_State* state_ = nullptr;
    int native_ = 0; // A reference to the prelude's table.
    std::map<const Source*, Compiled> snippets_;
    std::vector<Deed> deeds_;

    // Of the call that is under way.
    Call* call_ = nullptr;
    const Source* snippet_ = nullptr;
    bool is_metered_ = false;
    double steps_ = 0;
    std::size_t allocated_ = 0;
    std::string excess_; // Which limit has been passed, if any.
    Diagnostic place_;
};

} // namespace troupe::script
