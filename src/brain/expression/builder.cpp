#include "builder.h"

#include "cells.h"

#include <troupe/core/text.h>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::brain::detail {
namespace {

constexpr TypeSet boolean{Type::boolean};
constexpr TypeSet vector{Type::vector};
constexpr TypeSet name{Type::name};
/// As in BehaviorTree.CPP, a bool counts as 0 or 1.
constexpr TypeSet countable = numeric | boolean;

TypeSet widened(TypeSet types) { return (types & countable).empty() ? types : types | countable; }

struct Function {
    std::string_view name;
    Op op;
    std::size_t arity;
    TypeSet takes;
    TypeSet gives;
};

constexpr std::array functions{Function{"min", Op::min, 2, numeric, numeric},
                               Function{"max", Op::max, 2, numeric, numeric},
                               Function{"abs", Op::abs, 1, numeric, numeric},
                               Function{"floor", Op::floor, 1, numeric, numeric},
                               Function{"sqrt", Op::sqrt, 1, numeric, numeric},
                               Function{"clamp", Op::clamp, 3, numeric, numeric},
                               Function{"vec", Op::vec, 3, numeric, vector},
                               Function{"length", Op::length, 1, vector, numeric},
                               Function{"distance", Op::distance, 2, vector, numeric},
                               Function{"self", Op::self, 0, {}, {Type::agent}},
                               Function{"random", Op::random, 2, numeric, numeric},
                               Function{"now", Op::now, 0, {}, numeric},
                               Function{"stamp", Op::stamp, 0, {}, {Type::integer}},
                               Function{"since", Op::since, 1, {Type::integer}, numeric},
                               Function{"is_set", Op::is_set, 1, TypeSet::any(), boolean},
                               Function{"unset", Op::copy, 1, TypeSet::any(), boolean}};

constexpr std::array<std::pair<std::string_view, Op>, 17> operators{{{"&&", Op::both},
                                                                     {"||", Op::either},
                                                                     {"==", Op::equal},
                                                                     {"!=", Op::not_equal},
                                                                     {"<", Op::less},
                                                                     {"<=", Op::at_most},
                                                                     {">", Op::greater},
                                                                     {">=", Op::at_least},
                                                                     {"+", Op::add},
                                                                     {"-", Op::subtract},
                                                                     {"*", Op::multiply},
                                                                     {"/", Op::divide},
                                                                     {"%", Op::remainder},
                                                                     {"..", Op::join},
                                                                     {"&", Op::bit_and},
                                                                     {"|", Op::bit_or},
                                                                     {"^", Op::bit_xor}}};

} // namespace

Operand TermBuilder::mistake(std::string cause) {
    if (!std::exchange(failed_, true)) problems_.error(where_, std::move(cause));
    return {};
}

Operand TermBuilder::value(const Operand& operand) {
    if (!operand.record.empty()) {
        mistake(fmt::format("'{0}' is a record; name one of its fields, such as '{0}{1}'", operand.record,
                            scope_.fields_of(operand.record).front()));
    }
    return operand;
}

Operand TermBuilder::make(Op op, TypeSet types, std::span<const Operand> operands, std::uint32_t key) {
    Term term{.op = op, .key = key};
    std::size_t depth = 1;
    for (std::size_t i = 0; i < operands.size(); ++i) {
        term.operands[i] = value(operands[i]).term;
        depth = std::max(depth, operands[i].depth + 1);
    }
    if (depth > max_expression_depth)
        return mistake(fmt::format("the expression is nested deeper than {} operations", max_expression_depth));
    script_.is_volatile = script_.is_volatile || op >= Op::random;
    program_.code.terms.push_back(term);
    return {.term = static_cast<std::uint32_t>(program_.code.terms.size() - 1), .types = types, .depth = depth};
}

std::uint32_t TermBuilder::key_of(const Operand& operand) const {
    if (operand.term == Term::none || program_.code.terms[operand.term].op != Op::key) return Term::none;
    return program_.code.terms[operand.term].key;
}

