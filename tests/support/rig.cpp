// The test nodes, and the rig that ticks them.
#include "rig.h"

#include <troupe/core/text.h>

#include <stdexcept>

namespace troupe::brain::test {
namespace {

void log(const Context& context, std::string_view word) {
    if (Log* const host = context.host<Log>()) host->add(word);
}

template <class T>
void require(const Result<T>& result) {
    if (!result) throw std::runtime_error(result.error().text());
}

struct Act {
    std::string id;
    int ticks = -1;
    Status then = Status::success;
    struct State {
        int age = 0;

        void fields(auto& f) { f("age", age, Range{0, 1'000'000}); }
    };

    void fields(auto& f) {
        f("id", id, Required{});
        f("ticks", ticks, Range{-1, 100}, Help{"How long it runs"});
        f("then", then);
    }
    void start(Context& context) const { log(context, "+" + id); }
    Status tick(Context& context, State& state) const {
        if (state.age++ != ticks) return Status::running;
        log(context, "-" + id);
        return then;
    }
    void halt(Context& context, State& /*state*/) const { log(context, "!" + id); }
};

struct Sit : Act {
    static constexpr float exit_timeout = 3;

    int exit = 1;
    struct State : Act::State {
        int leaving = 0;

        void fields(auto& f) {
            Act::State::fields(f);
            f("leaving", leaving, Range{0, 1'000'000});
        }
    };

    void fields(auto& f) {
        Act::fields(f);
        f("exit", exit);
    }
    Status leave(Context& context, State& state) const {
        if (state.leaving == 0) log(context, "~" + id);
        return state.leaving++ < exit ? Status::running : Status::success;
    }
    void pause(Context& context) const { log(context, "|" + id); }
    void resume(Context& context) const { log(context, ">" + id); }
};

struct Wrap {
    std::string id;

    void fields(auto& f) { f("id", id, Required{}); }
    void start(Context& context) const { log(context, "+" + id); }
    Status decorate(Context& context, Child child) const {
        const Status status = child.tick();
        if (status != Status::running) log(context, "-" + id);
        return status;
    }
    void halt(Context& context) const { log(context, "!" + id); }
};

struct Say {
    In<Name> text;

    void fields(auto& f) { f("text", text); }
    Status tick(Context& context) const {
        log(context, context.get(text).value_or(Name{"?"}).text());
        return Status::success;
    }
};

struct Move {
    In<Place> to;
    In<float> speed{1.0f};
    Out<Vec3> reached;

    void fields(auto& f) {
        f("to", to);
        f("speed", speed, Range{0.1f, 10.0f});
        f("reached", reached);
    }
    Status tick(Context& context) const {
        const std::optional<Place> place = context.get(to);
        if (!place) return Status::failure;
        log(context, (place->agent ? "agent" : to_text(place->point)) + "@" + to_text(context.get(speed).value_or(0)));
        context.set(reached, place->point);
        return Status::success;
    }
};

struct Flag {
    In<bool> value;

    void fields(auto& f) { f("value", value); }
    bool check(Context& context) const { return context.get(value).value_or(false); }
};

struct Count {
    static constexpr ServiceTiming timing{.interval = 0};

    std::optional<std::string> id;
    Out<int> into;

    void fields(auto& f) {
        f("id", id);
        f("into", into);
    }
    void start(Context& context) const {
        if (id) log(context, "+" + *id);
    }
    void update(Context& context) const { context.set(into, context.get(into).value_or(0) % 1000000 + 1); }
    void halt(Context& context) const {
        if (id) log(context, "-" + *id);
    }
};

Tree compiled(const std::string& source) {
    const Result<Tree> tree = compile(source, test_nodes());
    require(tree);
    return *tree;
}

} // namespace

const Registry& test_nodes() {
    static const Registry registry = [] {
        Registry nodes;
        nodes.add<Act>("Act", "Runs for a while");
        nodes.add<Sit>("Sit");
        nodes.add<Wrap>("Wrap");
        nodes.add<Say>("Say");
        nodes.add<Move>("Move");
        nodes.add<Flag>("Flag");
        nodes.add<Count>("Count");
        return nodes;
    }();
    return registry;
}

std::string file_of(std::string_view nodes, std::string_view rest) {
    return "<root BTCPP_format='4' main_tree_to_execute='Main'><BehaviorTree ID='Main'>\n" + std::string{nodes} +
           "\n</BehaviorTree>\n" + std::string{rest} + "</root>";
}

Rig::Rig(std::string_view nodes, std::string_view rest) : Rig(compiled(file_of(nodes, rest))) {}

Rig::Rig(const Tree& behavior) : tree(behavior), agent(*entities.create("guard")) { brains.add(agent, behavior); }

std::string Rig::tick(int count) {
    Log log;
    for (int i = 0; i < count; ++i, ++clock.now) {
        const Status status = brains.tick(0, environment(log));
        if (status != Status::running) log.add(name_of(status));
    }
    return log.text;
}

std::string Rig::remove() {
    Log log;
    brains.remove(agent, environment(log));
    return log.text;
}

std::string Rig::post(const char* topic, const Value& value) {
    Log log;
    brains.post(agent, {Name::borrowed(topic), {}, borrow(value)}, environment(log));
    return log.text;
}

std::string Rig::pause() {
    Log log;
    brains.pause(agent, environment(log));
    return log.text;
}

std::string Rig::replace(const Tree& edited) {
    Log log;
    restarts = brains.replace(tree, edited, [&](EntityId /*agent*/, auto use) { use(environment(log)); });
    tree = edited;
    return log.text;
}

std::string Rig::edit(std::string_view nodes, std::string_view rest) { return replace(compiled(file_of(nodes, rest))); }

void Rig::set(std::string_view key, const Value& value) { require(brains.set(agent, key, value)); }

Value Rig::get(std::string_view key) const {
    const Result<Value> value = brains.get(agent, key);
    require(value);
    return *value;
}

Description Rig::describe() const {
    Description description;
    Describer describer{description, &entities};
    brains.describe(agent, describer);
    return description;
}

Bytes Rig::save() const {
    Writer writer;
    brains.save(writer);
    return {writer.bytes().begin(), writer.bytes().end()};
}

Result<void> Rig::load(ByteView bytes) {
    Reader reader{bytes};
    brains = Brains{};
    restarts = brains.load(reader, entities, {&tree, 1});
    return reader.result();
}

} // namespace troupe::brain::test
