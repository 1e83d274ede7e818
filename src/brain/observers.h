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

struct Comparison {
    AnyPort<Direction::key> key{};
    Test is = Test::set;
    AnyPort<Direction::in> value{};

    void fields(auto& f) {
        f("key", key, Help{"The key to test"});
        f("is", is, Required{}, Help{"The test; an unset key passes only unset, false and not_equal"});
        f("value", value, Optional{}, Help{"What equal and the tests after it compare with"});
    }

    bool needs_value() const { return is >= Test::equal; }
    TypeSet key_types() const;
    bool holds(const Runner& runner) const;
};

struct Observe {
    static constexpr Structure structure{.role = Role::observer};

    Comparison condition{};
    Aborts aborts = Aborts::self;
    Watch watch = Watch::result;

    void fields(auto& f) {
        condition.fields(f);
        f("aborts", aborts, Help{"Its own branch when the test turns false, lower priorities when it turns true"});
        f("watch", watch, Help{"Whether to react to a flip of the result, or to any change of the value"});
    }

    bool aborts_self() const { return aborts == Aborts::self || aborts == Aborts::both; }
    bool aborts_lower() const { return aborts == Aborts::lower || aborts == Aborts::both; }
    Status run(Visit visit) const;
};

struct Compare {
    static constexpr Structure structure{.min_children = 0, .max_children = 0, .role = Role::compare};

    Comparison condition{};

    void fields(auto& f) { condition.fields(f); }
    bool check(Context& context) const { return condition.holds(Runner::of(context)); }
};

/// For a Fallback marked as changed: the branch to go on with. If that is not `current`, `current` has been aborted.
const Node& settle_observers(Runner& runner, const Node& fallback, const Node& current);

} // namespace troupe::brain::detail
