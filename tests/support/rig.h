// One agent running a tree with no world, and leaves that log what happens to them.
#pragma once

#include <troupe/brain/brains.h>
#include <troupe/brain/compile.h>
#include <troupe/brain/registry.h>
#include <troupe/core/entities.h>

#include <string>
#include <string_view>

namespace troupe::brain::test {

/// What the test nodes reach as their host: words such as `+a` (entered), `-a` (ended) and `!a` (halted).
/// As an outlet it adds `log:text`, `[state]`, `send:topic` and `fault:line:cause`.
struct Log final : Outlet {
    std::string text;

    void add(std::string_view word) { text.append(text.empty() ? "" : " ").append(word); }
    void log(Name message) override { add("log:" + std::string{message.text()}); }
    void set_state(Name state) override { add("[" + std::string{state.text()} + "]"); }
    void send(EntityId /*to*/, const Message& message) override { add("send:" + std::string{message.topic.text()}); }
    void report(const Fault& fault) override {
        add("fault:" + std::to_string(fault.line) + ":" + std::string{fault.cause.text()});
    }
};

/// The built-in nodes and these:
/// - `<Act id="a" ticks="2" then="failure"/>` runs for some ticks (-1, the default, is for ever) and logs its life;
/// - `<Sit id="a" exit="3"/>` is an Act that takes some ticks to leave, and logs `~a` as it begins to. It also logs
///   `|a` when it is paused and `>a` when it resumes;
/// - `<Wrap id="w">` is a decorator that logs its life;
/// - `<Say text="{key}"/>` logs a name, or `?`, and succeeds; `<Move to="{key}" speed="2"/>` logs a place;
/// - `<Flag value="{key}"/>` is a condition;
/// - `<Count id="s" into="{key}">` is a service that logs its life and counts its updates.
const Registry& test_nodes();

/// A file whose only tree has this root node, on line 2.
std::string file_of(std::string_view nodes, std::string_view rest = {});

/// Ten ticks a second.
class Rig {
public:
    explicit Rig(std::string_view nodes, std::string_view rest = {});
    explicit Rig(const Tree& behavior);

    /// Ticks, and returns what was logged, followed by the result if the tree ended.
    std::string tick(int count = 1);
    /// Removes the brain, and returns what was logged.
    std::string remove();
    /// Each returns what was logged.
    std::string post(const char* topic, const Value& value = {});
    std::string pause();
    std::string replace(const Tree& edited);
    std::string edit(std::string_view nodes, std::string_view rest = {});
    void set(std::string_view key, const Value& value);
    Value get(std::string_view key) const;
    Description describe() const;
    Bytes save() const;
    /// Replaces the brain with a saved one.
    Result<void> load(ByteView bytes);

    Tree tree;
    Entities entities;
    EntityId agent;
    Brains brains;
    Clock clock{.tick_rate = 10};
    Random random{1};
    int budget = Environment::unlimited;
    std::vector<Restart> restarts; ///< Of the last load or edit.

private:
    Environment environment(Log& log) {
        return {.clock = clock, .random = random, .host = &log, .outlet = &log, .budget = budget};
    }
};

} // namespace troupe::brain::test