TypeSet TermBuilder::types(const Operand& operand) {
    return key_of(operand) != Term::none ? keys_.types(key_of(operand)) : operand.types;
}

void TermBuilder::need(const Operand& operand, TypeSet wanted, std::string_view user) {
    if (key_of(operand) != Term::none) {
        keys_.require(key_of(operand), wanted, where_, user);
    } else if ((operand.types & wanted).empty()) {
        mistake(fmt::format("{} needs {}, not {}", user, with_article(wanted), with_article(operand.types)));
    }
}

void TermBuilder::need_alike(const Operand& a, const Operand& b, TypeSet allowed, std::string_view user) {
    // A key is blamed before a literal, so that the message can say where the key got its type.
    if (key_of(a) == Term::none && key_of(b) != Term::none) return need_alike(b, a, allowed, user);
    need(b, allowed, user);
    const TypeSet common = widened(types(b)) & allowed;
    need(a, common.empty() ? allowed : common, user);
    if (const TypeSet back = widened(types(a)) & common; !back.empty()) need(b, back, user);
    if (b.term != Term::none && program_.code.terms[b.term].literal.type == Type::name)
        keys_.require_choice(key_of(a), program_.code.terms[b.term].literal.as<Name>().text(), where_);
}

Operand TermBuilder::literal(const Cell& value) {
    const Operand made = make(Op::literal, value.type == Type::unset ? TypeSet::any() : TypeSet{value.type}, {});
    program_.code.terms.back().literal = value;
    return made;
}

Operand TermBuilder::word(std::string_view spelling) {
    const std::string lower = to_lower(spelling);
    if (lower == "true" || lower == "false") return literal(to_cell(lower == "true"));
    if (!scope_.sees(spelling)) {
        if (!scope_.fields_of(spelling).empty()) return {.record = std::string{spelling}};
        if (keys_.is_choice(spelling)) return text(spelling);
        if (spelling.ends_with(".x") || spelling.ends_with(".y") || spelling.ends_with(".z"))
            return component(spelling.substr(spelling.size() - 1), word(spelling.substr(0, spelling.size() - 2)));
    }
    const std::uint32_t key = keys_.resolve(scope_, spelling, where_);
    if (key == Binding::no_key) {
        failed_ = true;
        return {};
    }
    if (std::ranges::count(script_.keys, key) == 0) script_.keys.push_back(key);
    return make(Op::key, TypeSet::any(), {}, key);
}

Operand TermBuilder::component(std::string_view axis, const Operand& of) {
    if (axis != "x" && axis != "y" && axis != "z") return mistake(fmt::format("a vector has no '{}'", excerpt(axis)));
    need(of, vector, fmt::format("'.{}'", axis));
    return make(axis == "x" ? Op::x : axis == "y" ? Op::y : Op::z, numeric, {of});
}

Operand TermBuilder::unary(std::string_view sign, const Operand& operand) {
    if (sign == "!") return make(Op::is_false, boolean, {operand});
    need(operand, sign == "~" ? countable : countable | vector, fmt::format("'{}'", sign));
    if (sign == "+") return operand;
    return make(sign == "~" ? Op::bit_not : Op::negate, widened(types(operand)) & (numeric | vector), {operand});
}

