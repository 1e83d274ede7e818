// Runs expressions. An unset key makes a result unset and a comparison false; any other mistake is a Fault.
#include "cells.h"
#include "runner.h"

#include <fmt/core.h>

#include <cmath>

namespace troupe::brain {
namespace detail {

bool is_true(const Cell& value) {
    if (value.type == Type::name) return !value.as<Name>().text().empty();
    const std::optional<double> number = as_number(value);
    return number ? *number != 0 : value.type != Type::unset;
}

std::optional<double> as_number(const Cell& value) {
    if (value.type == Type::boolean) return value.as<bool>() ? 1 : 0;
    if (value.type == Type::integer) return static_cast<double>(value.as<std::int64_t>());
    return value.type == Type::number ? std::optional<double>{value.as<float>()} : std::nullopt;
}

namespace {

/// Texts are joined on the stack, and a loop that doubles one ends in a Fault.
constexpr std::size_t longest_text = 1024;

using Operands = std::array<Cell, 3>;

/// Unset if it does not fit.
Cell number(double value) {
    return std::abs(value) <= std::numeric_limits<float>::max() ? to_cell(static_cast<float>(value)) : Cell{};
}

std::optional<std::int64_t> as_integer(const Cell& value) {
    if (value.type == Type::boolean) return value.as<bool>() ? 1 : 0;
    const std::optional<Cell> whole = fit(value, {Type::integer});
    return whole && whole->type == Type::integer ? std::optional{whole->as<std::int64_t>()} : std::nullopt;
}

std::partial_ordering order(const Cell& a, const Cell& b) {
    if (a.type == Type::unset || b.type == Type::unset) return std::partial_ordering::unordered;
    if (a.type == Type::name && b.type == Type::name) return a.as<Name>().text() <=> b.as<Name>().text();
    if (a.type != Type::boolean && b.type != Type::boolean) return compare(a, b);
    return as_number(a) && as_number(b) ? *as_number(a) <=> *as_number(b) : std::partial_ordering::unordered;
}

bool passes(Op op, std::partial_ordering order) {
    switch (op) {
    case Op::equal: return std::is_eq(order);
    case Op::not_equal: return !std::is_eq(order);
    case Op::less: return std::is_lt(order);
    case Op::at_most: return std::is_lteq(order);
    case Op::greater: return std::is_gt(order);
    default: return std::is_gteq(order);
    }
}

template <class T>
T sum_or_product(Op op, T a, T b) {
    return op == Op::add ? a + b : op == Op::subtract ? a - b : a * b;
}

Cell on_bits(Op op, const Operands& cells) {
    const auto a = as_integer(cells[0]);
    const auto b = op == Op::bit_not ? a : as_integer(cells[1]);
    if (!a || !b) return {};
    if (op == Op::bit_not) return to_cell(~*a);
    const std::int64_t bits = op == Op::bit_and ? *a & *b : op == Op::bit_or ? *a | *b : *a ^ *b;
    return cells[0].type == Type::boolean && cells[1].type == Type::boolean ? to_cell(bits != 0) : to_cell(bits);
}

Cell on_numbers(Op op, const Operands& cells) {
    const auto [a, b, c] =
        std::array{as_number(cells[0]).value_or(0), as_number(cells[1]).value_or(0), as_number(cells[2]).value_or(0)};
    const bool is_whole = cells[0].type != Type::number && cells[1].type != Type::number;
    const auto whole_if = [](bool wanted, double value) {
        return wanted && std::abs(value) <= 0x1p53 ? to_cell(static_cast<std::int64_t>(value)) : number(value);
    };
    switch (op) {
    case Op::add:
    case Op::subtract:
    case Op::multiply:
        if (!is_whole || std::abs(sum_or_product(op, a, b)) >= 0x1p62) return number(sum_or_product(op, a, b));
        return to_cell(sum_or_product(op, *as_integer(cells[0]), *as_integer(cells[1])));
    case Op::divide: return b != 0 ? number(a / b) : Cell{};
    case Op::remainder: return b != 0 ? whole_if(is_whole, std::fmod(a, b)) : Cell{};
    case Op::negate: return whole_if(is_whole, -a);
    case Op::min: return b < a ? cells[1] : cells[0];
    case Op::max: return b > a ? cells[1] : cells[0];
    case Op::abs: return whole_if(is_whole, std::abs(a));
    case Op::floor: return whole_if(true, std::floor(a));
    case Op::sqrt: return a >= 0 ? number(std::sqrt(a)) : Cell{};
    case Op::clamp: return a < b ? cells[1] : a > c ? cells[2] : cells[0];
    case Op::vec: return to_cell(Vec3{static_cast<float>(a), static_cast<float>(b), static_cast<float>(c)});
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
    case Op::bit_not: return on_bits(op, cells);
    default: return {};
    }
}

Cell on_vectors(Op op, const Cell& first, const Cell& second) {
    if (first.type != Type::vector)
        return op == Op::multiply && second.type == Type::vector ? on_vectors(op, second, first) : Cell{};
    const auto a = first.as<Vec3>();
    if (const std::optional<double> factor = as_number(second)) {
        if (op == Op::multiply) return to_cell(a * static_cast<float>(*factor));
        return op == Op::divide && *factor != 0 ? to_cell(a * (1 / static_cast<float>(*factor))) : Cell{};
    }
    if (second.type != Type::vector && second.type != Type::unset) return {};
    const auto b = second.as<Vec3>();
    switch (op) {
    case Op::add: return to_cell(a + b);
    case Op::subtract: return to_cell(a - b);
    case Op::distance: return to_cell(distance(a, b));
    case Op::negate: return to_cell(-a);
    case Op::length: return to_cell(length(a));
    case Op::x: return to_cell(a.x);
    case Op::y: return to_cell(a.y);
    case Op::z: return to_cell(a.z);
    default: return {};
    }
}

class Evaluator {
public:
    Evaluator(Runner& runner, const Script& script)
        : runner_(runner), terms_(runner.program().code.terms.data()), script_(script) {}

