// CryEngine's generic nodes, conditions, signals and Lua.
#include "../cells.h"
#include "translator.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

namespace troupe::brain::detail {
namespace {

Element composite(const Cry& node, std::string tag, Cry::Ports ports = {}) {
    if (node.element().children.empty()) return node.body();
    Element made = node.make(std::move(tag), ports);
    made.children = node.children();
    return made;
}

/// No count, or one below 1, is for ever.
std::string repetitions(const Cry& node, std::string_view name) {
    const auto count = static_cast<int>(node.number(name, 0, {-1e9, 1e9}));
    return std::to_string(count > 0 ? count : -1);
}

Element parallel(const Cry& node) {
    return composite(node, "cry.Parallel",
                     {{"successMode", std::string{node.choice("successMode", {"all", "any"})}},
                      {"failureMode", std::string{node.choice("failureMode", {"any", "all"})}}});
}

Element wait(const Cry& node) {
    const double half = node.number("variation", 0) / 2;
    return node.make(
        "Wait", {{"seconds", to_text(node.number("duration") + half)}, {"deviation", half > 0 ? to_text(half) : ""}});
}

Element timeout(const Cry& node) {
    if (node.element().children.empty()) return node.make("ForceFailure", {}, wait(node));
    return node.make("TimeLimit", {{"seconds", to_text(node.number("duration"))}}, node.body());
}

Element state(const Cry& node) {
    Element made = node.make("State", {{"name", node.text("name")}});
    if (node.find("name") == nullptr) made.set("name", fmt::format("line {}", made.line));
    const auto add_transition = [&](const Element& element) {
        const Cry way{node.translator, element, "to onEvent"};
        const std::string to = way.required("to");
        const std::string event = way.required("onEvent");
        if (!to.empty() && !event.empty()) made.children.push_back(way.make("Transition", {{"to", to}, {"on", event}}));
    };
    std::vector<Element> body;
    for (const Element& child : node.element().children) {
        if (has_tag(child, "Transitions")) {
            std::ranges::for_each(Cry{node.translator, child, ""}.element().children, add_transition);
        } else if (has_tag(child, "Transition")) {
            add_transition(child);
        } else {
            body.push_back(node.translator.translate(child));
        }
    }
    if (!body.empty()) made.children.push_back(node.gather(std::move(body)));
    return made;
}

Element priority_case(const Cry& node) {
    return node.make("cry.Case",
                     {{"condition", node.find("condition") != nullptr ? node.translator.condition(node) : ""}},
                     node.body());
}

constexpr std::string_view time_attributes = "since isMoreThan isLessThan orNeverBeenSet succeedIfNeverBeenSet";

std::string stamp_of(const Cry& node) { return node.translator.timestamp(node.required("since"), node); }

std::string time_condition(const Cry& node, const std::string& key) {
    const bool is_more = node.find("isMoreThan") != nullptr;
    if (is_more == (node.find("isLessThan") != nullptr))
        node.error(fmt::format("{} needs either isMoreThan or isLessThan", node.element().tag));
    const bool passes_unset = node.flag("orNeverBeenSet") || node.flag("succeedIfNeverBeenSet");
    return fmt::format("since({}) {} {}{}", key, is_more ? '>' : '<',
                       node.number(is_more ? "isMoreThan" : "isLessThan", 0),
                       passes_unset ? fmt::format(" or not is_set({})", key) : "");
}

Element check(const Cry& node, const std::string& code) { return node.make("ScriptCondition", {{"code", code}}); }

Element gate(const Cry& node, const std::string& code) {
    return node.make("Precondition", {{"if", code}}, node.body());
}

Element await(const Cry& node, const std::string& code) {
    return node.make("RetryUntilSuccessful", {{"num_attempts", "-1"}}, check(node, code));
}

/// A stamp that is not set ends the wait, and the condition then says how.
Element wait_until_time(const Cry& node) {
    const std::string key = stamp_of(node);
    const std::string condition = time_condition(node, key);
    return node.sequence(await(node, fmt::format("{} or not is_set({})", condition, key)), check(node, condition));
}

Element send(const Cry& node) { return node.make("Send", {{"message", node.required("name")}}); }

Element signal(const Cry& node) {
    std::string filter = to_lower(node.text("filter"));
    if (filter.empty() || filter.ends_with("sender")) return send(node);
    const auto has = [&](std::string_view part) { return filter.find(part) != std::string::npos; };
    if (has("target"))
        return node.make("ForceSuccess", {},
                         node.make("Send", {{"message", node.required("name")}, {"to", "{AttentionTarget}"}}));
    const bool is_for_all = has("anyone");
    if (!is_for_all && !has("group") && !has("species") && !has("faction"))
        node.warning(fmt::format("the filter '{}' is taken as 'Group'", excerpt(node.text("filter"))), "filter");
    Element others = node.make("Broadcast", {{"message", node.text("name")}, {"to", is_for_all ? "all" : "faction"}});
    return has("except") || has("exclud") ? std::move(others) : node.sequence(send(node), std::move(others));
}

Element wait_for_event(const Cry& node) {
    Element made = node.make("WaitFor", {{"message", node.required("name")}});
    if (node.choice("result", {"Success", "Failure"}) == "Failure") made.wrap_in("ForceFailure");
    return made;
}

Element lua(const Cry& node, std::string tag, Cry::Ports ports, bool wraps) {
    if (node.translator.registry.find(tag) == nullptr) {
        node.error(fmt::format("{} needs Lua, which this registry does not have", node.element().tag));
        return node.make("AlwaysSuccess");
    }
    return wraps ? node.make(std::move(tag), ports, node.body()) : node.make(std::move(tag), ports);
}

Element lua_leaf(const Cry& node, std::string tag) {
    Element made = lua(node, std::move(tag), {{"code", node.text("code")}}, false);
    if (node.find("code") == nullptr) node.warning(fmt::format("{} has no code", node.element().tag));
    return node.find("code") != nullptr ? std::move(made) : node.make("AlwaysSuccess");
}

// clang-format off
constexpr auto rules = std::to_array<Rule>({
    {"BehaviorTree", "*", [](const Cry& n) { return n.body(); }},
    {"Sequence", "name", [](const Cry& n) { return composite(n, "Sequence", {{"name", n.text("name")}}); }},
    {"Selector", "name", [](const Cry& n) { return composite(n, "Fallback", {{"name", n.text("name")}}); }},
    {"Parallel", "successMode failureMode", parallel},
    {"Priority", "", [](const Cry& n) { return composite(n, "cry.Priority"); }},
    {"Case", "condition", priority_case},
    {"StateMachine", "name", [](const Cry& n) { return composite(n, "StateMachine", {{"name", n.text("name")}}); }},
    {"State", "name", state},
    {"Loop", "count", [](const Cry& n) { return n.make("Repeat", {{"num_cycles", repetitions(n, "count")}}, n.body()); }},
    {"LoopUntilSuccess", "attemptCount", [](const Cry& n) {
        return n.make("RetryUntilSuccessful", {{"num_attempts", repetitions(n, "attemptCount")}}, n.body()); }},
    {"SuppressFailure", "", [](const Cry& n) { return n.make("ForceSuccess", {}, n.body()); }},
    {"Wait", "duration variation", wait},
    {"Timeout", "duration", timeout},
    {"Halt", "", [](const Cry& n) { return n.make("AlwaysRunning"); }},
    {"Fail", "", [](const Cry& n) { return n.make("AlwaysFailure"); }},
    {"Log", "message", [](const Cry& n) { return n.make("Log", {{"message", n.required("message")}}); }},

    {"IfCondition", "condition", [](const Cry& n) { return gate(n, n.translator.condition(n)); }},
    {"AssertCondition", "condition", [](const Cry& n) { return check(n, n.translator.condition(n)); }},
    {"MonitorCondition", "condition", [](const Cry& n) { return await(n, n.translator.condition(n)); }},
    {"IfTime", time_attributes, [](const Cry& n) { return gate(n, time_condition(n, stamp_of(n))); }},
    {"AssertTime", time_attributes, [](const Cry& n) { return check(n, time_condition(n, stamp_of(n))); }},
    {"WaitUntilTime", time_attributes, wait_until_time},
    {"RandomGate", "opensWithChance", [](const Cry& n) {
        return gate(n, fmt::format("random(0, 1) < {}", n.number("opensWithChance", {}, {0, 1}))); }},

    {"Signal", "name filter", signal},
    {"SendEvent", "name", send},
    {"SendTransitionSignal", "name", [](const Cry& n) { return n.sequence(send(n), n.make("AlwaysRunning")); }},
    {"SendTransitionEvent", "name", [](const Cry& n) { return n.sequence(send(n), n.make("AlwaysRunning")); }},
    {"SendSquadEvent", "name", [](const Cry& n) {
        return n.make("Broadcast", {{"message", n.required("name")}, {"to", "faction"}}); }},
    {"WaitForEvent", "name result", wait_for_event},

    {"ExecuteLua", "code", [](const Cry& n) { return lua_leaf(n, "cry.ExecuteLua"); }},
    {"AssertLua", "code", [](const Cry& n) { return lua_leaf(n, "cry.AssertLua"); }},
    {"LuaGate", "code", [](const Cry& n) { return n.sequence(lua_leaf(n, "cry.AssertLua"), n.body()); }},
    {"LuaWrapper", "onEnter onExit", [](const Cry& n) {
        return lua(n, "cry.LuaWrapper", {{"onEnter", n.text("onEnter")}, {"onExit", n.text("onExit")}}, true); }},
});
// clang-format on

} // namespace

std::span<const Rule> control_rules() { return rules; }

} // namespace troupe::brain::detail