Operand TermBuilder::binary(std::string_view sign, const Operand& left, const Operand& right) {
    const Op op = std::ranges::find(operators, sign, &std::pair<std::string_view, Op>::first)->second;
    const std::string user = fmt::format("'{}'", sign);
    const auto made = [&](TypeSet gives) { return make(op, gives.empty() ? TypeSet::any() : gives, {left, right}); };
    if (op == Op::both || op == Op::either) return made(boolean);
    if (op == Op::join) return made(name);
    if (op <= Op::at_least) {
        need_alike(left, right, op <= Op::not_equal ? TypeSet::any() : countable | name, user);
        return made(boolean);
    }
    if (op == Op::add || op == Op::subtract) {
        need_alike(left, right, op == Op::add ? countable | vector | name : countable | vector, user);
        return made(widened(types(left)) & widened(types(right)) & (numeric | vector | name));
    }
    const bool scales = op == Op::multiply || op == Op::divide;
    need(left, scales ? countable | vector : countable, user);
    need(right, op == Op::multiply && types(left) != vector ? countable | vector : countable, user);
    if (!scales) return made(op == Op::remainder ? numeric : countable);
    const bool is_vector = types(left) == vector || types(right) == vector;
    return made(is_vector ? vector : numeric | ((types(left) | types(right)) & vector));
}

Operand TermBuilder::choice(const Operand& condition, const Operand& yes, const Operand& no) {
    return make(Op::choose, types(yes) | types(no), {condition, yes, no});
}

Operand TermBuilder::over_fields(const Operand& whole, Op op,
                                 FunctionRef<Operand(const Operand&, const std::string&)> each) {
    if (whole.record.empty()) return each(whole, {});
    std::optional<Operand> all;
    for (const std::string& field : scope_.fields_of(whole.record)) {
        const Operand one = each(word(whole.record + field), field);
        all = all ? make(op, boolean, {*all, one}) : one;
    }
    return all.value_or(Operand{});
}

Operand TermBuilder::call(std::string_view function, std::span<const Operand> arguments) {
    const auto* const found = std::ranges::find(functions, function, &Function::name);
    if (found == functions.end()) {
        std::vector<std::string_view> known(functions.size());
        std::ranges::transform(functions, known.begin(), &Function::name);
        return mistake(fmt::format("there is no function '{}'{}", excerpt(function), did_you_mean(function, known)));
    }
    if (arguments.size() != found->arity) {
        return mistake(fmt::format("{}() takes {} argument{}, not {}", function, found->arity,
                                   found->arity == 1 ? "" : "s", arguments.size()));
    }
    if (found->op == Op::is_set) {
        return over_fields(arguments[0], Op::either, [&](const Operand& part, const std::string& /*field*/) {
            return make(Op::is_set, boolean, {part});
        });
    }
    if (found->op == Op::copy) {
        return over_fields(arguments[0], Op::both, [&](const Operand& part, const std::string& /*field*/) {
            return write(Op::copy, part, literal({}));
        });
    }
    for (const Operand& argument : arguments) need(argument, found->takes, fmt::format("{}()", function));
    return make(found->op, found->gives, arguments);
}

Operand TermBuilder::write(Op op, const Operand& target, const Operand& source) {
    const std::uint32_t key = key_of(value(target));
    if (key == Term::none) return mistake("only a key can be written");
    if (value(source).term == Term::none) return {};
    const Cell constant = program_.code.terms[source.term].literal;
    if (key_of(source) != Term::none) {
        keys_.require_alike(key, key_of(source), where_);
    } else {
        const bool converts = constant.type != Type::number && !(source.types & numeric).empty();
        keys_.require(key, converts ? source.types | numeric : source.types, where_, "the assignment");
        if (constant.type == Type::name) keys_.require_choice(key, constant.as<Name>().text(), where_);
    }
    keys_.note_write(key);
    script_.assigns = true;
    return make(op, op == Op::copy ? boolean : types(target), {source}, key);
}

Operand TermBuilder::assignment(const Operand& target, const Operand& source) {
    if (target.record.empty()) return write(Op::assign, target, source);
    if (source.record.empty() || scope_.fields_of(source.record) != scope_.fields_of(target.record))
        return mistake(fmt::format("the record '{}' can only be given another with the same fields", target.record));
    return over_fields(target, Op::both, [&](const Operand& part, const std::string& field) {
        return write(Op::copy, part, word(source.record + field));
    });
}

} // namespace troupe::brain::detail
