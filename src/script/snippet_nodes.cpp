// The nodes whose code stands in the tree.
#include "library.h"
#include "mentions.h"

#include <troupe/brain/registry.h>
#include <troupe/brain/setup.h>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::script {
namespace {

using namespace brain;

class Snippet {
public:
    explicit Snippet(SharedLibrary library) : library_(std::move(library)) {}

    void prepare(Setup& setup, std::string_view port, bool is_cry) {
        const Attribute* const code = setup.attribute(port);
        if (code == nullptr || code->value.empty()) return;
        source_ = std::make_shared<const Source>(Source{std::string{setup.file()}, code->line, code->value});
        const Result<void> sound = library_->use([&](Machine& machine) {
            if (is_cry) find_host_methods(setup, machine);
            return machine.check(source_);
        });
        if (!sound) return setup.error(sound.error().diagnostics().front().line, sound.error().cause());
        for (const SharedSource& file : library_->files()) setup.depends_on(file->text);
        bind_keys(setup, is_cry);
    }
    /// None after a fault.
    std::optional<Cell> run(Context& context) const {
        return source_ ? library_->run({.snippet = source_}, context, surface_, *source_) : Cell{};
    }
    bool holds(Context& context) const { return is_truthy(run(context).value_or(Cell{})); }

    std::string text; ///< Only so that it is a port.

private:
    void find_host_methods(Setup& setup, Machine& machine) {
        for (const Mention& mention : find_mentions(source_->text, "entity")) {
            if (!mention.is_call || mention.path.find('.') != std::string::npos ||
                machine.has_function("Entity", mention.path))
                continue;
            surface_.host_methods.push_back(mention.path);
            setup.warning(source_->line + mention.line,
                          fmt::format("Troupe has no entity:{}(), so it becomes an action for the host", mention.path));
        }
        for (const Mention& mention : find_mentions(source_->text, "AI")) {
            if (!mention.is_call || machine.has_function("AI", mention.path)) continue;
            setup.warning(source_->line + mention.line,
                          fmt::format("Troupe has no AI.{}(), so the call will be a fault; a .lua file can define it",
                                      mention.path));
        }
    }

    /// In CryEngine's dialect, the fields of `entity` are keys that need no declaration.
    std::vector<Mention> entity_keys() const {
        std::vector<Mention> keys{
            {"RefPoint"}, {"WeaponDrawn"}, {"AI.combatMove.position"}, {"AI.holdPosition.position"}};
        std::ranges::copy(find_mentions(source_->text, "entity"), std::back_inserter(keys));
        for (const SharedSource& file : library_->files()) {
            if (!find_mentions(file->text, "Entity").empty())
                std::ranges::copy(find_mentions(file->text, "self"), std::back_inserter(keys));
        }
        std::erase_if(keys, [](const Mention& key) { return key.is_call || key.path == "id"; });
        return keys;
    }

    void bind_keys(Setup& setup, bool is_cry) {
        std::vector<Mention> keys = find_mentions(source_->text, "bb");
        const std::size_t declared = keys.size();
        if (is_cry) std::ranges::copy(entity_keys(), std::back_inserter(keys));
        // Ports that are bound must stay in place.
        surface_.slots.reserve(keys.size());
        for (std::size_t i = 0; i < keys.size(); ++i) {
            const std::string& path = keys[i].path;
            if (keys[i].sets_component) setup.error(source_->line + keys[i].line, component_mistake(path));
            const auto is_its_field = [&](const Mention& other) { return other.path.starts_with(path + "."); };
            if (std::ranges::count(surface_.slots, path, &Slot::name) > 0 || std::ranges::any_of(keys, is_its_field))
                continue;
            AnyOut& port = surface_.slots.emplace_back(Slot{.name = path}).port;
            if (i < declared) {
                setup.bind_key(port, path, TypeSet::any(), source_->line + keys[i].line);
            } else {
                setup.bind_shared_key(port, path, TypeSet::any());
            }
        }
    }

    SharedLibrary library_;
    SharedSource source_;
    Surface surface_;
};

template <bool IsCry>
struct WithCode {
    Snippet code;

    void fields(auto& f) {
        f("code", code.text, Required{},
          Help{IsCry ? "Lua, in which `entity` is the agent" : "Lua, in which bb.name is a key"});
    }
    void prepare(Setup& setup) { code.prepare(setup, "code", IsCry); }
};

struct Run : WithCode<false> {
    Status tick(Context& context) const {
        const std::optional<Cell> answer = code.run(context);
        return answer ? status_of(*answer).value_or(Status::success) : Status::failure;
    }
};

template <bool IsCry>
struct Check : WithCode<IsCry> {
    bool check(Context& context) const { return this->code.holds(context); }
};

struct Execute : WithCode<true> {
    Status tick(Context& context) const {
        code.run(context);
        return Status::success;
    }
};

struct Wrapper {
    Snippet on_enter;
    Snippet on_exit;
    struct State {
        bool is_in = false;

        void fields(auto& f) { f("is_in", is_in); }
    };

    void fields(auto& f) {
        f("onEnter", on_enter.text, Help{"Lua that runs before the child"});
        f("onExit", on_exit.text, Help{"Lua that runs after it, however it ends"});
    }
    void prepare(Setup& setup) {
        on_enter.prepare(setup, "onEnter", true);
        on_exit.prepare(setup, "onExit", true);
    }
    Status decorate(Context& context, State& state, Child child) const {
        if (!std::exchange(state.is_in, true) && !on_enter.run(context)) return Status::failure;
        const Status status = child.tick();
        return status == Status::running || on_exit.run(context) ? status : Status::failure;
    }
    void halt(Context& context) const { on_exit.run(context); }
};

} // namespace

void add_snippet_nodes(Registry& registry, const SharedLibrary& library) {
    const Snippet blank{library};
    registry.begin_family("Lua");
    registry.add("Lua", "Runs Lua at every tick while it returns RUNNING; fails if it returns FAILURE or false",
                 Run{{blank}});
    registry.add("LuaCondition", "Succeeds if Lua returns neither nil nor false", Check<false>{{blank}});
    registry.begin_family("CryEngine");
    registry.add("cry.ExecuteLua", "Runs Lua, and succeeds even after a fault", Execute{{blank}});
    registry.add("cry.AssertLua", "Succeeds if Lua returns neither nil nor false", Check<true>{{blank}});
    registry.add("cry.LuaWrapper", "Runs Lua before and after its child", Wrapper{blank, blank});
    registry.begin_family(Registry::custom_family);
}

} // namespace troupe::script
