// Compiled expressions: trees of terms in one array, with their keys resolved.
#pragma once

#include <troupe/brain/ports.h>

#include <array>
#include <vector>

namespace troupe::brain::detail {

enum class Op : std::uint8_t {
    literal,
    key,
    // These choose which of their operands to evaluate, or take unset ones.
    both,
    either,
    choose,
    is_false,
    is_set,
    equal,
    not_equal,
    less,
    at_most,
    greater,
    at_least,
    assign, ///< Fails if the value is unset.
    copy,   ///< Unsets the key if the value is unset.
    // These are unset if any operand is.
    add,
    subtract,
    multiply,
    divide,
    remainder,
    join,
    bit_and,
    bit_or,
    bit_xor,
    bit_not,
    negate,
    min,
    max,
    abs,
    floor,
    sqrt,
    clamp,
    vec,
    x,
    y,
    z,
    length,
    distance,
    self,
    // These can change while no key does.
    random,
    now,
    stamp,
    since
};

struct Term {
    static constexpr std::uint32_t none = ~0U;

    Op op = Op::literal;
    Cell literal{};
    std::uint32_t key = none;
    std::array<std::uint32_t, 3> operands{none, none, none};
};

/// What one port holds. Its value is that of its last statement.
struct Script {
    std::vector<std::uint32_t> statements{};
    std::vector<std::uint32_t> keys{}; ///< Those that it reads.
    bool assigns = false;
    bool is_volatile = false; ///< It reads the clock or draws a random number.
    Name file{};
    int line = 0;
};

struct Code {
    std::vector<Term> terms{};
    std::vector<Script> scripts{};
};

/// Whether a value is set, and is not false, zero or empty.
bool is_true(const Cell& value);
/// None for what is neither a number nor a bool.
std::optional<double> as_number(const Cell& value);

} // namespace troupe::brain::detail