    Cell run() {
        Cell last;
        for (const std::uint32_t statement : script_.statements) {
            last = value(statement);
            if (failed_) return {};
        }
        return last;
    }

private:
    Cell value(std::uint32_t index) {
        const Term& term = terms_[index];
        const auto [first, second, third] = term.operands;
        switch (term.op) {
        case Op::literal: return term.literal;
        case Op::key: return runner_.brain().read_key(term.key);
        case Op::both: return to_cell(is_true(value(first)) && is_true(value(second)));
        case Op::either: return to_cell(is_true(value(first)) || is_true(value(second)));
        case Op::choose: return value(is_true(value(first)) ? second : third);
        case Op::is_false: return to_cell(!is_true(value(first)));
        case Op::is_set: return to_cell(value(first).type != Type::unset);
        case Op::assign:
        case Op::copy: return write(term, value(first));
        default: break;
        }
        Operands cells{};
        bool is_known = true;
        for (std::size_t i = 0; i < cells.size() && term.operands[i] != Term::none; ++i) {
            cells[i] = value(term.operands[i]);
            is_known = is_known && cells[i].type != Type::unset;
        }
        if (term.op <= Op::at_least) return to_cell(passes(term.op, order(cells[0], cells[1])));
        if (!is_known) return {};
        const Cell result = compute(term.op, cells);
        return result.type != Type::unset ? result : fail(explain(term.op, cells));
    }

    Cell compute(Op op, const Operands& cells) {
        const auto is_numeric = [](const Cell& cell) { return cell.type == Type::unset || as_number(cell); };
        const Clock& clock = runner_.clock();
        if (op == Op::join || (op == Op::add && cells[0].type == Type::name && cells[1].type == Type::name))
            return join(cells[0], cells[1]);
        if (!std::ranges::all_of(cells, is_numeric)) return on_vectors(op, cells[0], cells[1]);
        const auto operand = [&](std::size_t i) { return static_cast<float>(*as_number(cells[i])); };
        switch (op) {
        case Op::self: return to_cell(runner_.self());
        case Op::random: return to_cell(runner_.random().between(operand(0), operand(1)));
        case Op::now: return number(clock.seconds(clock.now));
        case Op::stamp: return to_cell(clock.now);
        case Op::since: return number((static_cast<double>(clock.now) - *as_number(cells[0])) / clock.tick_rate);
        default: return on_numbers(op, cells);
        }
    }

    Cell join(const Cell& a, const Cell& b) {
        std::array<char, longest_text> buffer{};
        std::size_t size = 0;
        for (const Cell& cell : {a, b}) {
            const std::string spelt = cell.type == Type::name ? std::string{} : to_value(cell).text();
            const std::string_view text = cell.type == Type::name ? cell.as<Name>().text() : spelt;
            if (size + text.size() > buffer.size())
                return fail(fmt::format("a text can be at most {} bytes long", longest_text));
            size += text.copy(buffer.data() + size, text.size());
        }
        return to_cell(runner_.keep({buffer.data(), size}));
    }

    Cell write(const Term& term, const Cell& cell) {
        if (failed_ || (term.op == Op::assign && cell.type == Type::unset)) {
            failed_ = true;
            return {};
        }
        if (runner_.brain().write_key(term.key, cell)) return term.op == Op::copy ? to_cell(true) : cell;
        const Key& key = runner_.program().keys[term.key];
        const std::string text = to_value(cell).text();
        return fail(fmt::format("the key '{}' is {}", key.name,
                                key.choices.empty() ? with_article(key.types) + ", and cannot hold " + excerpt(text)
                                                    : not_among(text, key.choices)));
    }

    static std::string explain(Op op, const Operands& cells) {
        if ((op == Op::divide || op == Op::remainder) && as_number(cells[1]) == 0.0) return "division by zero";
        std::string operands;
        for (const Cell& cell : cells) {
            if (cell.type != Type::unset)
                operands += (operands.empty() ? "" : " and ") + excerpt(to_value(cell).text());
        }
        return "an operation has no result for " + operands;
    }

    Cell fail(std::string_view cause) {
        if (!std::exchange(failed_, true)) runner_.outlet().report({script_.file, script_.line, runner_.keep(cause)});
        return {};
    }

    Runner& runner_;
    const Term* terms_;
    const Script& script_;
    bool failed_ = false;
};

} // namespace
} // namespace detail

Cell Context::evaluate(const Expression& code) {
    detail::Runner& runner = detail::Runner::of(*this);
    return code.given() ? detail::Evaluator{runner, runner.program().code.scripts[code.index]}.run() : Cell{};
}

bool Context::holds(const Expression& code) { return detail::is_true(evaluate(code)); }

} // namespace troupe::brain
