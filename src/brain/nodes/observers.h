// Conditions on a key, and the aborts that they cause when it changes.
#pragma once

#include "builtin.h"

namespace troupe::brain::detail {

enum class Test : std::uint8_t { set, unset, is_true, is_false, equal, not_equal, less, at_most, greater, at_least };
enum class Aborts : std::uint8_t { none, self, lower, both };
enum class Watch : std::uint8_t { result, value };

constexpr auto enum_names(Test /*test*/) {
    return std::array<std::string_view, 10>{"set",       "unset", "true",    "false",   "equal",
                                            "not_equal", "less",  "at_most", "greater", "at_least"};
}
constexpr auto enum_names(Aborts /*aborts*/) {
    return std::array<std::string_view, 4>{"none", "self", "lower", "both"};
}
constexpr auto enum_names(Watch /*watch*/) { return std::array<std::string_view, 2>{"result", "value"}; }

/// A test of a key, or else an expression.
struct Comparison {
    AnyPort<Direction::key> key{};
    std::optional<Test> is{};
    AnyIn value{};
    Expression when{};

    void fields(auto& f, auto need) {
        f("key", key, need, Help{"The key to test"});
        f("is", is, need, Help{"The test; an unset key passes only unset, false and not_equal"});
        f("value", value, Optional{}, Help{"What equal and the tests after it compare with"});
    }

    bool needs_value() const { return is >= Test::equal; }
    TypeSet key_types() const;
    /// Those that it reads.
    std::vector<std::uint32_t> keys(const Program& program) const;
    bool holds(Runner& runner) const;
};

void link_observer(const Node& node, Linker& linker);

struct Observe {
    static constexpr Structure structure{.role = Role::observer, .link = link_observer};

    Comparison condition{};
    Aborts aborts = Aborts::self;
    Watch watch = Watch::result;

    void fields(auto& f) {
        condition.fields(f, Optional{});
        f("when", condition.when, Optional{}, Help{"The test, instead of key and is"});
        f("aborts", aborts, Help{"Its own branch when the test turns false, lower priorities when it turns true"});
        f("watch", watch, Help{"Whether to react to a flip of the result, or to any change of the value"});
    }

    bool aborts_self() const { return aborts == Aborts::self || aborts == Aborts::both; }
    bool aborts_lower() const { return aborts == Aborts::lower || aborts == Aborts::both; }
    Status run(Visit visit) const;
    static Tick next_event(Context& /*context*/) { return never; }
};

struct Compare {
    static constexpr Structure structure = leaf_structure(Role::compare);

    Comparison condition{};

    void fields(auto& f) { condition.fields(f, Required{}); }
    bool check(Context& context) const { return condition.holds(Runner::of(context)); }
};

/// For a Fallback marked as changed: the branch to go on with. If that is not `current`, `current` has been aborted.
const Node& settle_observers(Runner& runner, const Node& fallback, const Node& current);

} // namespace troupe::brain::detail
